import { describe, expect, it, jest } from '@jest/globals';
import { everyItem, type LeagueClient, Playledger, randomHex } from '../../src/client/index.js';
import { ROOT, start, WITHOUT_SERVER } from '../support/cli.js';
import { ADMIN_KEY, useService } from '../support/service.js';
import { type Mishap, startProxy } from './flaky-proxy.js';

const service = useService();

async function behindProxy(league: LeagueClient, mishaps: Mishap[], options = {}) {
  const proxy = await startProxy(service.url, () => mishaps.shift());
  return { proxy, flaky: new Playledger({ url: proxy.url, key: ADMIN_KEY, ...options }).league(league.slug) };
}

describe('a write', () => {
  it('acts once, whatever happens to its tries', async () => {
    const league = await service.newLeague();
    const ada = await league.addPlayer('Ada');
    const mishaps: Mishap[] = ['lose-request', 'lose-answer', 'busy', 'break-off'];
    const { flaky } = await behindProxy(league, mishaps);

    const corrected = await flaky.correctPoints(ada.id, { delta: 5, note: 'Prize' });
    expect(mishaps).toEqual([]);
    expect(corrected).toMatchObject({ points: 105, receipt: (await league.get()).head });
    expect(await league.player(ada.id)).toMatchObject({ points: 105 });
  });

  it('opens one Word Zap game, with one nonce, when its answer is lost', async () => {
    const league = await service.newLeague();
    const { id: playerId } = await league.addPlayer('Ada');
    const { flaky } = await behindProxy(league, ['lose-answer']);
    await flaky.placeBid({ kind: 'word-zap', playerId, bid: 0, seats: 2, dictionary: 'none' });
    const { items } = await league.events({ type: 'BidPlaced' });
    expect(items).toMatchObject([{ data: { nonce: expect.stringMatching(/^[0-9a-f]{32}$/) } }]);
  });

  it("is repeated safely under the caller's own key", async () => {
    const league = await service.newLeague();
    const options = { idempotencyKey: randomHex() };
    const { flaky } = await behindProxy(league, ['lose-answer'], { retries: 0 });
    await expect(flaky.addPlayer('Ada', options)).rejects.toMatchObject({ code: 'unreachable', status: 0 });
    expect(await flaky.addPlayer('Ada', options)).toMatchObject({ name: 'Ada' });
    expect(await league.get()).toMatchObject({ players: 1 });
  });

  it('is repeated more often once the service has answered, if firstRetries is lower', async () => {
    const league = await service.newLeague();
    const mishaps: Mishap[] = ['lose-request'];
    const { flaky } = await behindProxy(league, mishaps, { firstRetries: 0 });
    await expect(flaky.addPlayer('Ada')).rejects.toMatchObject({ code: 'unreachable' });
    await flaky.get();
    mishaps.push('lose-request');
    expect(await flaky.addPlayer('Ada')).toMatchObject({ name: 'Ada' });
  });

  it('is repeated for longer than an orderly restart takes', async () => {
    const waitsMs: number[] = [];
    const proxy = await startProxy(service.url, () => 'lose-request');
    const { setTimeout: realTimeout } = globalThis;
    const timers = jest.spyOn(globalThis, 'setTimeout').mockImplementation((wake, ms) => {
      if (ms > 5_000) return realTimeout(wake, ms);
      waitsMs.push(ms);
      return realTimeout(wake);
    });
    const adding = new Playledger({ url: proxy.url }).league().addPlayer('Ada');
    await expect(adding.finally(() => timers.mockRestore())).rejects.toMatchObject({ code: 'unreachable' });
    expect(waitsMs.reduce((sum, ms) => sum + ms)).toBeGreaterThan(18_000);
  });

  it('says what is wrong with a key that no header can carry', async () => {
    const league = await service.newLeague();
    for (const idempotencyKey of ['prize-李', 'two\nlines']) {
      await expect(league.addPlayer('Ada', { idempotencyKey })).rejects.toMatchObject({
        code: 'invalid-request',
        errors: [{ field: 'idempotencyKey', message: expect.stringContaining('encodeURIComponent') }],
      });
    }
    await expect(service.client('pl_main_…').me()).rejects.toMatchObject({ code: 'unauthenticated' });
    expect(await league.addPlayer('Zoë', { idempotencyKey: 'Zoë' })).toMatchObject({ name: 'Zoë' });
  });

  it('takes the value of its main field, or a whole body', async () => {
    const league = await service.newLeague();
    const [ada, bo] = [await league.addPlayer({ name: 'Al' }), await league.addPlayer('Bo')];
    expect(await league.renamePlayer(ada.id, { name: 'Ada' })).toMatchObject({ name: 'Ada' });
    expect(await service.client().createLeague('short')).toMatchObject({ slug: 'short' });
    expect(await league.issueKey('auditor')).toMatchObject({ role: 'auditor' });
    expect(await league.takeSnapshot('week-1')).toMatchObject({ label: 'week-1' });
    const open = async (kind, more = {}) =>
      (await league.placeBid({ kind, playerId: ada.id, bid: 1, ...more })).id;

    const [code, hands] = [await open('code-break'), await open('rock-paper-scissors')];
    expect(await league.submitGuess(code, '012')).toMatchObject({ moves: [{ guess: '012' }] });
    expect(await league.throwHand(hands, { hand: 'rock', turn: 1 })).toMatchObject({
      moves: [{ hand: 'rock' }],
    });

    const zap = await open('word-zap', { bid: 0, seats: 2, dictionary: 'none' });
    const { turnOf, seats } = await league.joinGame(zap, bo.id);
    await league.passTurn(zap, turnOf);
    const next = seats.find(({ playerId }) => playerId !== turnOf);
    const player = await service.as(league, 'player', next.playerId);
    const word = next.letters.slice(0, 2);
    expect((await player.playWord(zap, word)).moves.at(-1)).toMatchObject({ word });
    await league.resign(zap, bo.id);
    expect(await league.voidGame(zap, { note: 'A trial' })).toMatchObject({ status: 'voided' });
  });

  it('is not repeated after a refusal', async () => {
    const league = await service.newLeague();
    let tries = 0;
    const proxy = await startProxy(service.url, () => void tries++);
    const adding = new Playledger({ url: proxy.url, key: ADMIN_KEY }).league(league.slug).addPlayer(' ');
    await expect(adding).rejects.toMatchObject({
      code: 'invalid-request',
      status: 400,
      errors: [{ field: 'name' }],
    });
    expect(tries).toBe(1);
  });

  it('fails when redirected, rather than turn into a read', async () => {
    const { flaky } = await behindProxy(await service.newLeague({ public: true }), ['redirect']);
    await expect(flaky.addPlayer('Ada')).rejects.toMatchObject({ status: 301 });
  });

  it('stops when aborted', async () => {
    const stop = new AbortController();
    const proxy = await startProxy(service.url, () => (stop.abort(new Error('Enough')), 'busy'));
    const adding = new Playledger({ url: proxy.url }).league().addPlayer('Ada', { signal: stop.signal });
    await expect(adding).rejects.toThrow('Enough');
  });
});

