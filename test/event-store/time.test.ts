import { describe, expect, it } from '@jest/globals';
import { Arrivals } from '../../src/event-store/write/arrivals.js';
import { Ledger } from '../../src/event-store/ledger.js';
import { until } from '../faults/waiting.js';
import { holdHead } from '../support/hold-head.js';
import { ON_SERVER, useService } from '../support/service.js';
import { addPlayers, allEvents, nextEvent, playersTxt } from '../support/league-steps.js';
import { outcome } from '../support/outcomes.js';

const service = useService();
const YEAR = 365 * 86_400;

/** Whether so many writes have reached the instance, and wait in a queue or on their way to one. */
function arrived({ service: { app } }, { slug }, count) {
  const onTheirWay = () => app.get(Arrivals)['onTheirWay'].get(slug)?.size ?? 0;
  return until('the moves to arrive', () => app.get(Ledger).waitingCommands + onTheirWay() >= count);
}

describe('a move that waits in the service until after its deadline', () => {
  async function heldGames(count, instance = service) {
    const league = await service.newLeague({ turnSeconds: 100 });
    const games = [];
    for (const playerId of await addPlayers(league, ...Array.from({ length: count }, (_, n) => `P${n}`))) {
      service.seedSource.nextSecrets('453');
      const { id } = await league.placeBid({ kind: 'code-break', playerId, bid: 10 });
      const { key } = await league.issueKey({ role: 'player', playerId });
      games.push(() => instance.client(key).league(league.slug).submitGuess(id, { guess: '012' }));
    }
    const [idle] = await addPlayers(league, 'Idle');
    return { league, games, idle, release: await holdHead(service, league) };
  }

  it('counts if it came in time, and its next turn is whole', async () => {
    const { league, games, idle, release } = await heldGames(10);
    // The write that meets the lock was dated before it. The moves wait behind that one.
    const ahead = league.placeBid({ kind: 'word-zap', playerId: idle, bid: 0, seats: 2, dictionary: 'none' });
    await arrived(service, league, 1);
    const moves = games.map((guess) => guess());
    await arrived(service, league, 11);
    service.clock.skip(300);
    release();
    await ahead;
    for (const { status, deadline } of await Promise.all(moves)) {
      expect(status).toBe('playing');
      expect(Date.parse(deadline) - service.clock.nowMs()).toBeGreaterThan(50_000);
    }
    expect((await league.events({ type: 'SeatForfeited' })).items).toEqual([]);
    expect((await league.audit()).problems).toEqual([]);
  });

  it('does not count if it came late', async () => {
    const { league, games, release } = await heldGames(1);
    service.clock.skip(300);
    const move = outcome(games[0]());
    await arrived(service, league, 1);
    release();
    expect(await move).toBe('game-over');
    expect((await allEvents(league)).map(({ type }) => type)).not.toContain('TurnExtended');
  });

  (ON_SERVER ? it : it.skip)('counts on another instance, for longer than one wait for a lock', async () => {
    const other = await service.anotherInstance();
    const { league, games, release } = await heldGames(2, other);
    const moves = games.map((guess) => outcome(guess()));
    await arrived(other, league, 2);
    service.clock.skip(300);
    setTimeout(release, 11_000);
    expect(await Promise.all(moves)).toEqual(['accepted', 'accepted']);
    expect((await league.audit()).problems).toEqual([]);
  });
});

it('answers a move rightly from a cache that a rebuild has left behind', async () => {
  const league = await service.newLeague();
  const [playerId] = await addPlayers(league, 'Ada');
  service.seedSource.nextSecrets('453');
  const { id } = await league.placeBid({ kind: 'code-break', playerId, bid: 10 });
  const queue = service.service.app.get(Ledger)['idle'].get(await service.leagueId(league));
  queue.writer['known'].cache.state.recordsOf('players').clear();
  await league.rebuild();
  expect(await league.submitGuess(id, { guess: '012' })).toMatchObject({ turn: 2, seats: [{ name: 'Ada' }] });
});

describe('a league that was written to while the clock was a year ahead', () => {
  it('keeps its deadlines and its board of today, and says that it is ahead', async () => {
    const { slug } = await service.newLeague({ turnSeconds: 100 });
    const league = () => service.client().league(slug);
    service.clock.skip(YEAR);
    const [playerId] = await addPlayers(league(), 'Ada');
    service.clock.skip(-YEAR);

    const game = await league().placeBid({ kind: 'code-break', playerId, bid: 10 });
    for (const { deadline } of [game, await league().game(game.id)]) {
      expect((Date.parse(deadline) - service.clock.nowMs()) / 100_000).toBeCloseTo(1, 0);
    }
    await service.restart();
    const metrics = async () => (await service.request('GET', '/metrics')).text;
    await until('the lead to be found', async () => /^playledger_leagues_ahead 1$/m.test(await metrics()));
    service.clock.skip(101);
    const forfeit = await nextEvent(league(), 'SeatForfeited', game.receipt.position);
    expect(forfeit.data.reason).toBe('timeout');

    const today = new Date(service.clock.nowMs() + 60_000).toISOString().slice(0, 10);
    expect(await (await league().exportBoard({ at: today })).text()).toBe(await playersTxt(league()));
    const { ok, aheadSeconds } = await league().audit();
    expect([ok, Math.round(aheadSeconds / 86_400)]).toEqual([true, 365]);
  });
});
