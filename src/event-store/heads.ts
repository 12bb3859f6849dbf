import type { ProjectionStates, Scope } from '../database/generations.js';
import { oneRow, type Sql } from '../database/sql.js';
import type { Receipt } from '../domain/event.js';
import { ZERO_HASH } from '../proofs/node/hashes.js';
import type { Projections } from './projection.js';

export interface Head extends Scope, Receipt {
  slug: string;
  at: string;
  views: ProjectionStates;
}

/** The league was deleted, or a restore has pointed its slug at another. Look the slug up again. */
export class RetiredLeague extends Error {
  override readonly name = 'RetiredLeague';
}

const LOCKS = {
  none: '',
  /** For rows that an erasure or a deletion must not miss, such as a rebuild's. Writes go on; only `erasure` waits. */
  rebuild: 'FOR KEY SHARE',
  write: 'FOR NO KEY UPDATE',
  erasure: 'FOR UPDATE',
};
export type HeadLock = keyof typeof LOCKS;

export const HEAD_FIELDS = `heads.league_id AS "leagueId", heads.slug, heads.position, heads.hash, heads.at,
  heads.generation, heads.views`;

export async function readHead(sql: Sql, leagueId: number, lock: HeadLock = 'none'): Promise<Head> {
  const [head] = await sql.query<Head>(
    `SELECT ${HEAD_FIELDS} FROM heads WHERE league_id = $1 AND NOT retired ${LOCKS[lock]}`,
    [leagueId],
    { prepared: true },
  );
  if (!head) throw new RetiredLeague();
  return head;
}

/** Takes a league out of service for good, and frees its slug. Its head must be locked. */
export async function retire(sql: Sql, { leagueId, slug }: Head): Promise<void> {
  // No instance has a cache for generation 0, so every write to the league now misses its guard.
  await sql.query('UPDATE heads SET retired = true, generation = 0 WHERE league_id = $1', [leagueId]);
  await sql.query('DELETE FROM slugs WHERE slug = $1', [slug]);
}

/** Gives a free slug a new id and a head at position 0, which is no league yet: `LeagueCreated` makes it one. */
export async function claimSlug(
  sql: Sql,
  slug: string,
  projections: Projections,
): Promise<number | undefined> {
  const { id: leagueId } = await oneRow(sql.query<{ id: number }>(`SELECT nextval('league_ids') AS id`));
  const claimed = await sql.query(
    'INSERT INTO slugs (slug, league_id) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING slug',
    [slug, leagueId],
  );
  if (claimed.length === 0) return undefined;
  await sql.query(
    `INSERT INTO heads (league_id, slug, position, hash, at, generation, last_generation, views, retired)
     VALUES ($1, $2, 0, decode($3, 'hex'), '1970-01-01T00:00:00Z', 1, 1, $4, false)`,
    [leagueId, slug, ZERO_HASH, JSON.stringify(projections.built(projections.all, 1))],
  );
  return leagueId;
}
