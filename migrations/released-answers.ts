import type { Sql } from '../database/sql.js';

// Release 0.1.0 stored whole answers, names and all. Such a Player begins {"id":"…","name", and a Game {"id":"…","kind".
const SECOND_FIELD = 'substr(answer, 46, 6)';
const RECEIPT = `substring(right(answer, 200) FROM '"receipt":([{].*[}])[}]$')`;

/** Puts those that name a player into today's stored forms. It is SQL, because a long game's may be far too large to load. */
export async function reformReleasedAnswers(sql: Sql, leagueId: number, playerId: string): Promise<void> {
  await sql.query(
    `UPDATE idempotency_records SET answer = '{' || CASE
         WHEN ${SECOND_FIELD} = '"name"' THEN '"about":["' || $2 || '"],"form":"player","kept":'
           || (answer::jsonb - 'name' - 'summary' - 'receipt')::text
         ELSE CASE WHEN strpos(left(answer, 100), '"status":"voided"') > 0 THEN '"about":["' || $2 || '"],' ELSE '' END
           || '"form":"game","kept":"' || substr(answer, 8, 36) || '"'
       END || ',"receipt":' || ${RECEIPT} || '}'
     WHERE league_id = $1 AND left(answer, 7) = '{"id":"' AND ${SECOND_FIELD} IN ('"name"', '"kind"')
       AND strpos(answer, $2) > 0`,
    [leagueId, playerId],
  );
}
