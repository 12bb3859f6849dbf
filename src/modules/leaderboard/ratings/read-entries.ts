import { inUse } from '../../../database/generations.js';
import { inIndexOrder } from '../../../database/index-order.js';
import type { Sql } from '../../../database/sql.js';
import { EVERY_KIND } from '../../../domain/ratings/rated-games.js';
import type { RatingRow } from './ratings.projection.js';

const ENTRIES_A_STATEMENT = 2_000;

const ofKind = (kind: string): string =>
  inIndexOrder(
    `SELECT position, entry FROM rating_entries WHERE ${inUse('rating_entries')} AND kind = ${kind} AND position > $3 AND position <= $4`,
    'position',
    ENTRIES_A_STATEMENT,
  );

const ENTRIES = `${ofKind('$2')} UNION ALL ${ofKind(`'${EVERY_KIND}'`)} ORDER BY position LIMIT ${ENTRIES_A_STATEMENT}`;

const LAST_RESET = `SELECT position FROM ${inIndexOrder(
  `SELECT position, entry FROM rating_entries WHERE ${inUse('rating_entries')} AND kind = '${EVERY_KIND}' AND position > $2 AND position <= $3`,
  'position DESC',
)} entries WHERE entry ->> 'reset' IS NOT NULL LIMIT 1`;

interface Stretch {
  after: number;
  upTo: number;
}

/** One board's entries in order, in short statements. */
export async function* entryPages(
  sql: Sql,
  leagueId: number,
  kind: string,
  { after, upTo }: Stretch,
  signal?: AbortSignal,
): AsyncGenerator<RatingRow[]> {
  for (let from: number | undefined = after; from !== undefined;) {
    signal?.throwIfAborted();
    const rows: RatingRow[] = await sql.query(ENTRIES, [leagueId, kind, from, upTo], { prepared: true });
    yield rows;
    from = rows[ENTRIES_A_STATEMENT - 1]?.position;
  }
}

/** The last position in the stretch at which a season's end emptied every rating board. */
export async function lastReset(
  sql: Sql,
  leagueId: number,
  { after, upTo }: Stretch,
): Promise<number | undefined> {
  const [reset] = await sql.query<{ position: number }>(LAST_RESET, [leagueId, after, upTo], {
    prepared: true,
  });
  return reset?.position;
}
