import { inUse } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import type { RowOf } from '../../database/table.js';
import { sortKey } from '../../domain/scores/figures.js';
import type { EventBatch, Projection } from '../../event-store/projection.js';
import { CachedCounts } from './cached-counts.js';
import { BITS, LEVELS, OFFSET, ScoreCountRow, TOP, VALUES } from './counts.js';
import { ENTRIES_OF_TURNED_PLAYERS, ENTRIES_VERSION, forEachShift } from './entry-changes.js';
import type { EntryRow } from './entry-row.js';

interface Tree extends Pick<ScoreCountRow, 'board' | 'period' | 'tie'> {
  /** How the number of players changed in each bucket of level 0. */
  shifts: Map<number, number>;
}

function add(counts: Map<number, number>, bucket: number, players: number): void {
  counts.set(bucket, (counts.get(bucket) ?? 0) + players);
}

function changedTrees({ changes }: EventBatch, stored: RowOf<EntryRow>[]): Iterable<Tree> {
  const trees = new Map<string, Tree>();
  const shiftsIn = (board: string, period: string, tie: number): Tree['shifts'] => {
    const key = `${board} ${period} ${tie}`;
    const tree = trees.get(key) ?? { board, period, tie, shifts: new Map<number, number>() };
    trees.set(key, tree);
    return tree.shifts;
  };
  forEachShift(changes, stored, ({ board, period, order, figure }, by) => {
    if (!figure) return;
    const value = sortKey(order, figure.value) + OFFSET;
    add(shiftsIn(board, period, VALUES), value, by);
    if (figure.subscore !== 0)
      add(shiftsIn(board, period, value), sortKey(order, figure.subscore) + OFFSET, by);
  });
  return trees.values();
}

function countRows(batch: EventBatch, stored: RowOf<EntryRow>[]): RowOf<ScoreCountRow>[] {
  const rows = [];
  for (const { board, period, tie, shifts } of changedTrees(batch, stored)) {
    for (let level = 0, counts = shifts; level < LEVELS && counts.size > 0; level++) {
      const parents = new Map<number, number>();
      for (const [bucket, players] of counts) {
        if (players === 0) continue;
        rows.push({ board, period, tie, level, bucket, players });
        add(parents, Math.floor(bucket / 2 ** BITS), players);
      }
      counts = parents;
    }
  }
  return rows;
}

async function auditCounts(sql: Sql, leagueId: number): Promise<string | undefined> {
  const wrong = await sql.query(
    `SELECT FROM (
       SELECT board, period, tie, n AS level, (key + ${OFFSET}) >> (${BITS} * n) AS bucket, 1 AS players
       FROM score_entries, generate_series(0, ${TOP}) AS levels (n),
         LATERAL (VALUES (${VALUES}, sort_value), (sort_value + ${OFFSET}, nullif(sort_subscore, 0))) AS trees (tie, key)
       WHERE ${inUse('score_entries')} AND shown AND key IS NOT NULL
       UNION ALL SELECT board, period, tie, level, bucket, -players FROM score_counts WHERE ${inUse('score_counts')}) counts
     GROUP BY board, period, tie, level, bucket HAVING sum(players) <> 0 LIMIT 1`,
    [leagueId],
  );
  return wrong.length > 0
    ? "The counts that a score board's ranks come from do not fit its entries."
    : undefined;
}

export const SCORE_COUNTS: Projection<ScoreCountRow, EntryRow> = {
  entity: ScoreCountRow,
  version: ENTRIES_VERSION,
  onConflict: 'add',
  readsFamilies: ENTRIES_OF_TURNED_PLAYERS,
  rows: countRows,
  copy: CachedCounts,
  audit: auditCounts,
};
