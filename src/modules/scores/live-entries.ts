// Live score boards. Each read is one statement, so that the rows, their ranks, the total and the position are of one instant.
import { BatchLoader } from '../../database/batch-loader.js';
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import { oneRow, type Sql, unnested } from '../../database/sql.js';
import { entryId } from '../../domain/scores/records.js';
import { leagueNotFound } from '../../event-store/directory.js';
import {
  type BoardSlice,
  externalIdColumn,
  type LiveRead,
  rankedWithin,
  type Window,
} from '../leaderboard/index.js';
import { countAheadSql, entryCountSql } from './counts.js';
import { metadataSql, type ShownRow } from './shown-rows.js';

const FIELDS = 'player_id, sort_value, sort_subscore, reached, count, score_id, at, metadata_digest';
const ORDER = 'sort_value, sort_subscore, reached';
const onBoard = (board = '$2', period = '$3'): string =>
  `SELECT ${FIELDS} FROM score_entries WHERE ${inUse('score_entries')} AND board = ${board} AND period = ${period} AND shown`;

const rowsAbove = (entries: string, place: string, most: string): string =>
  inIndexOrder(
    `${entries} AND (${ORDER}) < (${place})`,
    'sort_value DESC, sort_subscore DESC, reached DESC',
    most,
  );

const rowsFrom = (entries: string, place: string, most: string): string =>
  inIndexOrder(`${entries} AND (${ORDER}) >= (${place})`, ORDER, most);

const entrySql = (id: string): string =>
  `(SELECT ${FIELDS}, board, period, shown FROM score_entries WHERE ${inUse('score_entries')} AND id = ${id} OFFSET 0)`;

const rankedSql = (ids: string): string =>
  `SELECT entry.*, 1 + ${countAheadSql('entry.board', 'entry.period', 'entry.sort_value', 'entry.sort_subscore')} AS rank
   FROM ${unnested(`${ids}::text[]`)} AS wanted, LATERAL ${entrySql('wanted')} entry WHERE shown`;

const GIVEN_PLACE = '$6::bigint, $7::bigint, $8::bigint';

const PAGES = {
  top: inIndexOrder(onBoard(), ORDER, '$4'),
  beside: `${rowsAbove(onBoard(), GIVEN_PLACE, '$4')} UNION ALL ${rowsFrom(onBoard(), GIVEN_PLACE, '$5')}`,
  friends: rankedSql('$4'),
};

/** The `ShownRow`s of `page`, as JSON. */
function rowsSql(withExternalIds: boolean, moreColumns = ''): string {
  return `(SELECT coalesce(json_agg(listed ORDER BY points DESC, tiebreak DESC, reached), '[]') FROM (
    SELECT page.player_id AS id, player.*, -sort_value AS points, -sort_subscore AS tiebreak, reached, count, score_id AS "scoreId",
      to_char(page.at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS at, ${metadataSql('metadata_digest')} AS metadata
      ${externalIdColumn(withExternalIds, 'page.player_id')} ${moreColumns}
    FROM page, LATERAL (
      SELECT name, group_name AS "group" FROM players WHERE ${inUse('players')} AND id = page.player_id LIMIT 1) player) listed)`;
}

/** How many entries rank above each of the page's two best marks. Every other rank follows from the order. */
function aheadSql(board: string, period: string): string {
  return `(SELECT json_agg(${countAheadSql(board, period, 'mark.sort_value', 'mark.sort_subscore')} ORDER BY sort_value, sort_subscore)
    FROM (SELECT DISTINCT sort_value, sort_subscore FROM page ORDER BY 1, 2 LIMIT 2) mark)`;
}

function sliceSql(window: keyof typeof PAGES, withExternalIds: boolean): string {
  return `WITH page AS (${PAGES[window]})
    SELECT position, at, ${entryCountSql('$2', '$3')} AS total, ${window === 'beside' ? aheadSql('$2', '$3') : 'NULL'} AS ahead,
      ${rowsSql(withExternalIds, window === 'friends' ? ', rank' : '')} AS rows
    FROM heads WHERE league_id = $1`;
}

