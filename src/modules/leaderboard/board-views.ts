import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { At, Point } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { OpenLeague } from '../http/caller.js';
import { Moments } from '../moments/moments.js';
import { Ladders } from '../ratings/ladders.js';
import { lookupName } from '../rules/names.js';
import { ratedRows } from '../rules/ratings/ladder.js';
import type { Skill } from '../rules/ratings/skill.js';
import { invalidField } from '../rules/refusal.js';
import { POINTS_BOARD, rankBoard } from '../rules/standing.js';
import { sumsByReason } from './sums.js';
import { type PlacedRow, WholeBoards } from './whole-boards.js';

export interface BoardChoice {
  /** A kind of game, for its ratings. */
  board?: string;
  at?: At;
  from?: At;
  group?: string;
}

/** `points` is what the board is ranked by: points, a rating, or a gain, beside which `total` holds the points. */
export type ViewedRow = PlacedRow & Partial<Skill> & { total?: number };

export function kindOfBoard(board: string | undefined): string | undefined {
  return board === POINTS_BOARD ? undefined : board;
}

/** Any board in whole: of points, ratings or gains, now or in the past, of everybody or of one group. */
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
    private readonly moments: Moments,
    private readonly boards: WholeBoards,
    private readonly ladders: Ladders,
  ) {}

  /** Refuses a choice that names no board. Gives its moment, and the way to its rows, for which the caller holds the share `boards`. */
  async find(
    league: OpenLeague,
    { board, at, from, group }: BoardChoice,
  ): Promise<Point & { rows: (signal?: AbortSignal) => Promise<readonly ViewedRow[]> }> {
    const kind = kindOfBoard(board);
    if (kind !== undefined && from !== undefined)
      throw invalidField('from', 'from is for the points board. A rating has no gain.');
    if (kind !== undefined) await this.ladders.checkBoard(league, kind);
    const period = await this.moments.periodOf(league, { from, to: at }, 'at');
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
      if (group === undefined) return all;
      const lookup = lookupName(group);
      return rankBoard(
        all.flatMap((row) => (row.group && lookupName(row.group) === lookup ? { ...row } : [])),
      );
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
    return live || ratedRows(await this.ladders.past(league, kind, position, signal), rows);
  }
}
