import { inUse } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import type { Actor } from '../../domain/event.js';
import { type By, byOf } from '../../domain/keys/actors.js';
import { keyIdOf } from '../../domain/rights.js';
import type { KeyRole } from '../../domain/state.js';
import { type KeptText, keptTextSql, type Reader, textFor } from './privacy.js';

/** Selects the label of the key `keys`. It lies beside the event that issued the key. */
export const LABEL_SQL = keptTextSql(
  `(SELECT data ->> 'labelDigest' FROM events WHERE league_id = $1 AND position = keys.since)`,
);

interface FoundKey {
  id: string;
  role: KeyRole;
  label: KeptText | null;
}

/** Who is behind the actors of some events. Revoked keys are known too. */
export class Actors {
  private constructor(private readonly keys: ReadonlyMap<string, FoundKey>) {}

  static async find(sql: Sql, leagueId: number, actors: readonly Actor[]): Promise<Actors> {
    const keyIds = [...new Set(actors.flatMap((actor) => keyIdOf(actor) ?? []))];
    if (keyIds.length === 0) return new Actors(new Map());
    const keys = await sql.query<FoundKey>(
      `SELECT found.* FROM unnest($2::uuid[]) AS wanted, LATERAL (
         SELECT id, role, ${LABEL_SQL} AS label FROM keys WHERE ${inUse('keys')} AND id = wanted LIMIT 1) found`,
      [leagueId, keyIds],
    );
    return new Actors(new Map(keys.map((key) => [key.id, key])));
  }

  by(actor: Actor, reader: Reader): By {
    const key = this.keys.get(keyIdOf(actor) ?? '');
    return byOf(actor, key?.role, textFor(reader, key?.label));
  }
}
