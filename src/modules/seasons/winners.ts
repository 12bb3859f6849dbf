// A season's final board never changes, but its winners do: they are the best of those who are not banned now.
import type { Sql } from '../../database/sql.js';
import { chunksOf } from '../../formats/chunks.js';
import { bannedAmong } from '../players/index.js';

const MOST_WINNERS = 10;

export interface Podium {
  board: string;
  winnerIds: string[];
  /** The banned players who would have won in their place, or beside them. */
  passedOverIds: string[];
}

/** `rows` are the final board, in order. */
export async function podiumOf(
  sql: Sql,
  leagueId: number,
  board: string,
  rows: readonly { id: string; rank: number }[],
): Promise<Podium> {
  const podium: Podium = { board, winnerIds: [], passedOverIds: [] };
  let best = Infinity;
  for (const chunk of chunksOf(rows)) {
    const banned = await bannedAmong(
      sql,
      leagueId,
      chunk.map(({ id }) => id),
    );
    for (const { id, rank } of chunk) {
      if (rank > best || podium.winnerIds.length === MOST_WINNERS) return podium;
      if (banned.has(id)) {
        podium.passedOverIds.push(id);
      } else {
        podium.winnerIds.push(id);
        best = rank;
      }
    }
  }
  return podium;
}

/** Whether no ban, and no lifting of one, has changed these. */
export async function stillStand(sql: Sql, leagueId: number, podiums: readonly Podium[]): Promise<boolean> {
  const winnerIds = podiums.flatMap((podium) => podium.winnerIds);
  const passedOverIds = podiums.flatMap((podium) => podium.passedOverIds);
  const banned = await bannedAmong(sql, leagueId, [...winnerIds, ...passedOverIds]);
  return !winnerIds.some((id) => banned.has(id)) && passedOverIds.every((id) => banned.has(id));
}