it('everyItem walks every page', async () => {
  const league = await service.newLeague();
  for (const name of ['Al', 'Bo', 'Cy']) await league.addPlayer(name);
  const names = [];
  for await (const { name } of everyItem((paging) => league.leaderboard({ ...paging, limit: 2 })))
    names.push(name);
  expect(names).toEqual(['Al', 'Bo', 'Cy']);
});

describe('follow', () => {
  it('resumes after a cut, with no gap and no repeat', async () => {
    const league = await service.newLeague();
    await league.addPlayer('Al');
    const { proxy, flaky } = await behindProxy(league, []);
    const connections: boolean[] = [];
    const positions = [];
    for await (const { position } of flaky.follow({ after: 1, onConnection: (up) => connections.push(up) })) {
      positions.push(position);
      if (position === 5) break;
      if (position === 3) proxy.cutConnections();
      await league.addPlayer(`Player ${position}`);
    }
    expect(positions).toEqual([2, 3, 4, 5]);
    expect(connections).toEqual([true, false, true]);
  });

  it('tells of an outage once, however many tries it takes', async () => {
    const mishaps: Mishap[] = [];
    const league = await service.newLeague();
    const { proxy, flaky } = await behindProxy(league, mishaps, { retries: 0 });
    const connections: boolean[] = [];
    for await (const { position } of flaky.follow({ after: 0, onConnection: (up) => connections.push(up) })) {
      if (position === 2) break;
      mishaps.push('lose-request', 'busy', 'lose-request');
      proxy.cutConnections();
      await league.addPlayer('Al');
    }
    expect([mishaps, connections]).toEqual([[], [true, false, true]]);
  });

  it('ends when aborted, and throws once its key is revoked', async () => {
    const league = await service.newLeague();
    const { id, key, receipt } = await league.issueKey({ role: 'auditor' });
    const auditor = service.client(key).league(league.slug);

    const stop = new AbortController();
    const aborted = auditor.follow({
      after: receipt.position,
      signal: stop.signal,
      onConnection: () => stop.abort(),
    });
    expect(await aborted.next()).toMatchObject({ done: true });

    async function followToTheEnd() {
      for await (const { type } of auditor.follow({ after: 0 }))
        if (type === 'KeyIssued') await league.revokeKey(id);
    }
    await expect(followToTheEnd()).rejects.toMatchObject({ code: 'unauthenticated' });
  });
});

it('the example bot breaks codes through playledger/client, which loads none of the server', async () => {
  const league = await service.newLeague();
  const bot = await league.addPlayer('Bot');
  const { key } = await league.issueKey({ role: 'player', playerId: bot.id });
  service.seedSource.nextSecrets('012', '453', '807');

  const env = { PLAYLEDGER_URL: service.url, PLAYLEDGER_KEY: key!, ...WITHOUT_SERVER };
  const run = await start(process.execPath, ['examples/code-break-bot.js', '3'], { cwd: ROOT, env }).ended;
  expect(run).toMatchObject({ status: 0, stderr: '' });
  expect(run.stdout).toMatch(/^012: win, 101 points\n.* 453: (win|tie).*\n.* 807: (win|tie).*\n$/);
  expect(await league.player(bot.id)).toMatchObject({ played: 3, lost: 0 });
});
