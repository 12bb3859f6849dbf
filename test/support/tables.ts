/** The store as its owner sees it. Tables and columns are found, not listed, so that a new one is not missed. */
async function tablesWith(service, column) {
  const tables = await service.sql(
    `SELECT DISTINCT relname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
     WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND attname LIKE $1 ORDER BY 1`,
    [column],
  );
  return tables.map(({ relname }) => relname);
}

/** The tables of the whole store that hold this text in any letter case, as text or as bytes. */
export async function tablesHolding(service, text) {
  const holding: string[] = [];
  for (const table of await tablesWith(service, '%')) {
    const rows = await service.sql(
      `SELECT 1 FROM ${table} stored WHERE to_jsonb(stored)::text ILIKE ANY (ARRAY[$1, $2]) LIMIT 1`,
      [`%${text}%`, `%${Buffer.from(text).toString('hex')}%`],
    );
    if (rows.length > 0) holding.push(table);
  }
  return holding;
}

/** Every row of a league's views, of whichever generation, less the counts that have gone back to 0. */
export async function viewsOf(service, league) {
  const views = {};
  for (const table of await tablesWith(service, 'generation')) {
    if (table === 'heads') continue;
    const rows = await service.sql(
      `SELECT to_jsonb(stored) - 'league_id' - 'generation' AS row FROM ${table} stored WHERE league_id = $1`,
      [await service.leagueId(league)],
    );
    const kept = rows.filter(({ row }) => !table.endsWith('_counts') || row.players !== 0);
    views[table] = kept.map(({ row }) => JSON.stringify(row)).sort();
  }
  return views;
}

export function classList(size, prefix = 'Pupil') {
  return Buffer.from(
    Array.from({ length: size }, (_, n) => `${prefix} ${n}x\n0 0 0 0 ${n % 300}\n`).join(''),
  );
}
