// The first release stored whole answers, names and all. Such a Player begins {"id":"…","name", and a Game {"id":"…","kind".
const SECOND_FIELD = 'substr(answer, 46, 6)';
const ID = 'substr(answer, 8, 36)';
const RECEIPT = `substring(right(answer, 200) FROM '"receipt":([{].*[}])[}]$')`;
const PLAYERS_OF_A_GAME = `jsonb_path_query_array(answer::jsonb, '$.seats[*].playerId')::text`;

/**
 * Puts a league's answers of that release, from its store or its backup, into today's stored forms, which hold no name.
 * It is SQL, because a long game's may be far too large to load.
 */
export async function reformReleasedAnswers(
  sql: { query(text: string, values: unknown[]): Promise<unknown> },
  leagueId: number,
): Promise<void> {
  await sql.query(
    `UPDATE idempotency_records SET answer = '{' || CASE
         WHEN ${SECOND_FIELD} = '"name"' THEN '"about":["' || ${ID} || '"],"form":"player","kept":'
           || (answer::jsonb - 'name' - 'summary' - 'receipt')::text
         ELSE CASE WHEN strpos(left(answer, 100), '"status":"voided"') > 0 THEN '"about":' || ${PLAYERS_OF_A_GAME} || ',' ELSE '' END
           || '"form":"game","kept":"' || ${ID} || '"'
       END || ',"receipt":' || ${RECEIPT} || '}'
     WHERE league_id = $1 AND left(answer, 7) = '{"id":"' AND ${SECOND_FIELD} IN ('"name"', '"kind"')`,
    [leagueId],
  );
}
