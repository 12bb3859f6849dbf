import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../database/database.js';
import { POINTS_BOARD, rankBoard } from '../../domain/players/standing.js';
import { ratedRows } from '../../domain/ratings/ladder.js';
import type { Skill } from '../../domain/ratings/skill.js';
import type { At, Point } from '../../formats/shapes.js';
import type { OpenLeague } from '../../http/caller.js';
import { PositionResolver } from '../leagues/index.js';
import { Ladders } from './ratings/ladders.js';
import { PastLadders } from './ratings/past-ladders.js';
import { sumsByReason } from './sums.js';
import { type PlacedRow, WholeBoards } from './whole-boards.js';

/** `points` is what the board is ranked by: points, a rating, or a gain, beside which `total` holds the points. */
export type ViewedRow = PlacedRow & Partial<Skill> & { total?: number };

function kindOfBoard(board: string | undefined): string | undefined {
  return board === POINTS_BOARD ? undefined : board;
}

/** A whole board of points, gains or ratings, now or in the past. */
@Injectable()
export class BoardViews {
  private readonly kept = new LRUCache<string, readonly ViewedRow[]>({
    maxSize: 200_000,
    sizeCalculation: (rows) => rows.length + 100,
    ttl: 30_000,
    ttlAutopurge: true,
  });

  constructor(
    private readonly database: Database,
    private readonly positions: PositionResolver,
    private readonly boards: WholeBoards,
    private readonly ladders: Ladders,
    private readonly pastLadders: PastLadders,
  ) {
    database.clearWhenReplaced(this.kept);
  }

  /** `board` is `points` or a kind of game. Gives its moment, and the way to its rows, for which the caller holds the share `boards`. */
  async find(
    league: OpenLeague,
    { board, at, from }: { board?: string; at?: At; from?: At },
  ): Promise<Point & { rows: (signal?: AbortSignal) => Promise<readonly ViewedRow[]> }> {
    const kind = kindOfBoard(board);
    const period = await this.positions.periodOf(league, { from, to: at }, 'at');
    const { position } = period.to;

    const ofEverybody = async (signal?: AbortSignal): Promise<readonly ViewedRow[]> => {
      const rows = await this.boards.at(league, position, signal);
      if (kind !== undefined) return this.rated(league, kind, position, rows, signal);
      if (from === undefined) return rows;
      const sums = await sumsByReason(this.database, league.leagueId, period, signal);
      return rankBoard(
        rows.map((row) => {
          const { game = 0, award = 0, void: voided = 0 } = sums.get(row.id) ?? {};
          return { ...row, points: game + award + voided, total: row.points };
        }),
      );
    };
    const rows = async (signal?: AbortSignal): Promise<readonly ViewedRow[]> => {
      const key = [
        league.leagueId,
        league.generation,
        league.settings.erasures,
        kind,
        from === undefined ? '' : period.from.position,
        position,
      ].join();
      const all = this.kept.get(key) ?? (await ofEverybody(signal));
      if ((kind ?? from) !== undefined) this.kept.set(key, all);
      return all;
    };
    return { ...period.to, rows };
  }

  private async rated(
    league: OpenLeague,
    kind: string,
    position: number,
    rows: readonly PlacedRow[],
    signal?: AbortSignal,
  ): Promise<ViewedRow[]> {
    const live =
      position === league.position &&
      (await this.ladders.live(
        league,
        kind,
        (folded) => folded.position === position && ratedRows(folded.ladder, rows),
      ));
    return live || ratedRows(await this.pastLadders.at(league, kind, position, signal), rows);
  }
}
