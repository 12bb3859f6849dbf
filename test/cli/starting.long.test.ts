import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { freePort } from '../../scripts/postgres.js';
import { readSettings, startService } from '../../src/server.js';
import { createStore, ON_SERVER, TestService, useService } from '../support/service.js';

const NO_ADMIN_KEY = { PLAYLEDGER_ADMIN_KEY: '' };
const service = useService(NO_ADMIN_KEY);

const keyFileOf = ({ store }) => join(store.dataFolder, 'admin.key');
const keyOf = (instance) => readFileSync(keyFileOf(instance), 'utf8').trim();
const statusFor = async (key, instance = service) =>
  (await instance.request('GET', '/v1/me', { key })).status;

describe('settings', () => {
  it('have defaults, which an empty variable keeps and a flag overrides', () => {
    expect(readSettings({ DATABASE_URL: '', PORT: '80', HOST: ' ' }, { port: '8080' })).toMatchObject({
      databaseUrl: undefined,
      host: '127.0.0.1',
      port: 8080,
      poolSize: 16,
      keyRateLimit: 2_000,
      keylessRateLimit: 500,
      trustedProxies: 0,
      logLevel: 'info',
    });
  });

  it.each([
    ['DATABASE_URL', 'mysql://ada:hunter2@db/games', 'must look like postgres://'],
    ['DATABASE_URL', 'postgres://ada:hunter2#1@db:port/games', 'must look like postgres://'],
    ['DATABASE_URL', 'postgres://ada:12#hunter@db/games', 'percent-encoded or in PGPASSWORD'],
    ['DATABASE_URL', 'postgres://ada:12/hunter@db/games', 'percent-encoded or in PGPASSWORD'],
    ['DATABASE_URL', 'postgres://ada:100%hunter@db/games', 'percent-encoded or in PGPASSWORD'],
    ['PLAYLEDGER_ADMIN_KEY', 'hunter2 hunter2', 'no spaces'],
    ['PLAYLEDGER_PUBLIC_URL', 'club.example.org', 'must look like https://'],
    ['HOST', 'http://localhost', 'host name or an IP address'],
    ['PORT', '65536', 'from 0 to 65535'],
    ['PORT', '80a', 'whole number'],
    ['PLAYLEDGER_POOL_SIZE', '1', 'from 2 to 500'],
    ['PLAYLEDGER_RATE_LIMIT', '-1', 'whole number'],
    ['PLAYLEDGER_KEYLESS_RATE_LIMIT', '0.5', 'whole number'],
    ['PLAYLEDGER_TRUSTED_PROXIES', 'true', 'from 0 to 10'],
    ['PLAYLEDGER_LOG_LEVEL', 'loud', 'one of debug, info'],
  ])('refuse %s=%s by name, and do not repeat the value', (name, value, advice) => {
    const read = () => readSettings({ [name]: value });
    expect(read).toThrow(new RegExp(`^${name} .*${advice}`));
    expect(read).not.toThrow(value);
  });

  it('are explained when no database is at DATABASE_URL', async () => {
    const settings = readSettings({ DATABASE_URL: `postgres://ada:hunter2@127.0.0.1:${await freePort()}/x` });
    await expect(startService(settings)).rejects.toThrow(
      /^Cannot reach the database \(connect ECONNREFUSED [\d.:]+\)\. Check DATABASE_URL\.$/,
    );
  });

  it('are explained when the data folder cannot be one', async () => {
    const settings = readSettings({ PLAYLEDGER_DATA: keyFileOf(service) });
    await expect(startService(settings)).rejects.toThrow(/Cannot use .*admin.key as the data folder/);
  });
});

describe('the admin key', () => {
  it('is made at the first start, in a file that only its owner can read', async () => {
    expect(statSync(keyFileOf(service)).mode & 0o777).toBe(0o600);
    expect(await statusFor(keyOf(service))).toBe(200);
  });

  it('outlives its file, until PLAYLEDGER_ADMIN_KEY replaces it', async () => {
    const first = keyOf(service);
    rmSync(keyFileOf(service));
    await service.restart();
    expect(await statusFor(first)).toBe(200);

    await service.stop();
    const replaced = await new TestService({ PLAYLEDGER_ADMIN_KEY: 'a-new-key' }).start(service.store);
    const statuses = [await statusFor(first, replaced), await statusFor('a-new-key', replaced)];
    await replaced.stop();
    await service.start();
    expect(statuses).toEqual([401, 200]);
  });
});

(ON_SERVER ? describe : describe.skip)('instances that start at once on an empty database', () => {
  it('all serve one league main, and agree on one admin key', async () => {
    const store = await createStore();
    const instances = Array.from({ length: 5 }, () => new TestService(NO_ADMIN_KEY));
    try {
      await Promise.all(instances.map((instance) => instance.start(store)));
      for (const instance of instances) {
        expect((await instance.client(keyOf({ store })).leagues()).items).toMatchObject([
          { slug: 'main', head: { position: 1 } },
        ]);
      }
    } finally {
      await Promise.all(instances.map((instance) => instance.stop()));
      await store.remove();
    }
  });
});

describe('an older program refuses a newer store', () => {
  it('whose views are of a later version', async () => {
    const newer = await new TestService().start();
    try {
      await newer.sql(
        `UPDATE heads SET  generation = 2,
           views = views || '{"settings": {"generation": 2, "version": 1000}}'`,
      );
      await newer.sql('UPDATE settings SET generation = 2');

      await expect(newer.restart()).rejects.toThrow(/newer playledger \(its views .*Upgrade playledger/);
    } finally {
      await newer.remove();
    }
  });

  it('that has had a later migration', async () => {
    await service.sql(
      `INSERT INTO playledger_migrations (timestamp, name) VALUES (4102444800000, 'AddTeams4102444800000')`,
    );
    await expect(service.restart()).rejects.toThrow(/newer playledger .*AddTeams.*Upgrade playledger/);
  });
});