/** For each that is asked: half a page and a row more on each side, and more where the other side is short. */
function aroundSql(withExternalIds: boolean): string {
  const [board, period, size, half] = ['asked.board', 'asked.period', 'asked.size', '(asked.size - 2) / 2'];
  const [entries, centre] = [
    onBoard(board, period),
    'centre.sort_value, centre.sort_subscore, centre.reached',
  ];
  return `SELECT position, at, slice.* FROM heads,
    ${unnested('$2::text[]', '$3::text[]', '$4::text[]', '$5::bigint[]')} WITH ORDINALITY AS asked (board, period, entry_id, size, place), LATERAL (
      WITH centre AS (SELECT * FROM ${entrySql('asked.entry_id')} entry WHERE shown),
        below AS (SELECT near.* FROM centre, LATERAL ${rowsFrom(entries, centre, size)} near),
        above AS (SELECT near.* FROM centre, LATERAL (
          SELECT * FROM ${rowsAbove(entries, centre, size)} nearest LIMIT greatest(${half} + 1, ${size} - (SELECT count(*) FROM below))) near),
        page AS (SELECT * FROM above
          UNION ALL (SELECT * FROM below ORDER BY ${ORDER} LIMIT ${size} - least(${half}, (SELECT count(*) FROM above))))
      SELECT ${entryCountSql(board, period)} AS total, ${aheadSql(board, period)} AS ahead, ${rowsSql(withExternalIds)} AS rows) slice
    WHERE league_id = $1 ORDER BY asked.place`;
}

type Found = BoardSlice<ShownRow> & { rows: ShownRow[]; ahead: number[] | null };

interface AskedAround {
  board: string;
  period: string;
  id: string;
  size: number;
  found?: Found;
}

function valuesOf(window: Exclude<Window, { is: 'around' }>, board: string, period: string): unknown[] {
  switch (window.is) {
    case 'top':
      return [window.count];
    case 'beside': {
      const { points, tiebreak = 0, reached } = window.place;
      return [window.above, window.below, -points, -tiebreak, reached];
    }
    case 'friends':
      return [window.playerIds.map((id) => entryId(board, period, id))];
  }
}

export class LiveEntries {
  private readonly statements = new Map<string, string>();
  /** Every player asks for other rows, so no answer can be shared. A league's requests share a statement instead. */
  private readonly arounds = new BatchLoader<AskedAround, void>(async (key, asked) => {
    const [leagueId, withExternalIds] = JSON.parse(key) as [number, boolean];
    const columns = (['board', 'period', 'id', 'size'] as const).map((field) =>
      asked.map((each) => each[field]),
    );
    const slices = await this.query('around', withExternalIds, [leagueId, ...columns]);
    for (const [index, each] of asked.entries()) each.found = slices[index];
  });

  constructor(private readonly sql: Sql) {}

  async read(
    leagueId: number,
    board: string,
    { window, period, withExternalIds }: Required<LiveRead>,
  ): Promise<BoardSlice<ShownRow>> {
    let found;
    if (window.is === 'around') {
      const asked: AskedAround = {
        board,
        period,
        id: entryId(board, period, window.playerId),
        size: window.count,
      };
      await this.arounds.ask(JSON.stringify([leagueId, withExternalIds]), asked);
      found = asked.found;
    } else {
      [found] = await this.query(window.is, withExternalIds, [
        leagueId,
        board,
        period,
        ...valuesOf(window, board, period),
      ]);
    }
    if (!found) throw leagueNotFound();
    const { ahead, ...slice } = found;
    const [above = 0, next] = ahead ?? [];
    if (window.is !== 'friends')
      rankedWithin(slice.rows, { above, level: next === undefined ? undefined : next - above });
    return slice;
  }

  private query(window: Window['is'], withExternalIds: boolean, values: unknown[]): Promise<Found[]> {
    const key = `${window} ${withExternalIds}`;
    const text =
      this.statements.get(key) ??
      (window === 'around' ? aroundSql(withExternalIds) : sliceSql(window, withExternalIds));
    this.statements.set(key, text);
    return this.sql.query(text, values, { prepared: true });
  }
}

/** Those of these entries that are shown, each with its rank on its own board. */
export async function rankedEntries(
  sql: Sql,
  leagueId: number,
  entryIds: readonly string[],
  withExternalIds: boolean,
): Promise<(ShownRow & { board: string })[]> {
  const { rows } = await oneRow(
    sql.query<{ rows: (ShownRow & { board: string })[] }>(
      `WITH page AS (${rankedSql('$2')}) SELECT ${rowsSql(withExternalIds, ', rank, board')} AS rows`,
      [leagueId, entryIds],
      { prepared: true },
    ),
  );
  return rows;
}
