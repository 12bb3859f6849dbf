import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

/** With DATABASE_URL set, the suite runs on that server, each store in a schema of its own. */
export const ON_SERVER = Boolean(process.env.DATABASE_URL);

export interface TestStore {
  dataFolder: string;
  /** The settings that open this store. DATABASE_URL is empty for an embedded one. */
  env: { PLAYLEDGER_DATA: string; DATABASE_URL: string };
  remove(): Promise<void>;
}

export async function onServer(statement: string) {
  const client = new pg.Client(process.env.DATABASE_URL);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

export async function createStore(
  kind: 'embedded' | 'server' = ON_SERVER ? 'server' : 'embedded',
): Promise<TestStore> {
  const dataFolder = mkdtempSync(join(tmpdir(), 'playledger-test-'));
  const removeFolder = async () => rmSync(dataFolder, { recursive: true, force: true });
  if (kind === 'embedded') {
    cpSync(process.env.EMPTY_STORE!, join(dataFolder, 'postgres'), { recursive: true });
    return { dataFolder, env: { PLAYLEDGER_DATA: dataFolder, DATABASE_URL: '' }, remove: removeFolder };
  }

  const schema = `test_${randomBytes(6).toString('hex')}`;
  await onServer(`CREATE SCHEMA ${schema}`);
  const url = new URL(process.env.DATABASE_URL!);
  url.searchParams.set('options', `-c search_path=${schema}`);
  return {
    dataFolder,
    env: { PLAYLEDGER_DATA: dataFolder, DATABASE_URL: url.href },
    remove: () => onServer(`DROP SCHEMA ${schema} CASCADE`).then(removeFolder),
  };
}
