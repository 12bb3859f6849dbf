import { inUse } from '../../../database/generations.js';
import type { Sql } from '../../../database/sql.js';
import type { KeyRole } from '../../../domain/state.js';
import { type KeptText, LABEL_SQL } from '../../auth/index.js';

export interface KeyInForce {
  id: string;
  role: KeyRole;
  label?: string;
  playerName?: string;
}

const KEYS_IN_FORCE = `
  SELECT id, role, ${LABEL_SQL} AS label,
    (SELECT name FROM players WHERE ${inUse('players')} AND id = keys.player_id) AS name
  FROM keys WHERE ${inUse('keys')} AND NOT revoked ORDER BY role = 'player', since`;

/** In the order of their issue, with the players' keys last. */
export async function keysInForce(sql: Sql, leagueId: number): Promise<KeyInForce[]> {
  const rows = await sql.query<{ id: string; role: KeyRole; label: KeptText | null; name: string | null }>(
    KEYS_IN_FORCE,
    [leagueId],
  );
  return rows.map(({ id, role, label, name }) => ({
    id,
    role,
    label: label?.text,
    playerName: name ?? undefined,
  }));
}
