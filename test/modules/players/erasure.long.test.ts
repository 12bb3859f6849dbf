import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from '@jest/globals';
import { DataSource } from 'typeorm';
import { MIGRATIONS } from '../../../migrations/index.js';
import { postgresPrograms } from '../../../scripts/postgres.js';
import { MIGRATION_OPTIONS } from '../../../src/database/migrate.js';
import { Playledger } from '../../../src/client/index.js';
import { ADMIN_KEY, Instance, killInstances } from '../../faults/instance.js';
import { until } from '../../faults/waiting.js';
import { createStore, TestService } from '../../support/service.js';
import { useOwnServer } from '../../support/own-server.js';
import { describeWith } from '../../support/programs.js';

/** Each text of the player who is erased has this in it, and `KEPT` is in those of another. */
const [ERASED, KEPT] = ['zyxwv', 'Kept Kepler'];
const CLASS = Array.from({ length: 40 }, (_, at) => `Pupil no${at},S${at},7A,x`).join('\n');
const FILE = Buffer.from(`Name,Student ID,Group,Games with Zyxwv\nAda Zyxwv,S-zyxwv,Set zyxwv,x\n${CLASS}\n`);

/** Gives the player a name, a former name, an id, a group, notes, a labelled key and a game, and returns their id. */
async function enrol(league) {
  const { warnings } = await league.importPlayers(
    FILE,
    { groupColumn: 'Group' },
    { idempotencyKey: 'import' },
  );
  expect(JSON.stringify(warnings)).toContain('Games with Zyxwv');
  const { id, externalId, group } = await league.playerNamed('Ada Zyxwv');
  expect([externalId, group]).toEqual(['S-zyxwv', 'Set zyxwv']);
  const other = await league.addPlayer(KEPT);
  await league.changePlayer(id, { name: 'Ada Zyxwv Byron' });
  await league.correctPoints(id, { delta: 1, note: 'A zyxwv correction' });
  await league.award(id, { ref: 'quiz', points: 1, note: 'A zyxwv award' });
  await league.issueKey({ role: 'player', playerId: id, label: 'The zyxwv laptop' });
  const game = await league.placeBid({ kind: 'rock-paper-scissors', playerId: id, bid: 1 });
  await league.throwHand(game.id, { playerId: id, hand: 'rock' });
  await league.voidGame(game.id, 'A zyxwv void');
  await league.correctPoints(other.id, { delta: 1, note: 'Another note' });
  return id;
}

function filesWith(text: string, folder: string) {
  const pattern = new RegExp(text, 'i');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const path = join(folder, name);
    return statSync(path).isFile() && pattern.test(readFileSync(path, 'latin1'));
  });
}

describe("the embedded store's files", () => {
  const service = new TestService();
  const start = async () => (await service.start(await createStore('embedded'))).client().league('main');
  const holding = (text: string) => filesWith(text, service.store.dataFolder);
  afterEach(async () => {
    await killInstances();
    await service.remove();
  });

  it('lose an erased player while the service runs, spent log segments and leftovers of a crash too', async () => {
    const league = await start();
    const id = await enrol(league);
    await service.sql('ANALYZE');
    for (let segment = 0; segment < 2; segment++) {
      await league.correctPoints(id, { delta: 1, note: 'Zyxwv once more' });
      await service.sql('SELECT pg_switch_wal()');
    }
    await service.sql('CHECKPOINT');
    const [{ file }] = await service.sql(`SELECT pg_relation_filepath('texts') AS file`);
    const inStore = (name: string) => join(service.store.dataFolder, 'postgres', name);
    mkdirSync(inStore('base/pgsql_tmp'), { recursive: true });
    for (const leftover of [`${file}/../999999`, 'base/pgsql_tmp/pgsql_tmp42.0'])
      copyFileSync(inStore(file), inStore(leftover));
    expect(holding(ERASED).filter((name) => name.includes('pg_wal'))).not.toEqual([]);
    const logFile = () => service.sql(`SELECT pg_relation_filepath('events')`);
    const logBefore = await logFile();

    await league.erasePlayer(id);
    await until('the scrub', async () => (await service.sql('SELECT FROM pending_scrubs')).length === 0, {
      limitMs: 60_000,
      pauseMs: 200,
    });
    expect(holding(ERASED)).toEqual([]);
    expect(holding(KEPT)).not.toEqual([]);
    expect(await logFile()).toEqual(logBefore);
    await league.addPlayer('Latecomer');
    expect(await league.audit()).toMatchObject({ ok: true });
  });

  it('lose them at a clean stop', async () => {
    const league = await start();
    await league.erasePlayer(await enrol(league));
    await service.stop();
    expect(holding(ERASED)).toEqual([]);
    await service.start();
    expect(await service.client().league('main').audit()).toMatchObject({ ok: true });
  });

  it('lose them at the next start after a kill, and survive a kill after that', async () => {
    service.store = await createStore('embedded');
    const instance = new Instance(service.store.env);
    const serve = async () =>
      new Playledger({ url: (await instance.start()).url, key: ADMIN_KEY }).league('main');
    const first = await serve();
    await first.erasePlayer(await enrol(first));
    await instance.stop('SIGKILL');

    const { id } = await (await serve()).addPlayer('Latecomer');
    await instance.stop('SIGKILL');
    expect(holding(ERASED)).toEqual([]);
    const last = await serve();
    expect(await last.player(id)).toMatchObject({ name: 'Latecomer' });
    expect(await last.audit()).toMatchObject({ ok: true });
  });
});

