import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { postgresPrograms } from '../../scripts/postgres.js';
import { Database } from '../../src/database/database.js';
import { endsConnection } from '../../src/database/errors.js';
import { Instance, killInstances } from '../faults/instance.js';
import { until } from '../faults/waiting.js';
import { useOwnServer } from '../support/own-server.js';
import { startPgBouncer } from '../support/pgbouncer.js';
import { describeWith, findProgram } from '../support/programs.js';

const FORMATS = {
  DateStyle: 'SQL, DMY',
  TimeZone: 'Asia/Kathmandu',
  client_encoding: 'LATIN1',
  standard_conforming_strings: 'off',
};
const BEHAVIOUR = {
  bytea_output: 'escape',
  default_transaction_isolation: 'repeatable read',
  synchronous_commit: 'off',
  gin_fuzzy_search_limit: '1',
};

async function expectToWork(service) {
  const league = await service.newLeague();
  const { id: playerId } = await league.addPlayer('Zoë 語\\');
  const game = await league.placeBid({ kind: 'rock-paper-scissors', playerId, bid: 10 });
  await league.rebuild();
  const { receipt } = await league.throwHand(game.id, 'rock');
  const found = await service.request('GET', `/v1/leagues/${league.slug}/players?search=zo`);
  expect(found.body.items).toMatchObject([{ name: 'Zoë 語\\' }]);
  expect(await league.audit([receipt])).toMatchObject({ ok: true, problems: [] });
}

it("keeps a connection by an error's code, in whatever language its severity comes", () => {
  expect(endsConnection({ severity: 'FEHLER', code: '23505' })).toBe(false);
  expect(endsConnection({ severity: 'ВАЖНО', code: '57P01' })).toBe(true);
});

