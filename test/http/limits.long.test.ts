import { describe, expect, it, jest } from '@jest/globals';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Ledger } from '../../src/event-store/ledger.js';
import { AddPlayer } from '../../src/modules/players/commands/add-player.js';
import { until } from '../faults/waiting.js';
import { ADMIN_KEY, useService } from '../support/service.js';
import { holdHead } from '../support/hold-head.js';

const service = useService();

async function leagueWithAda(startingPoints = 10 ** 13) {
  const league = await service.newLeague({ startingPoints });
  const { id: playerId } = await league.addPlayer('Ada');
  const send = (method, path, json?, more?) =>
    service.request(method, `/v1/leagues/${league.slug}${path}`, { json, ...more });
  return { league, playerId, send };
}

const x = (count) => 'x'.repeat(count);
const bid = ({ send, playerId }, terms = {}) =>
  send('POST', '/games', { kind: 'code-break', playerId, bid: 1, ...terms });
const correct = ({ send, playerId }, delta, note = 'A prize') =>
  send('POST', `/players/${playerId}/corrections`, { delta, note });
const upload = ({ send }, body) => send('POST', '/imports', undefined, { body });

/** What is limited, the limit, the refusal past it, the words that name it, and a request of any size. */
const LIMITS = [
  ['a name', 100, 400, '100', ({ send }, n) => send('POST', '/players', { name: '🎲'.repeat(n) })],
  ['a note', 1_000, 400, /1,?000/, (at, n) => correct(at, 1, x(n))],
  ['a slug', 64, 400, '64', (_, n) => service.request('POST', '/v1/leagues', { json: { slug: x(n) } })],
  ["a snapshot's label", 64, 400, '64', ({ send }, n) => send('POST', '/snapshots', { label: x(n) })],
  ['a turn', 2_592_000, 400, /2,?592,?000/, ({ send }, n) => send('PATCH', '', { turnSeconds: n })],
  [
    'an idempotency key',
    200,
    400,
    '200',
    ({ send }, n) => send('POST', '/players', { name: 'Bo' }, { headers: { 'idempotency-key': x(n) } }),
  ],
  ['a bid', 10 ** 12, 400, /1(,?000){4}/, (at, n) => bid(at, { bid: n })],
  ['corrected points', 10 ** 15, 422, '10^15', (at, n) => correct(at, n - 10 ** 13)],
  ['imported points', 10 ** 15, 422, /10\^15|1(,000){5}/, (at, n) => upload(at, `Bo\n0 0 0 0 ${n}\n`)],
  ['seats', 32, 400, '32', (at, n) => bid(at, { kind: 'word-zap', seats: n })],
  [
    'a JSON body',
    65_536,
    413,
    '64 KiB',
    ({ send }, n) => send('POST', '/players', undefined, { body: '{"name": "Bo"}'.padEnd(n) }),
  ],
  ['a page', 1_000, 400, /1,?000/, ({ send }, n) => send('GET', `/leaderboard?limit=${n}`)],
] as const;

async function expectRefusal({ league }, request, status, words) {
  const before = await league.get();
  const refusal = await request();
  expect(refusal.status).toBe(status);
  expect(refusal.text).toMatch(words);
  expect(await league.get()).toEqual(before);
}

