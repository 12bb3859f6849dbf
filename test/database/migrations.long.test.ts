import { expect, it } from '@jest/globals';
import { DataSource } from 'typeorm';
import { MIGRATIONS } from '../../migrations/index.js';
import { postgresPrograms } from '../../scripts/postgres.js';
import { migrate, MIGRATION_OPTIONS } from '../../src/database/migrate.js';
import { useOwnServer } from '../support/own-server.js';
import { describeWith } from '../support/programs.js';

const NAMES = MIGRATIONS.map(({ name }) => name);

class AddShop1600000000000 {
  up = (runner) => runner.query('CREATE TABLE shop ()');
}
class AddTeams4102444800000 {
  up = (runner) => runner.query('CREATE TABLE teams ()');
}

async function withTypeOrm(url: string, options, work = (source) => source.runMigrations()) {
  const source = await new DataSource({ type: 'postgres', url, ...options }).initialize();
  await work(source).finally(() => source.destroy());
}

describeWith(postgresPrograms())('migrations', () => {
  const server = useOwnServer();
  const namesIn = async ({ sql }, table) =>
    (await sql(`SELECT name FROM ${table} ORDER BY id`)).map(({ name }) => name);

  it("leave another TypeORM application's list alone", async () => {
    const database = await server.newDatabase();
    await withTypeOrm(database.url, { migrations: [AddShop1600000000000] });
    await (await server.serve(database.url)).restart();
    expect(await namesIn(database, 'migrations')).toEqual(['AddShop1600000000000']);
    expect(await namesIn(database, 'playledger_migrations')).toEqual(NAMES);
  });

  it('do not mind a table of that name with other columns', async () => {
    const database = await server.newDatabase();
    await database.sql('CREATE TABLE migrations (migration text, batch integer)');
    await server.serve(database.url);
    expect(await namesIn(database, 'playledger_migrations')).toEqual(NAMES);
  });

  it("say what to do when another application has one of the ledger's names", async () => {
    const database = await server.newDatabase();
    await database.sql('CREATE TABLE settings ()');
    await expect(server.serve(database.url)).rejects.toThrow(/"settings".*a schema of its own/);
  });

  it('take over a store of 0.1.0, and refuse one that a later release has migrated', async () => {
    const database = await server.newDatabase();
    await withTypeOrm(database.url, { migrations: MIGRATIONS.slice(0, 1) });
    await (await server.serve(database.url)).restart();
    expect(await namesIn(database, 'playledger_migrations')).toEqual(NAMES);
    expect(await namesIn(database, 'migrations')).toEqual(NAMES.slice(0, 1));

    const later = { ...MIGRATION_OPTIONS, migrations: [...MIGRATIONS, AddTeams4102444800000] };
    await withTypeOrm(database.url, later, migrate);
    await expect(server.serve(database.url)).rejects.toThrow(/newer playledger .*AddTeams/);
  });

  it('take over a store of 0.1.0 whose list another application has since added to', async () => {
    const database = await server.newDatabase();
    await withTypeOrm(database.url, { migrations: [MIGRATIONS[0], AddShop1600000000000] });
    await server.serve(database.url);
    expect(await namesIn(database, 'playledger_migrations')).toEqual(NAMES);
  });
});