describeWith(postgresPrograms())('a query on a server', () => {
  const server = useOwnServer();

  async function tablesWith(text: string, { sql }) {
    const tables = await sql(`SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'`);
    const found = [];
    for (const { name } of [...tables, { name: 'pg_stats' }]) {
      if ((await sql(`SELECT FROM ${name} found WHERE found::text ILIKE '%${text}%'`)).length > 0)
        found.push(name);
    }
    return found;
  }

  it('finds an erased player in no table, stored answer or statistics', async () => {
    const database = await server.newDatabase();
    const league = (await server.serve(database.url)).client().league('main');
    const id = await enrol(league);
    await database.sql('ANALYZE');
    await league.erasePlayer(id);
    expect(await tablesWith(ERASED, database)).toEqual([]);
    expect(await tablesWith(KEPT, database)).toContain('players');

    const repeat = await league.importPlayers(FILE, { groupColumn: 'Group' }, { idempotencyKey: 'import' });
    expect(repeat.imported).toBe(41);
    expect(repeat.warnings).toContainEqual({
      line: 1,
      message: expect.stringContaining('has been erased since'),
    });
  });

  it("finds nothing that an earlier release's erasure left", async () => {
    const database = await server.newDatabase();
    const migrations = MIGRATIONS.slice(
      0,
      MIGRATIONS.findIndex(({ name }) => name.startsWith('LeaveNoTrace')),
    );
    const migrateWith = async (options) => {
      const source = await new DataSource({ type: 'postgres', url: database.url, ...options }).initialize();
      await source.runMigrations().finally(() => source.destroy());
    };
    await migrateWith({ ...MIGRATION_OPTIONS, migrations });
    await database.sql(String.raw`
      CREATE TEMPORARY VIEW people AS SELECT gen_random_uuid() AS id, 'zyxwv' || n AS name FROM generate_series(1, 9) n;
      INSERT INTO texts SELECT 1, uuid_send(id), '', name, 1, ARRAY[id] FROM people;
      INSERT INTO external_ids SELECT 1, 1, id, name FROM people;
      INSERT INTO names SELECT 1, 1, 1, 1, id, name, array_fill(name, '{5}'), name FROM people;
      INSERT INTO players SELECT 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, id, name, name, '', 'active', '[]', '[]' FROM people;
      INSERT INTO settings VALUES (1, 1, 1, 1, false, false, 100, 60, 9);
      INSERT INTO idempotency_records
        SELECT now(), 1, uuid_send(id), '', '{"imported":1,"warnings":[{"line":1,"message":"Column \"' || name || '\" was left out."}]}' FROM people;
      ANALYZE;
      TRUNCATE texts, external_ids, names, players`);
    expect(await tablesWith(ERASED, database)).toEqual(['idempotency_records', 'pg_stats']);

    await migrateWith(MIGRATION_OPTIONS);
    expect(await tablesWith(ERASED, database)).toEqual([]);
    expect(await database.sql('SELECT FROM pending_scrubs')).toHaveLength(1);
  });
});
