import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Backups } from '../../src/modules/history/backups/backups.js';
import { Restores } from '../../src/modules/history/backups/restores.js';
import { Database } from '../../src/database/database.js';
import { Outages } from '../../src/event-store/outages.js';
import { Ledger } from '../../src/event-store/ledger.js';
import { openDatabase } from '../../src/store.js';
import { until } from '../faults/waiting.js';
import { fileWith } from '../support/forgery.js';
import { holdHead } from '../support/hold-head.js';
import { ON_SERVER, TestService } from '../support/service.js';
import { addPlayers, allEvents, nextEvent } from '../support/league-steps.js';

const [HOUR, WEEKEND] = [3_600, 48 * 3_600];

const service = new TestService();
beforeAll(() => {
  service.clock.longestDelayMs = 60_000;
  return service.start();
});
afterAll(() => service.remove());

/** Time passes in which nobody serves: the store was last touched that much longer ago. */
async function goAway(seconds) {
  await service.stop();
  service.clock.skip(seconds);
  const database = await openDatabase(service.settings);
  await database.query(`UPDATE uptime SET seen_at = seen_at - interval '${seconds} seconds'`);
  await database.close();
}

async function awayFor(seconds) {
  await goAway(seconds);
  await service.start();
}

/** A game whose player has used a quarter of an hour's turn. */
async function openGame() {
  const { slug } = await service.newLeague({ turnSeconds: HOUR });
  const league = (at = service) => at.client().league(slug);
  const [playerId] = await addPlayers(league(), 'Ada');
  service.seedSource.nextSecrets('453');
  const { id, receipt } = await league().placeBid({ kind: 'code-break', playerId, bid: 10 });
  service.clock.skip(HOUR / 4);
  const minutesLeft = async (at = service) =>
    Math.ceil((Date.parse((await league(at).game(id)).deadline) - service.clock.nowMs()) / 60_000 - 0.5);
  const typesSince = async () => (await allEvents(league())).slice(receipt.position).map(({ type }) => type);
  return { league, id, after: receipt.position, minutesLeft, typesSince };
}