describe('a limit is named, and nothing is stored past it', () => {
  it.each(LIMITS)('%s: %d', async (_, limit, status, words, request) => {
    const at = await leagueWithAda();
    await expectRefusal(at, () => request(at, limit + 1), status, words);
    expect((await request(at, limit)).status).toBeLessThan(300);
  });

  it('the least turn, seats and points', async () => {
    const at = await leagueWithAda(5);
    await expectRefusal(at, () => at.send('PATCH', '', { turnSeconds: 0 }), 400, 'from 1 to');
    await expectRefusal(at, () => bid(at, { kind: 'word-zap', seats: 1 }), 400, 'from 2 to 32');
    await expectRefusal(at, () => correct(at, -6), 409, 'has 5 available');
    expect((await correct(at, -5)).body.points).toBe(0);
  });

  it('no bid from a player above 10^15 points', async () => {
    const at = await leagueWithAda(10 ** 15);
    service.seedSource.nextSecrets('123');
    await at.league.submitGuess((await bid(at)).body.id, { guess: '123' });
    await expectRefusal(at, () => bid(at), 422, '10^15');
  });

  it("a player's open games: 20", async () => {
    const at = await leagueWithAda();
    const bids = await Promise.all(Array.from({ length: 20 }, () => bid(at)));
    await expectRefusal(at, () => bid(at), 422, '20 open games');
    await at.league.resign(bids[0].body.id);
    expect((await bid(at)).status).toBe(201);
  });

  it("a player's keys: 100", async () => {
    const at = await leagueWithAda();
    const key = { role: 'player', playerId: at.playerId } as const;
    await Promise.all(Array.from({ length: 100 }, () => at.league.issueKey(key)));
    await expectRefusal(at, () => at.send('POST', '/keys', key), 422, '100 keys');
  });

  it('an import: 16 MiB and 200,000 players', async () => {
    const at = await leagueWithAda();
    const players = Array.from({ length: 200_001 }, (_, n) => `P${n}\n0 0 0 0 1\n`).join('');
    await expectRefusal(at, () => upload(at, x(2 ** 24 + 1)), 413, '16 MiB');
    await expectRefusal(at, () => upload(at, players), 422, '200,000');
  });

  it('commands waiting in a league: 10,000, then 503 with Retry-After', async () => {
    const at = await leagueWithAda();
    const { key } = await at.league.issueKey({ role: 'organiser' });
    const place = () =>
      at.send('POST', '/games', { kind: 'code-break', playerId: at.playerId, bid: 1 }, { key });
    await place();
    const [ledger, commands] = [service.service.app.get(Ledger), service.service.app.get(CommandBus)];

    const release = await holdHead(service, at.league);
    const stuck = place();
    await until('a command to be stuck', () => ledger.waitingCommands === 1);
    await new Promise(setImmediate);
    // Not by HTTP: many systems allow a process fewer connections than this.
    const origin = { league: at.league.slug, actor: 'admin' } as const;
    const waiting = Array.from({ length: 10_000 }, (_, n) =>
      commands.execute(new AddPlayer(origin, { name: `P${n}` })),
    );
    const refusal = await place().finally(release);

    expect(refusal.body).toMatchObject({ status: 503, detail: expect.stringContaining('10,000 commands') });
    expect(refusal.headers.get('retry-after')).toBe('1');
    await Promise.all([stuck, ...waiting]);
    expect((await at.league.get()).players).toBe(10_001);
    expect((await at.league.games()).items).toHaveLength(2);
    expect((await place()).status).toBe(201);
  });
});

describe('what is scarce is shared out', () => {
  const open = async (path, key, signal) =>
    fetch(`${service.url}/v1/leagues/${path}`, { headers: { authorization: `Bearer ${key}` }, signal });

  it("a player's live streams: 100, whichever of their keys they use", async () => {
    const { league, playerId } = await leagueWithAda();
    const { id: other } = await league.addPlayer('Bo');
    const [first, second, others] = await Promise.all(
      [playerId, playerId, other].map((id) => league.issueKey({ role: 'player', playerId: id })),
    );
    const closing = new AbortController();
    const stream = ({ key }) => open(`${league.slug}/events/stream`, key, closing.signal);
    const held = await Promise.all(Array.from({ length: 100 }, () => stream(first)));
    expect(new Set(held.map(({ status }) => status))).toEqual(new Set([200]));
    expect(await (await stream(second)).json()).toMatchObject({
      status: 503,
      detail: expect.stringContaining('100'),
    });
    expect((await stream(others)).status).toBe(200);
    closing.abort();
  });

  it('equal reads of different callers each show what their own caller may see', async () => {
    const at = await leagueWithAda();
    const { id } = (await bid(at, { debug: true })).body;
    const player = await service.as(at.league, 'player', at.playerId);
    const alone = [await at.league.game(id), await player.game(id)];
    expect(alone[0]).not.toEqual(alone[1]);
    expect(await Promise.all([at.league.game(id), player.game(id)])).toEqual(alone);
  });

  it('a board that is read without a pause shows every write that has been answered', async () => {
    const at = await leagueWithAda(0);
    let isDone = false;
    const readers = Array.from({ length: 8 }, async () => {
      while (!isDone) await at.league.leaderboard();
    });
    for (let points = 1; points <= 20; points++) {
      await correct(at, 1);
      expect((await at.league.leaderboard()).items[0]?.points).toBe(points);
    }
    isDone = true;
    await Promise.all(readers);
  });

  it('an audit ends when its caller hangs up', async () => {
    const at = await leagueWithAda();
    await upload(at, Array.from({ length: 4_000 }, (_, n) => `P${n}\n`).join(''));
    const execute = jest.spyOn(service.service.app.get(QueryBus), 'execute');
    const leaving = new AbortController();
    const response = await fetch(`${service.url}/v1/leagues/${at.league.slug}/audits`, {
      method: 'POST',
      headers: { authorization: `Bearer ${ADMIN_KEY}`, accept: 'application/x-ndjson' },
      signal: leaving.signal,
    });
    expect(response.status).toBe(200);
    leaving.abort();
    await expect(execute.mock.results[0]?.value).rejects.toThrow('hung up');
    execute.mockRestore();
    expect((await at.league.audit()).ok).toBe(true);
  });
});
