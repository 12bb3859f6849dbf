import { Column, Entity, PrimaryColumn } from 'typeorm';
import { inUse } from '../../database/generations.js';
import { type Sql, unnested } from '../../database/sql.js';
import type { RowOf } from '../../database/table.js';
import { isOnBoard, type Player } from '../../domain/state.js';
import { type Change, changesTo } from '../../domain/tracked-state.js';
import { GenerationRow } from '../../event-store/entities.js';
import type { EventBatch, Projection } from '../../event-store/projection.js';
import type { Applied } from '../../event-store/submission.js';

/**
 * Players are counted in buckets of points: level 0 has one for each total, and each higher level one for every
 * 256 of the level below. Those above a total are then found in at most 255 buckets a level, however many
 * players there are and however their points are spread. Seven levels cover every safe integer.
 */
const BITS = 8;
const LEVELS = 7;

@Entity('rank_counts')
export class RankCountRow extends GenerationRow {
  @PrimaryColumn('integer') level!: number;
  @PrimaryColumn('bigint') bucket!: number;
  @Column('integer') players!: number;
}

/** How many players have more points than the SQL expression `points`. Every rank comes from here. */
export function countAboveSql(points: string, scope = inUse('rank_counts')): string {
  return `(SELECT coalesce(sum(above.players), 0)
    FROM generate_series(0, ${LEVELS - 1}) AS levels (n), LATERAL (
      SELECT sum(players) AS players FROM rank_counts
      WHERE ${scope} AND level = n AND bucket > (${points}) >> (${BITS} * n)
        AND bucket <= ((${points}) >> (${BITS} * n)) | ${2 ** BITS - 1}) above)`;
}

export function playerCountSql(scope = inUse('rank_counts')): string {
  return `(SELECT coalesce(sum(players), 0) FROM rank_counts WHERE ${scope} AND level = ${LEVELS - 1})`;
}

function pointsOnBoard(player?: Player): number | undefined {
  return isOnBoard(player) ? player?.points : undefined;
}

/** How the number of players with each total changed. */
function shifts(changes: readonly Change[]): Map<number, number> {
  const players = new Map<number, number>();
  for (const { before, after } of changesTo('players', changes)) {
    const [from, to] = [pointsOnBoard(before), pointsOnBoard(after)];
    if (from === to) continue;
    if (from !== undefined) players.set(from, (players.get(from) ?? 0) - 1);
    if (to !== undefined) players.set(to, (players.get(to) ?? 0) + 1);
  }
  return players;
}

function countRows({ changes }: EventBatch): RowOf<RankCountRow>[] {
  const rows = [];
  let counts = shifts(changes);
  for (let level = 0; level < LEVELS && counts.size > 0; level++) {
    const parents = new Map<number, number>();
    for (const [bucket, players] of counts) {
      if (players === 0) continue;
      rows.push({ level, bucket, players });
      const parent = Math.floor(bucket / 2 ** BITS);
      parents.set(parent, (parents.get(parent) ?? 0) + players);
    }
    counts = parents;
  }
  return rows;
}

async function auditCounts(sql: Sql, leagueId: number): Promise<string | undefined> {
  const wrong = await sql.query(
    `SELECT FROM (
       SELECT n AS level, points >> (${BITS} * n) AS bucket, 1 AS players
       FROM players, generate_series(0, ${LEVELS - 1}) AS levels (n) WHERE ${inUse('players')} AND status = 'active' AND NOT banned
       UNION ALL SELECT level, bucket, -players FROM rank_counts WHERE ${inUse('rank_counts')}) counts
     GROUP BY level, bucket HAVING sum(players) <> 0 LIMIT 1`,
    [leagueId],
  );
  return wrong.length > 0 ? "The counts that ranks come from do not fit the players' points." : undefined;
}

export const RANK_COUNTS: Projection<RankCountRow> = {
  entity: RankCountRow,
  version: 1,
  onConflict: 'add',
  rows: countRows,
  audit: auditCounts,
};

const ABOVE_EACH = `SELECT CASE WHEN total < 0 THEN ${playerCountSql()} ELSE ${countAboveSql('total')} END AS count
  FROM ${unnested('$2::bigint[]')} WITH ORDINALITY AS wanted (total, place) ORDER BY place`;

async function storedAbove(sql: Sql, leagueId: number, totals: number[]): Promise<number[]> {
  return (await sql.query<{ count: number }>(ABOVE_EACH, [leagueId, totals], { prepared: true })).map(
    ({ count }) => count,
  );
}

/** For a write's answer: how many players have more than `points` right after that command. */
export async function countAbove(points: number, applied: Applied): Promise<number> {
  let moved = 0;
  for (const [total, players] of shifts(applied.unwritten)) if (total > points) moved += players;
  return moved + (await applied.stored.one(storedAbove, points));
}
