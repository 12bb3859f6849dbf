import pg from 'pg';

/** The rows of one statement, on a connection of its own. */
export async function query(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}
