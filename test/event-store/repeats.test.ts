import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { CommandBus } from '@nestjs/cqrs';
import { Database } from '../../src/database/database.js';
import { Resign } from '../../src/modules/games/commands/resign.js';
import { Ledger } from '../../src/event-store/ledger.js';
import { LIMITS } from '../../src/domain/limits.js';
import { holdHead } from '../support/hold-head.js';
import { useService } from '../support/service.js';
import { until } from '../faults/waiting.js';
import { addPlayers } from '../support/league-steps.js';

const service = useService();
afterEach(() => void jest.restoreAllMocks());

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const isReplay = ({ headers }) => headers.get('idempotent-replayed') === 'true';

async function seated(role = 'player') {
  const league = await service.newLeague();
  const [playerId, otherId] = await addPlayers(league, 'Ada', 'Bo');
  const { id: keyId, key } = await league.issueKey(role === 'player' ? { role, playerId } : { role });
  const bid = (once, more = {}, as = key) =>
    service.request('POST', `/v1/leagues/${league.slug}/games`, {
      key: as,
      json: { kind: 'code-break', playerId, bid: 1, ...more },
      headers: { 'idempotency-key': once },
    });
  return { league, playerId, otherId, keyId, bid };
}

/** A batch that misses the guard runs again in a transaction, and nothing else here takes one. */
const watchReruns = () => jest.spyOn(service.service.app.get(Database).forWrites, 'transaction');

describe.each(['player', 'organiser'])("after a first repeat by a %s's key", (role) => {
  it('no batch runs again, whichever of its stored keys it sends', async () => {
    const { league, bid } = await seated(role);
    const first = await Promise.all(times(8, (n) => bid(`key ${n}`)));
    const reruns = watchReruns();
    await bid('key 0');
    expect(reruns).toHaveBeenCalledTimes(1);

    const [again, reused] = await Promise.all([
      Promise.all(times(8, (n) => bid(`key ${n}`))),
      bid('key 3', { bid: 2 }),
      league.addPlayer('Cy'),
    ]);
    expect(again.map((answer) => [answer.text, isReplay(answer)])).toEqual(
      first.map(({ text }) => [text, true]),
    );
    expect(reused.body.code).toBe('idempotency-key-reused');
    expect(reruns).toHaveBeenCalledTimes(1);
  });

  it('copies of a new request act once, and no batch runs again', async () => {
    const { league, bid } = await seated(role);
    await bid('old');
    await bid('old');
    const reruns = watchReruns();
    const copies = await Promise.all(times(8, () => bid('new')));
    expect(copies.filter(isReplay)).toHaveLength(7);
    expect(new Set(copies.map(({ text }) => text)).size).toBe(1);
    expect(reruns).not.toHaveBeenCalled();
    expect((await league.games()).items).toHaveLength(2);
  });
});

it('runs one batch again, and no more, for a key that is only ever reused with another request', async () => {
  const { bid } = await seated();
  await bid('once');
  const reruns = watchReruns();
  for (const points of [2, 3, 4])
    expect((await bid('once', { bid: points })).body.code).toBe('idempotency-key-reused');
  expect(reruns).toHaveBeenCalledTimes(1);
});

it('refuses a known repeater as soon as its key is revoked, through any instance', async () => {
  const { league, keyId, bid } = await seated();
  await bid('once');
  expect(isReplay(await bid('once'))).toBe(true);
  await (await service.anotherInstance()).client().league(league.slug).revokeKey(keyId);
  expect((await bid('once')).body.code).toBe('unauthenticated');
});

it('lets a player have 100 commands waiting, then answers 429 to that player alone', async () => {
  const { league, playerId, otherId, keyId, bid } = await seated();
  const { key: otherKey } = await league.issueKey({ role: 'player', playerId: otherId });
  const { id: gameId } = (await bid('first')).body;
  await bid('first', { playerId: otherId }, otherKey);
  const { app } = service.service;

  const release = await holdHead(service, league);
  const actor = `key:${keyId}` as const;
  const envelope = {
    league: league.slug,
    actor,
    playerId,
    caller: { role: 'player', actor, playerId },
  } as const;
  const waiting = Promise.allSettled(
    times(LIMITS.waitingCommandsPerPlayer, () =>
      app.get(CommandBus).execute(new Resign({ ...envelope }, { gameId, playerId })),
    ),
  );
  const others = bid('second', { playerId: otherId }, otherKey);
  const refusal = await until('all to wait', () => app.get(Ledger).waitingCommands === 101)
    .then(() => bid('second'))
    .finally(release);

  expect(refusal.body).toMatchObject({ status: 429, detail: expect.stringContaining('100 commands') });
  expect(refusal.headers.get('retry-after')).toBe('1');
  expect((await others).status).toBe(201);
  expect((await waiting).filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect((await bid('second')).status).toBe(201);
});