describe('a turn during which the service was away', () => {
  it('keeps the time that it had left, which the log says, and then runs out', async () => {
    const { league, after, minutesLeft } = await openGame();
    await awayFor(WEEKEND);
    expect(await minutesLeft()).toBe(45);
    const { data } = await nextEvent(league(), 'TurnExtended', after);
    expect(Math.round(data.waitedMs / 60_000)).toBe(WEEKEND / 60);
    expect(await minutesLeft()).toBe(45);

    service.clock.skip(46 * 60);
    expect((await nextEvent(league(), 'SeatForfeited', after)).data.reason).toBe('timeout');
    expect((await league().audit()).problems).toEqual([]);
  });

  it('is shown its later deadline at once, and is extended when it needs the time', async () => {
    const { league, id, minutesLeft, typesSince } = await openGame();
    await awayFor(10 * 60);
    await awayFor(20 * 60);
    expect([await minutesLeft(), await typesSince()]).toEqual([45, []]);
    service.clock.skip(44 * 60);
    expect(await league().submitGuess(id, { guess: '012' })).toMatchObject({ status: 'playing' });
    expect([await minutesLeft(), await typesSince()]).toEqual([60, ['TurnExtended', 'GuessSubmitted']]);
  });

  it("still ends with its season, at the season's instant, and not by forfeit", async () => {
    const { league, id, after } = await openGame();
    const endsAt = new Date(service.clock.nowMs() + 2 * HOUR * 1000).toISOString();
    await league().scheduleSeason({ label: 'term', endsAt, then: 'close' });
    await awayFor(WEEKEND);
    expect((await nextEvent(league(), 'SeasonEnded', after)).data.endsAt).toBe(endsAt);
    expect(await league().game(id)).toMatchObject({ status: 'finished', endedBy: 'season' });
    expect((await league().audit()).problems).toEqual([]);
  });

  it('keeps its time through a backup and a restore, with its own outages and not those of the new store', async () => {
    const { league, id, minutesLeft } = await openGame();
    await awayFor(20 * 60);
    let backup = '';
    const write = async (text) => void (backup += text);
    await service.service.app.get(Backups).backUp({ league: league().slug, write });
    const elsewhere = await new TestService({}, service.clock).start();
    try {
      const { app } = elsewhere.service;
      const whileItWasPlayed = { fromMs: service.clock.nowMs() - WEEKEND * 1000, untilMs: Infinity };
      await app.get(Outages).record(app.get(Database), [whileItWasPlayed]);
      service.clock.skip(WEEKEND);
      await app.get(Restores).restore(fileWith(backup));
      await nextEvent(league(elsewhere), 'TurnExtended', 0);
      expect(await minutesLeft(elsewhere)).toBe(45);
      expect(await league(elsewhere).submitGuess(id, { guess: '012' })).toMatchObject({ status: 'playing' });
      expect((await league(elsewhere).audit()).problems).toEqual([]);
    } finally {
      await elsewhere.remove();
    }
  });

  (ON_SERVER ? it : it.skip)('is not extended if another instance was serving', async () => {
    const { league, after, typesSince } = await openGame();
    const other = await new TestService({}, service.clock).start(service.store);
    try {
      await service.stop();
      service.clock.skip(HOUR);
      await service.start();
      await nextEvent(league(), 'SeatForfeited', after);
      expect(await typesSince()).not.toContain('TurnExtended');
    } finally {
      await other.stop();
    }
  });

  it('is dated from the last beat, however late the answer about that is taken up', async () => {
    const { app } = service.service;
    const beganMs = service.clock.nowMs() - HOUR * 1000;
    const outages = await app.get(Database).transaction(async (sql) => {
      await sql.query(`UPDATE uptime SET seen_at = clock_timestamp() - interval '1 hour'`);
      const slowly = {
        query: (text, values) => sql.query(text, values).finally(() => service.clock.skip(10 * 60)),
      };
      const found = await app.get(Outages).read(slowly, 0, Infinity);
      await sql.query('UPDATE uptime SET seen_at = clock_timestamp()');
      return found;
    });
    expect(outages.map(({ fromMs }) => Math.abs(Math.round((fromMs - beganMs) / 60_000)))).toEqual([0]);
  });

  it('runs out on time once a clock that leapt ahead is set right', async () => {
    await awayFor(365 * 24 * HOUR);
    await awayFor(-365 * 24 * HOUR);
    const { league, after, minutesLeft } = await openGame();
    expect(await minutesLeft()).toBe(45);
    service.clock.skip(HOUR);
    expect((await nextEvent(league(), 'SeatForfeited', after)).data.reason).toBe('timeout');
  });
});

describe('a write that was being written when a stall began', () => {
  async function stalled(league, write) {
    const release = await holdHead(service, league);
    const written = write();
    const ledger = service.service.app.get(Ledger);
    const leagueId = ledger['directory']['ids'].get(league.slug)!;
    await until('it to be decided', () => {
      const queue = ledger['busy'].get(leagueId);
      return queue?.depth > 0 && queue.writer['known'] === undefined;
    });
    service.clock.skip(2 * HOUR);
    release();
    return written;
  }

  it('is followed by a whole turn', async () => {
    const { league, id, minutesLeft } = await openGame();
    await stalled(league(), () => league().submitGuess(id, { guess: '012' }));
    expect(await minutesLeft()).toBe(60);
    expect((await league().audit()).problems).toEqual([]);
  });

  it('is answered as usual if it begins no turn', async () => {
    const { league, id } = await openGame();
    expect(await stalled(league(), () => league().resign(id))).toMatchObject({ status: 'finished' });
    expect(await stalled(league(), () => league().addPlayer('Bo'))).toMatchObject({ name: 'Bo' });
  });
});
