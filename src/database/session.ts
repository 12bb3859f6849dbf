// What playledger needs of a session, whatever the database's owner made the default.
import type pg from 'pg';

export const CONNECT_TIMEOUT_MS = 10_000;

/** A frozen instance loses the head after the idle time-out, well before those who wait for it give up. */
export const TIMEOUTS_MS = {
  idle_in_transaction_session_timeout: 5_000,
  lock_timeout: 10_000,
  statement_timeout: 30_000,
};

/** PgBouncer remembers these for each client, and sets them on whichever session it lends. */
const CARRIED_BY_A_POOLER = {
  client_encoding: 'UTF8',
  DateStyle: 'ISO, MDY',
  TimeZone: 'UTC',
  standard_conforming_strings: 'on',
};

/** Answers would be wrong without these. Behind a pooler they can only be checked. */
const REQUIRED = {
  bytea_output: 'hex',
  default_transaction_isolation: 'read committed',
  gin_fuzzy_search_limit: '0',
};

// A kept plan may have been made while a table was empty, and would go on scanning it once it is not.
const PLANNING = { enable_seqscan: 'off', jit: 'off' };

/** Every move waits for the embedded store's ANALYZE, so it reads 3,000 rows of a table and not 30,000. */
const SMALL_SAMPLES = { default_statistics_target: 10 };

/** SQL_ASCII keeps the bytes of UTF-8 as they come. Every other encoding lacks characters that names may have. */
const ENCODINGS = ['UTF8', 'SQL_ASCII'];

type Values = Record<string, string | number>;

/** A setting that playledger cannot work with, and cannot change for itself. */
export class DatabaseSettingError extends Error {
  override readonly name = 'DatabaseSettingError';
}

/** The time-outs of one transaction, which hold behind a pooler too. */
export function localTimeouts(patient = false): string {
  return Object.entries(TIMEOUTS_MS)
    .map(([name, ms]) => `SET LOCAL ${name} = ${patient ? 0 : ms};`)
    .join(' ');
}

/** The pool's own time-out ends with the login, and a paused pooler lets a client in and then says nothing. */
async function ask<Row>(client: pg.ClientBase, text: string, values?: unknown[]): Promise<Row[]> {
  return (await client.query({ text, values, query_timeout: CONNECT_TIMEOUT_MS } as pg.QueryConfig))
    .rows as Row[];
}

/** Passes over a setting that this version of PostgreSQL lacks. */
async function set(client: pg.ClientBase, values: Values): Promise<void> {
  await ask(
    client,
    'SELECT set_config(key, value, false) FROM json_each_text($1) WHERE current_setting(key, true) IS NOT NULL',
    [JSON.stringify(values)],
  );
}

async function read(client: pg.ClientBase, names: string[]): Promise<Values> {
  const columns = names.map((name) => `current_setting('${name}') AS ${name}`);
  const [found = {}] = await ask<Values>(client, `SELECT pg_backend_pid() AS pid, ${columns.join(', ')}`);
  return found;
}

function checkEncoding({ server_encoding: encoding }: Values): void {
  if (ENCODINGS.includes(String(encoding))) return;
  throw new DatabaseSettingError(
    `The database's server_encoding is ${encoding}, which cannot hold every name. ` +
      "Make one with CREATE DATABASE … ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0, and move any leagues with pg_dump.",
  );
}

function checkBehindPooler(found: Values, required: Values): void {
  const wrong = Object.entries(required).filter(([name, value]) => found[name] !== value);
  if (wrong.length === 0) return;
  const faults = wrong.map(([name]) => `${name} is '${found[name]}'`);
  const cures = wrong.map(([name, value]) => `ALTER ROLE CURRENT_USER SET ${name} = '${value}';`);
  throw new DatabaseSettingError(
    `The database's ${faults.join(' and ')}, which playledger cannot change through a pooler. ` +
      `As playledger's user, run ${cures.join(' ')} Then have the pooler reconnect.`,
  );
}

/** Another after a failover, a restart of the server, or a restore into a new database of the same name. */
export async function identityOf(client: pg.ClientBase): Promise<string | undefined> {
  const [found] = await ask<{ identity: string }>(
    client,
    `SELECT concat(oid, ' ', pg_postmaster_start_time()) AS identity FROM pg_database WHERE datname = current_database()`,
  );
  return found?.identity;
}

/** It has no time-outs: one would end the only session, and there is no other instance to protect. */
export function prepareEmbeddedSession(client: pg.ClientBase): Promise<void> {
  return set(client, { ...CARRIED_BY_A_POOLER, ...REQUIRED, ...PLANNING, ...SMALL_SAMPLES });
}

/** Says whether the connection reaches PostgreSQL itself. Behind a pooler, a session keeps no plans. */
export async function prepareServerSession(client: pg.ClientBase): Promise<'direct' | 'pooled'> {
  const found = await read(client, ['server_encoding', 'synchronous_commit', ...Object.keys(REQUIRED)]);
  checkEncoding(found);
  // Every other value waits for the disk, and how long to wait for replicas is the owner's choice.
  const required = found.synchronous_commit === 'off' ? { ...REQUIRED, synchronous_commit: 'on' } : REQUIRED;

  if (found.pid !== (client as { processID?: number }).processID) {
    checkBehindPooler(found, required);
    await set(client, CARRIED_BY_A_POOLER);
    return 'pooled';
  }
  const limits = { ...TIMEOUTS_MS, idle_session_timeout: 0, transaction_timeout: 0 };
  await set(client, { ...CARRIED_BY_A_POOLER, ...required, ...PLANNING, ...limits });
  return 'direct';
}
