import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { Database } from '../../../src/database/database.js';
import { CheckpointSigner } from '../../../src/event-store/checkpoint-signer.js';
import { RetiredLeague } from '../../../src/event-store/heads.js';
import { Restores } from '../../../src/modules/history/index.js';
import { until } from '../../faults/waiting.js';
import { outcome } from '../../support/outcomes.js';
import { ADMIN_KEY, ON_SERVER, useService } from '../../support/service.js';
import { classList, tablesHolding, viewsOf } from '../../support/tables.js';

const service = useService({ PLAYLEDGER_LOG_LEVEL: 'silent' });

/** The tables are found, not listed, so that a new one is not missed. */
async function tablesWithRowsOf(leagueId: number) {
  const tables = await service.sql(
    `SELECT relname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
     WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND attname = 'league_id' ORDER BY 1`,
  );
  const holding: string[] = [];
  for (const { relname } of tables) {
    const rows = await service.sql(`SELECT 1 FROM ${relname} WHERE league_id = $1 LIMIT 1`, [leagueId]);
    if (rows.length > 0) holding.push(relname);
  }
  return holding;
}

async function closedLeague({ pupils = 3, name = 'Ada', ...settings } = {}) {
  const league = await service.newLeague(settings);
  await league.importPlayers(classList(pupils));
  const { id } = await league.addPlayer({ name, externalId: '007' });
  const { key } = await league.issueKey({ role: 'player', playerId: id });
  await league.invite({});
  await league.award(id, { ref: 'quiz', points: 1 });
  await league.placeBid({ kind: 'code-break', playerId: id, bid: 1 });
  await league.scores.createBoard({ board: 'coins', period: 'daily' });
  await league.scores.send({ playerId: id, ref: 'run', scores: [{ board: 'coins', value: 1 }] });
  await league.takeSnapshot({ label: 'last' });
  await league.configure({ closed: true });
  return { league, key, playerId: id, leagueId: await service.leagueId(league) };
}

const remove = ({ slug }) => service.client().deleteLeague(slug);

describe('deleting a league', () => {
  it('is refused while it is open', async () => {
    const league = await service.newLeague();
    const { status, body } = await service.request('DELETE', `/v1/leagues/${league.slug}`);
    expect([status, body.code]).toEqual([409, 'league-open']);
    await league.addPlayer('Ada');
    expect(await outcome(remove({ slug: 'nowhere' }))).toBe('league-not-found');
  });

  it('leaves no row of it in any table, and every row of another', async () => {
    const other = await closedLeague();
    const { league, leagueId } = await closedLeague({ slug: 'doomed', pupils: 1_100 });
    const before = [await tablesWithRowsOf(other.leagueId), await viewsOf(service, other.league)];
    expect(await tablesWithRowsOf(leagueId)).toEqual(
      expect.arrayContaining(['events', 'invitation_codes', 'scores', 'seeds', 'signing_keys', 'tree_nodes']),
    );

    expect((await service.request('DELETE', '/v1/leagues/doomed')).body).toEqual({ slug: 'doomed' });
    expect(await outcome(league.get())).toBe('league-not-found');
    await expect(service.service.app.get(CheckpointSigner).signerOf(leagueId)).rejects.toThrow(RetiredLeague);
    expect(await tablesWithRowsOf(leagueId)).toEqual([]);
    expect(await tablesHolding(service, 'doomed')).toEqual([]);
    expect([await tablesWithRowsOf(other.leagueId), await viewsOf(service, other.league)]).toEqual(before);
    expect(await other.league.audit()).toMatchObject({ ok: true });
  });

  it('takes with it a league that a restore retired under its slug', async () => {
    const { league } = await closedLeague();
    const file = join(service.store.dataFolder, 'league.backup');
    writeFileSync(file, await (await service.client().backup(league.slug)).text());
    await remove(league);
    await service.newLeague({ slug: league.slug });
    const retiredId = await service.leagueId(league);
    await service.service.app.get(Restores).restore(file);
    const restoredId = await service.leagueId(league);

    await remove(league);
    expect([await tablesWithRowsOf(retiredId), await tablesWithRowsOf(restoredId)]).toEqual([[], []]);
  });

  it('ends its streams and its keys on every instance, and frees its slug', async () => {
    const other = await service.anotherInstance();
    const { league, key, playerId } = await closedLeague();
    const { slug } = league;
    const elsewhere = other.client().league(slug);
    await elsewhere.configure({ turnSeconds: 99 });
    const ada = other.client(key).league(slug);
    await ada.get();
    const stream = await fetch(`${other.url}/v1/leagues/${slug}/events/stream`, {
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
    });

    await remove(league);
    await stream.text();
    await other.client().createLeague(slug);
    expect((await elsewhere.addPlayer('Ada')).receipt.position).toBe(2);
    expect(await outcome(ada.placeBid({ kind: 'code-break', playerId, bid: 1 }))).toBe('unauthenticated');
    expect(await outcome(ada.get())).toBe('unauthenticated');
  });

  it('is finished at the next start, if it was cut short', async () => {
    const { league, leagueId } = await closedLeague();
    await service.sql('ALTER TABLE snapshots RENAME TO out_of_reach');
    expect(await outcome(remove(league))).toBe('internal-error');
    expect(await outcome(league.get())).toBe('league-not-found');
    expect(await tablesWithRowsOf(leagueId)).toContain('players');
    await service.sql('ALTER TABLE out_of_reach RENAME TO snapshots');

    await service.restart();
    await until('the last row to go', async () => (await tablesWithRowsOf(leagueId)).length === 0);
  });

  it("cannot delete another league's events", async () => {
    const [named, other] = [await closedLeague(), await closedLeague()];
    const deletion = service.service.app.get(Database).transaction(async (sql) => {
      await sql.query(`SET LOCAL citus.propagate_set_commands = 'local'`);
      await sql.query(`SET LOCAL playledger.deleted_league = '${named.leagueId}'`);
      await sql.query('DELETE FROM events WHERE league_id = $1', [other.leagueId]);
    });
    await expect(deletion).rejects.toThrow('append-only: DELETE');
  });

  it('lets another league write while its rows go', async () => {
    const other = await service.newLeague();
    const { league, leagueId } = await closedLeague({ pupils: 1_100 });
    const deletion = remove(league);
    await until('its retirement', async () => (await outcome(league.get())) === 'league-not-found', {
      pauseMs: 0,
    });
    await other.addPlayer('Ada');
    expect(await service.sql('SELECT FROM heads WHERE league_id = $1', [leagueId])).toHaveLength(1);
    await deletion;
  });

  (ON_SERVER ? it.skip : it)("takes its names out of the embedded store's files", async () => {
    const { league } = await closedLeague({ name: 'Zyxwv' });
    const filesWithTheName = () =>
      readdirSync(service.store.dataFolder, { recursive: true, withFileTypes: true }).filter(
        (file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes('Zyxwv'),
      );
    expect(filesWithTheName()).not.toEqual([]);
    await remove(league);
    await service.stop();
    expect(filesWithTheName()).toEqual([]);
  });
});