describeWith(postgresPrograms())('a database as its owner set it up', () => {
  const server = useOwnServer();
  const health = (service) => service.request('GET', '/health');

  it("works whatever its defaults, on TypeORM's connections too", async () => {
    const service = await server.serve((await server.newDatabase({ ...FORMATS, ...BEHAVIOUR })).url);
    await expectToWork(service);
    const dataSource = service.service.app.get(Database)['parts'].dataSource;
    const read = `SELECT pg_sleep(0.05), current_setting('synchronous_commit') AS commits,
      current_setting('transaction_isolation') AS isolation, '2026-02-01 12:00Z'::timestamptz::text AS at`;
    for (const rows of await Promise.all(Array.from({ length: 8 }, () => dataSource.query(read))))
      expect(rows).toMatchObject([
        { commits: 'on', isolation: 'read committed', at: '2026-02-01 12:00:00+00' },
      ]);
  });

  it('takes every write from two instances though its default is repeatable read', async () => {
    const first = await server.serve((await server.newDatabase(BEHAVIOUR)).url);
    const instances = [first, await first.anotherInstance()];
    const add = (_, n) => instances[n % 2].client().league().addPlayer(`Player ${n}`);
    for (let round = 0; round < 6; round++)
      await Promise.all(Array.from({ length: 10 }, (_, n) => add(_, round * 10 + n)));
    expect((await first.client().league().get()).players).toBe(60);
  });

  it("keeps the owner's choice of how long to wait for replicas", async () => {
    const service = await server.serve(
      (await server.newDatabase({ synchronous_commit: 'remote_apply' })).url,
    );
    expect(await service.sql('SHOW synchronous_commit')).toEqual([{ synchronous_commit: 'remote_apply' }]);
  });

  it('throws on a value that does not parse', async () => {
    const database = (await server.serve((await server.newDatabase()).url)).service.app.get(Database);
    const read = (setting, value) =>
      database.transaction((sql) =>
        sql.query(`SET LOCAL ${setting}`).then(() => sql.query(`SELECT ${value}`)),
      );
    await expect(read(`DateStyle = 'SQL, DMY'`, 'now()')).rejects.toThrow('DateStyle must be ISO');
    await expect(read(`bytea_output = 'escape'`, `'ab'::bytea`)).rejects.toThrow('bytea_output must be hex');
    await expect(database.query(`SELECT 'infinity'::timestamptz`)).rejects.toThrow('"infinity" as a time');
    await expect(database.query(`SELECT 'NaN'::numeric`)).rejects.toThrow('"NaN" as a number');
  });

  it('is refused, untouched, if its encoding cannot hold every name', async () => {
    const narrow = await server.newDatabase({}, `ENCODING 'WIN1252' TEMPLATE template0`);
    await expect(server.serve(narrow.url)).rejects.toThrow(
      /^The database's server_encoding is WIN1252.*UTF8/,
    );
    expect(await narrow.sql(`SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
    const plain = await server.newDatabase({}, `ENCODING 'SQL_ASCII' TEMPLATE template0`);
    await expectToWork(await server.serve(plain.url));
  });

  it('is unhealthy while read-only, and one refusal moves the whole pool to where writes are taken', async () => {
    const { name, url, setDefault } = await server.newDatabase();
    const service = await server.serve(url);
    const add = (name) => service.request('POST', '/v1/leagues/main/players', { json: { name } });
    const onEight = (text) => Promise.all(Array.from({ length: 8 }, () => service.sql(text)));
    // A session keeps the default that it began with, as it keeps the node that it reached.
    await setDefault('default_transaction_read_only', 'on');
    await server.sql(
      server.postgres.url,
      `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '${name}'`,
    );
    await until('a new connection', async () => (await service.request('GET', '/v1/leagues')).status === 200);
    expect(await health(service)).toMatchObject({ status: 503, text: expect.stringContaining('read-only') });

    await onEight('SELECT pg_sleep(0.05)');
    await setDefault('default_transaction_read_only', 'off');
    expect((await add('Ada')).status).toBe(503);
    expect((await onEight('SHOW transaction_read_only')).flat()).toEqual(
      Array(8).fill({ transaction_read_only: 'off' }),
    );
    expect([(await add('Ada')).status, (await health(service)).status]).toEqual([201, 200]);
  });

  (findProgram('pgbouncer') ? describe : describe.skip)('behind PgBouncer', () => {
    let pooler;
    beforeAll(async () => void (pooler = await startPgBouncer(server.postgres)));
    afterAll(() => pooler.stop());

    it('works whatever its formats, and leaves those of other clients alone', async () => {
      const url = pooler.urlOf((await server.newDatabase(FORMATS)).name);
      await expectToWork(await server.serve(url));
      expect(await server.sql(url, 'SHOW DateStyle')).toEqual([{ DateStyle: 'SQL, DMY' }]);
    });

    it('is refused for what a pooler does not carry, and works once told what the refusal says', async () => {
      const { name, sql } = await server.newDatabase(BEHAVIOUR);
      const { message } = await server.serve(pooler.urlOf(name)).catch((error) => error);
      for (const [setting, value] of Object.entries(BEHAVIOUR))
        expect(message).toContain(`${setting} is '${value}'`);

      await sql(/ALTER .*;/.exec(message)[0]);
      const cured = await server.newDatabase(BEHAVIOUR);
      await expectToWork(await server.serve(pooler.urlOf(cured.name))).finally(() =>
        sql('ALTER ROLE CURRENT_USER RESET ALL'),
      );
    });

    it('gives up on a new connection during a PAUSE, and goes on after it', async () => {
      const url = pooler.urlOf((await server.newDatabase()).name);
      const service = await server.serve(url);
      pooler.pause();
      await until('the pause', () => pooler.log.includes('pausing'));
      await expect(server.serve(url).finally(pooler.resume)).rejects.toThrow(
        'Cannot reach the database (Query read timeout)',
      );
      await expectToWork(service);
    });
  });

  (findProgram('openssl') ? describe : describe.skip)('with a self-signed certificate and a password', () => {
    const PASSWORD = 'a/b#c%d@e';
    const file = (name) => join(server.postgres.folder, 'data', name);
    const urlWith = (query, user = 'postgres') =>
      `postgres://${user}@127.0.0.1:${server.postgres.port}/postgres?${query}`;
    const rootOf = (name) => `sslrootcert=${file(`${name}.crt`)}`;

    beforeAll(async () => {
      const { uid, gid } = statSync(file('.'));
      for (const name of ['server', 'stranger']) {
        const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=${name}`;
        const files = ['-keyout', file(`${name}.key`), '-out', file(`${name}.crt`)];
        execFileSync('openssl', [...request.split(' '), ...files], { stdio: 'ignore' });
      }
      chownSync(file('server.key'), uid, gid);
      chmodSync(file('server.key'), 0o600);
      const rules = readFileSync(file('pg_hba.conf'), 'utf8');
      writeFileSync(
        file('pg_hba.conf'),
        `host all ada 127.0.0.1/32 scram-sha-256\nhost all bob 127.0.0.1/32 password\n${rules}`,
      );
      for (const user of ['ada', 'bob'])
        await server.sql(server.postgres.url, `CREATE USER ${user} SUPERUSER PASSWORD '${PASSWORD}'`);
      await server.sql(server.postgres.url, 'ALTER SYSTEM SET ssl = on');
      await server.postgres.stop();
      await server.postgres.start();
    });
    afterAll(killInstances);

    it('encrypts under require, and under verify-ca with the right authority', async () => {
      for (const query of ['sslmode=require', `sslmode=verify-ca&${rootOf('server')}`]) {
        const service = await server.serve(urlWith(query));
        expect(await service.sql('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')).toEqual([
          { ssl: true },
        ]);
      }
    });

    it('still checks the authority when one is named, and under verify-full the name too', async () => {
      const refusal = (query) => expect(server.serve(urlWith(query))).rejects;
      await refusal(`sslmode=require&${rootOf('stranger')}`).toThrow('self-signed certificate');
      await refusal('sslmode=verify-full').toThrow('self-signed certificate');
      await refusal('sslmode=require&sslmode=verify-full').toThrow('self-signed certificate');
      await refusal(`sslmode=verify-full&${rootOf('server')}`).toThrow('does not match');
    });

    it('names the ways out when a certificate is refused', async () => {
      await expect(server.serve(urlWith('sslmode=verify-full'))).rejects.toThrow(
        /sslrootcert=FILE.*sslmode=disable/,
      );
    });

    it.each([
      'sslmode=require&channel_binding=require',
      'sslmode=require&channel_binding=prefer',
      'channel_binding=prefer',
    ])('logs in with %s', async (query) => {
      const service = await server.serve(urlWith(query, `ada:${encodeURIComponent(PASSWORD)}`));
      expect(await service.sql('SELECT current_user AS name')).toEqual([{ name: 'ada' }]);
    });

    it.each([
      ['asks for no password', 'postgres', 'require'],
      ['asks for the password itself', 'bob', 'require'],
      ['is reached without TLS', 'ada', 'disable'],
    ])('under channel_binding=require, refuses a server that %s', async (_, user, sslMode) => {
      const url = urlWith(
        `sslmode=${sslMode}&channel_binding=require`,
        `${user}:${encodeURIComponent(PASSWORD)}`,
      );
      await expect(server.serve(url)).rejects.toThrow('the database did not bind the login');
    });

    it('takes any password from PGPASSWORD, as the compose file gives it, or encoded in the URL', async () => {
      await expectToWork(
        await server.serve(urlWith('sslmode=require', `ada:${encodeURIComponent(PASSWORD)}`)),
      );
      const env = { DATABASE_URL: urlWith('sslmode=require', 'ada'), PGPASSWORD: PASSWORD };
      expect(await (await new Instance(env).start()).ask('GET', '/health')).toEqual({ status: 'ok' });
    });
  });
});
