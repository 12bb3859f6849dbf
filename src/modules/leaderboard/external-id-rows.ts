import type { Sql } from '../../database/sql.js';
import { chunksOf } from '../../formats/chunks.js';
import type { Reader } from '../auth/index.js';
import { externalIdsOf } from '../players/index.js';

/** Goes on a list of columns with `externalId`, if it is wanted. `$1` is the league. */
export function externalIdColumn(isWanted: boolean, playerId: string): string {
  return isWanted
    ? `, (SELECT external_id FROM external_ids WHERE league_id = $1 AND player_id = ${playerId}) AS "externalId"`
    : '';
}

/** A whole board's rows are shared among readers, so those that gain an id are copies. */
export async function withExternalIds<Row extends { id: string; externalId?: string | null }>(
  sql: Sql,
  leagueId: number,
  reader: Reader,
  rows: readonly Row[],
): Promise<Row[]> {
  const filled: Row[] = [];
  for (const chunk of chunksOf(rows)) {
    const externalIds = await externalIdsOf(
      sql,
      leagueId,
      reader,
      chunk.map(({ id }) => id),
    );
    for (const row of chunk)
      filled.push(externalIds.has(row.id) ? { ...row, externalId: externalIds.get(row.id) } : row);
  }
  return filled;
}
