import { describe, expect, it } from '@jest/globals';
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
  service.dealer.nextSecrets('012', '453', '807');

  const env = { PLAYLEDGER_URL: service.url, PLAYLEDGER_KEY: key!, ...WITHOUT_SERVER };
  const run = await start(process.execPath, ['examples/code-break-bot.js', '3'], { cwd: ROOT, env }).ended;
  expect(run).toMatchObject({ status: 0, stderr: '' });
  expect(run.stdout).toMatch(/^012: win, 101 points\n.* 453: (win|tie).*\n.* 807: (win|tie).*\n$/);
  expect(await league.player(bot.id)).toMatchObject({ played: 3, lost: 0 });
});
