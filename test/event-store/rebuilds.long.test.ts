import { beforeAll, describe, expect, it } from '@jest/globals';
import { CommandBus } from '@nestjs/cqrs';
import { LIMITS } from '../../src/domain/limits.js';
import { RebuildProjections } from '../../src/event-store/rebuild/rebuild-projections.js';
import { RandomHistory } from '../support/random-history.js';
import { useService } from '../support/service.js';
import { classList, tablesHolding, viewsOf } from '../support/tables.js';

const service = useService();

/** Repeats each of the jobs, at least once, for as long as `work` takes. */
async function during(work, ...jobs) {
  let over = false;
  const repeated = jobs.map(async (job) => {
    do await job();
    while (!over);
  });
  const [result] = await Promise.all([work().finally(() => (over = true)), ...repeated]);
  return result;
}

async function expectSound(league) {
  const before = await viewsOf(service, league);
  expect((await league.audit()).problems).toEqual([]);
  await league.rebuild();
  expect(await viewsOf(service, league)).toEqual(before);
}

// A rebuild holds the head for its last 2,000 events, so only a longer log lets writes pass it.
describe('a league of several thousand events', () => {
  const PUPILS = 3_600;
  let league, far, writers, zelda;

  beforeAll(async () => {
    league = await service.newLeague();
    const other = await service.anotherInstance();
    far = other.client().league(league.slug);
    writers = [new RandomHistory(far, 3, other), new RandomHistory(league, 4, service)];
    zelda = await league.addPlayer('Zelda Quartz');
    for (let part = 0; part < 4; part++) {
      await league.importPlayers(classList(PUPILS / 4, `Pupil ${part}`));
      await league.correctPoints(zelda.id, { delta: 1, note: 'Prize' });
      for (const writer of writers) await writer.play(10);
    }
  });

  const writing = () => writers.map((writer) => () => writer.step());
  const rebuild = async (onProgress) =>
    service.service.app
      .get(CommandBus)
      .execute(new RebuildProjections(await service.leagueId(league), onProgress));

  it('is rebuilt while two instances write, and no reader sees a partial board', async () => {
    const { position: at } = await league.leaderboard();
    const then = await (await league.exportBoard({ at })).text();
    const read = async () => {
      const { items, total } = await far.leaderboard({ limit: 100 });
      expect(total).toBeGreaterThan(PUPILS);
      expect(items.map(({ rank }) => rank)).toEqual(
        items.map(({ points }) => 1 + items.filter((row) => row.points > points).length),
      );
      expect(items).toHaveLength(100);
      expect(await far.player(zelda.id)).toMatchObject({ points: 104 });
    };
    const readThePast = async () => expect(await (await far.exportBoard({ at })).text()).toBe(then);
    const gentle = [far, league].map((client) => async () => {
      const { id: playerId } = await client.addPlayer(`Guest ${Math.random()}`);
      const game = await client.placeBid({ kind: 'rock-paper-scissors', playerId, bid: 5 });
      await client.throwHand(game.id, 'rock');
    });

    const report = await during(() => league.rebuild(), read, readThePast, ...gentle);
    expect(report.position).toBeGreaterThan(at);
    await expectSound(league);
  });

  it('is rebuilt twice at once, and audited, under every kind of write', async () => {
    const audit = async () => expect((await far.audit()).problems).toEqual([]);
    const before = await league.get();
    await during(() => Promise.all([league.rebuild(), far.rebuild()]), audit, ...writing());
    expect((await league.get()).head.position).toBeGreaterThan(before.head.position);
    await expectSound(league);
  });

  it('keeps its views, and no half-made ones, when a rebuild fails', async () => {
    const before = await viewsOf(service, league);
    const fail = () => {
      throw new Error('The disk is full.');
    };
    await expect(rebuild(fail)).rejects.toThrow('The disk is full.');
    expect(await viewsOf(service, league)).toEqual(before);
  });

  it('is audited across pages for a row that was edited long after it was made', async () => {
    const { receipt } = await league.correctPoints(zelda.id, { delta: 1, note: 'Prize' });
    await service.sql('UPDATE players SET won = 9, since = 1 WHERE id = $1', [zelda.id]);
    expect((await league.audit()).problems).toMatchObject([
      { code: 'wrong-view', message: expect.stringContaining('since') },
      { code: 'wrong-view', position: receipt.position, message: expect.stringContaining('won') },
    ]);
  });

  it('never holds a name again that was erased during a rebuild', async () => {
    let erasure;
    const erase = () => void (erasure ??= far.erasePlayer(zelda.id));
    const look = async () => {
      const erased = await erasure;
      const named = await service.sql(`SELECT 1 FROM players WHERE id = $1 AND name LIKE 'Zelda%'`, [
        zelda.id,
      ]);
      if (erased) expect(named).toEqual([]);
    };
    await during(() => rebuild(erase), look);
    await erasure;
    expect(await tablesHolding(service, 'Zelda Quartz')).toEqual([]);
    expect((await league.audit()).problems).toEqual([]);
  });
});

it('switches views again and again under a game, and fails no move and no read', async () => {
  const league = await service.newLeague();
  const far = (await service.anotherInstance()).client().league(league.slug);
  const [ada, bob] = [await league.addPlayer('Ada'), await league.addPlayer('Bob')];
  let resignations = 0;
  const playing = [league, far].map((client) => async () => {
    const { id } = await client.placeBid({ kind: 'word-zap', playerId: ada.id, bid: 0, seats: 2 });
    await client.joinGame(id, { playerId: bob.id });
    let game = await client.passTurn(id, { playerId: ada.id });
    // A player may give up only so many games with no stake, so later ones are passed to a tie.
    if (++resignations < LIMITS.secondThoughts / 2) game = await client.resign(id, { playerId: ada.id });
    while (game.status !== 'finished') game = await client.passTurn(id, { playerId: game.toMove[0] });
  });
  const board = [ada, bob].map(({ id, name }) => ({ id, name, rank: 1 }));
  const reading = [undefined, 3].map((at) => async () => {
    expect(await far.leaderboard({ at })).toMatchObject({ total: 2, items: board });
  });
  const rebuilds = async () => {
    for (let round = 0; round < 12; round++) await league.rebuild();
  };
  await during(rebuilds, ...playing, ...reading);
  await expectSound(league);
});

it('rebuilds and audits a league with no players, and goes on from there', async () => {
  const league = await service.newLeague();
  for (let round = 0; round < 2; round++) expect(await league.rebuild()).toEqual({ events: 1, position: 1 });
  expect(await league.audit()).toMatchObject({ ok: true, events: 1, games: 0 });
  expect(await league.addPlayer('Ada')).toMatchObject({ rank: 1, receipt: { position: 2 } });
});
