import { expect, it } from '@jest/globals';
import { ExternalPlayers } from '../../../src/modules/players/index.js';
import { type TestService, useService } from '../../support/service.js';

const service = useService();

/** Adds the player, or else awards them a point. */
function arrive(on: TestService, { slug }, playerId: string, name?: string) {
  const context = { league: slug, actor: 'admin', caller: { role: 'admin', actor: 'admin' } } as const;
  return on.service.app
    .get(ExternalPlayers)
    .submit(context, { playerId, name }, ({ playerId, nameDigest }) => ({
      context,
      command: nameDigest
        ? { type: 'AddPlayer', playerId, nameDigest }
        : { type: 'GiveAward', playerId, points: 1 },
    }));
}

it('twenty first commands of one external id at once, on two instances, add one player', async () => {
  const [league, far] = [await service.newLeague(), await service.anotherInstance()];
  await Promise.all(
    Array.from({ length: 20 }, (_, n) => arrive(n % 2 ? service : far, league, 'ext:u1', 'Alex')),
  );
  expect((await league.players()).items).toMatchObject([{ name: 'Alex', externalId: 'u1', points: 119 }]);
  await expect(arrive(service, league, 'ext:u2')).rejects.toMatchObject({ code: 'player-not-found' });
});

it('namesakes who come at once are numbered in order', async () => {
  const [league, far] = [await service.newLeague(), await service.anotherInstance()];
  await Promise.all([1, 2, 3, 4].map((n) => arrive(n % 2 ? service : far, league, `ext:u${n}`, 'Alex')));
  expect((await league.players()).items.map(({ name }) => name)).toEqual([
    'Alex',
    'Alex (2)',
    'Alex (3)',
    'Alex (4)',
  ]);
  await league.removePlayer('ext:u1');
  await arrive(far, league, 'ext:u1', 'Sam');
  expect(await league.player('ext:u1')).toMatchObject({ name: 'Sam' });
  expect((await league.audit()).problems).toEqual([]);
});
