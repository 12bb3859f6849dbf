import { join } from 'node:path';
import { afterAll, afterEach, beforeAll } from '@jest/globals';
import pg from 'pg';
import { startPostgres } from '../../scripts/postgres.js';
import { TestService } from './service.js';

/** A PostgreSQL server for one test file, on which each test makes a database as some owner might have. */
export function useOwnServer() {
  const services: TestService[] = [];
  let made = 0;
  const server = {
    postgres: undefined as Awaited<ReturnType<typeof startPostgres>>,

    async sql(url: string, text: string) {
      const client = new pg.Client(url);
      await client.connect();
      return (await client.query(text).finally(() => client.end())).rows;
    },

    async newDatabase(defaults: Record<string, string> = {}, options = '') {
      const name = `owned_${++made}`;
      const admin = (text: string) => server.sql(server.postgres.url, text);
      await admin(`CREATE DATABASE ${name} ${options}`);
      const setDefault = (setting: string, value: string) =>
        admin(`ALTER DATABASE ${name} SET ${setting} = '${value}'`);
      for (const [setting, value] of Object.entries(defaults)) await setDefault(setting, value);
      const url = server.postgres.url.replace(/postgres$/, name);
      return { name, url, setDefault, sql: (text: string) => server.sql(url, text) };
    },

    serve(url: string) {
      const dataFolder = join(server.postgres.folder, 'playledger');
      const service = new TestService({ PLAYLEDGER_LOG_LEVEL: 'silent' });
      services.push(service);
      const env = { PLAYLEDGER_DATA: dataFolder, DATABASE_URL: url };
      return service.start({ dataFolder, env, remove: () => Promise.resolve() });
    },
  };
  beforeAll(async () => void (server.postgres = await startPostgres()));
  afterEach(() => Promise.all(services.splice(0).map((service) => service.stop())));
  afterAll(() => server.postgres.remove());
  return server;
}
