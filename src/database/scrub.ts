// PostgreSQL leaves a deleted row's bytes in its table, its indexes and the write-ahead log. This takes them out of the
// embedded store's files. Every step may be cut short by a crash, and run again.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Sql } from './sql.js';
import { syncPath } from './sync.js';

const LOG_SEGMENT = /^[0-9A-F]{24}$/;
/** A table's or an index's file is named by a number, which a fork's name or a segment's number may follow. */
const RELATION_FILE = /^(\d+)(_[a-z]+)?(\.\d+)?$/;
/** Lower numbers are those that initdb gave. */
const FIRST_OWN_FILE = 16_384;

function removeFrom(folder: string, isUnwanted: (name: string) => boolean): void {
  for (const name of readdirSync(folder).filter(isUnwanted))
    rmSync(join(folder, name), { recursive: true, force: true });
  syncPath(folder);
}

/** Copies the live rows to new files, and empties the old ones. */
export async function rewriteTable(sql: Sql, table: string): Promise<void> {
  const [before] = await sql.query<{ schema: string; wasTended: boolean }>(
    'SELECT relnamespace::regnamespace::text AS schema, reltuples >= 0 AS "wasTended" FROM pg_class WHERE oid = $1::regclass',
    [table],
  );
  await sql.query(`VACUUM FULL ${table}`);
  // A rewrite loses the visibility map, and tells the planner that a small table will stay small.
  if (before?.wasTended) await sql.query(`VACUUM (FREEZE, ANALYZE) ${table}`);
  else await sql.query('SELECT pg_clear_relation_stats($1, $2)', [before?.schema, table]);
}

/** PostgreSQL keeps spent segments, contents and all, under the names of future ones. It makes any that it misses. */
async function removeFutureSegments(sql: Sql, path: string): Promise<void> {
  const [last] = await sql.query<{ segment: string }>(
    'SELECT pg_walfile_name(pg_current_wal_lsn() - 1) AS segment',
  );
  if (last) removeFrom(join(path, 'pg_wal'), (name) => LOG_SEGMENT.test(name) && name > last.segment);
}

/** A crash leaves the files of an unfinished rewrite or sort behind, and nothing else ever removes them. */
async function removeOrphans(sql: Sql, path: string): Promise<void> {
  const [found] = await sql.query<{ database: string; files: string[] }>(
    `SELECT oid::text AS database, ARRAY(SELECT pg_relation_filenode(oid)::text FROM pg_class) AS files
     FROM pg_database WHERE datname = current_database()`,
  );
  if (!found) return;
  const inUse = new Set(found.files);
  removeFrom(join(path, 'base', found.database), (name) => {
    const file = RELATION_FILE.exec(name)?.[1];
    return file !== undefined && Number(file) >= FIRST_OWN_FILE && !inUse.has(file);
  });
  removeFrom(join(path, 'base'), (name) => name === 'pgsql_tmp');
}

/** Leaves only the files in use, and a write-ahead log that begins now. No other statement may run meanwhile. */
export async function removeSpentFiles(connection: Sql, path: string): Promise<void> {
  // First, so that the log moves on to a blank segment.
  await removeFutureSegments(connection, path);
  await connection.query('SELECT pg_switch_wal()');
  await connection.query('CHECKPOINT');
  await removeFutureSegments(connection, path);
  await removeOrphans(connection, path);
}
