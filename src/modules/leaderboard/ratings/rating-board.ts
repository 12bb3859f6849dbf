import { inUse } from '../../../database/generations.js';
import type { Sql } from '../../../database/sql.js';
import type { Ladder, Rung } from '../../../domain/ratings/ladder.js';
import { ratingSheet, type Sheet } from '../../../formats/sheet.js';
import type { OpenLeague } from '../../../http/caller.js';
import type { BoardViews, ViewedRow } from '../board-views.js';
import type {
  Board,
  BoardChoice,
  BoardSlice,
  ExportHeading,
  LiveRead,
  RankedRow,
  WholeBoard,
  Window,
} from '../board.js';
import type { RatedPlayer } from '../dto/board.dto.js';
import { externalIdColumn } from '../external-id-rows.js';
import { placeOrder } from '../places.js';
import type { Ladders } from './ladders.js';

type Row = ViewedRow & RankedRow;

const namesSql = (withExternalIds: boolean): string =>
  `SELECT found.* ${externalIdColumn(withExternalIds, 'wanted')} FROM unnest($2::uuid[]) AS wanted,
   LATERAL (SELECT id, name, group_name AS "group" FROM players WHERE ${inUse('players')} AND id = wanted LIMIT 1) found`;

function rungsIn(ladder: Ladder, window: Window): readonly Rung[] {
  const beside = (index: number, above: number, below: number): readonly Rung[] =>
    ladder.rows.slice(Math.max(0, index - above), index + below);
  switch (window.is) {
    case 'top':
      return beside(0, 0, window.count);
    case 'beside':
      return beside(ladder.indexOf(window.place), window.above, window.below);
    case 'around': {
      const rung = ladder.rungOf(window.playerId);
      return rung ? beside(ladder.indexOf(rung), window.count, window.count) : [];
    }
    case 'friends':
      return window.playerIds.flatMap((id) => ladder.rungOf(id) ?? []).sort(placeOrder);
  }
}

/** The ratings of one kind of game. */
export class RatingBoard implements Board<Row> {
  readonly type = 'rating';
  readonly measure = 'Rating';
  readonly decimals = 0;
  readonly hasPeriods = false;

  constructor(
    private readonly sql: Sql,
    private readonly views: BoardViews,
    private readonly ladders: Ladders,
    private readonly league: OpenLeague,
    private readonly kind: string,
  ) {}

  title(): string {
    return this.ladders.titleOf(this.league, this.kind);
  }

  async live({ window, withExternalIds }: LiveRead): Promise<BoardSlice<Row>> {
    const { league } = this;
    const { rungs, ...board } = await this.ladders.live(league, this.kind, ({ ladder, position, at }) => ({
      position,
      at,
      total: ladder.rows.length,
      rungs: rungsIn(ladder, window).map((rung) => ({ ...rung, rank: ladder.rankOf(rung), name: '' })),
    }));
    const names = await this.sql.query<{ id: string; name: string }>(
      namesSql(withExternalIds),
      [league.leagueId, rungs.map(({ id }) => id)],
      { prepared: true },
    );
    const byId = new Map(names.map((named) => [named.id, named]));
    return { ...board, rows: rungs.map((rung) => Object.assign(rung, byId.get(rung.id))) };
  }

  whole({ at }: BoardChoice): Promise<WholeBoard<Row>> {
    return this.views.find(this.league, { board: this.kind, at });
  }

  bodiesOf(rows: readonly Row[]): RatedPlayer[] {
    return rows.map(
      ({
        id,
        name,
        externalId,
        group,
        rank,
        overallRank,
        points,
        mu = 0,
        sigma = 0,
        played,
        won,
        lost,
        tied,
      }) => ({
        id,
        name,
        externalId: externalId ?? undefined,
        group: group ?? undefined,
        rank,
        overallRank,
        rating: points,
        mu,
        sigma,
        played,
        won,
        lost,
        tied,
      }),
    );
  }

  figureOf({ points }: Row): number {
    return points;
  }

  textOf({ points }: Row): string {
    return points.toLocaleString('en');
  }

  sheetOf({ league, position }: ExportHeading, rows: readonly Row[]): Sheet {
    return ratingSheet({ league, position, board: this.kind }, rows);
  }
}
