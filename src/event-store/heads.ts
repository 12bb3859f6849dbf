import { ZERO_HASH } from '../chain/hashes.js';
import type { Scope } from '../database/generations.js';
import { oneRow, type Sql } from '../database/sql.js';
import type { Receipt } from '../rules/event.js';
import type { Projections } from './projection.js';

export interface Head extends Scope, Receipt {
  slug: string;
  at: string;
  viewsVersion: number;
}

/** A restore has pointed the slug at another league. Look the slug up again. */
export class RetiredLeague extends Error {
  override readonly name = 'RetiredLeague';
}

const LOCKS = {
  none: '',
  /** A rebuild's, while it copies names. Writes go on; only `erasure` waits. */
  rebuild: 'FOR KEY SHARE',
  write: 'FOR NO KEY UPDATE',
  erasure: 'FOR UPDATE',
};
export type HeadLock = keyof typeof LOCKS;

export const HEAD_FIELDS = `heads.league_id AS "leagueId", heads.slug, heads.position, heads.hash, heads.at,
  heads.generation, heads.views, heads.views_version AS "viewsVersion"`;

export async function readHead(sql: Sql, leagueId: number, lock: HeadLock = 'none'): Promise<Head> {
  const [head] = await sql.query<Head>(
    `SELECT ${HEAD_FIELDS} FROM heads WHERE league_id = $1 AND NOT retired ${LOCKS[lock]}`,
    [leagueId],
    { prepared: true },
  );
  if (!head) throw new RetiredLeague();
  return head;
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
    `INSERT INTO heads (league_id, slug, position, hash, at, generation, last_generation, views_version, views, retired)
     VALUES ($1, $2, 0, decode($3, 'hex'), '1970-01-01T00:00:00Z', 1, 1, $4, $5, false)`,
    [leagueId, slug, ZERO_HASH, projections.version, JSON.stringify(projections.built(projections.all, 1))],
  );
  return leagueId;
}
