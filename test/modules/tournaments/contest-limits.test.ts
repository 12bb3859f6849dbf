import { expect, it } from '@jest/globals';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { eventually } from '../../support/browser.js';
import { useService } from '../../support/service.js';

const service = useService({ PLAYLEDGER_LOG_LEVEL: 'silent' });

it('keeps count of cancelled lobbies across a restart', async () => {
  const league = await service.newLeague({ startingPoints: 0, gamesPerDay: 1 });
  const { key } = await league.issueKey({ role: 'player', playerId: (await league.addPlayer('Ada')).id });
  const open = () => service.client(key).league(league.slug).placeBid({ kind: DUEL, bid: 0 });
  const { nowMs } = service.clock;
  const stoppedMs = service.clock.nowMs();
  service.clock.nowMs = () => stoppedMs;
  try {
    for (let times = 0; times < 100; times++)
      await service
        .client(key)
        .league(league.slug)
        .resign((await open()).id);
    await service.restart();
    await expect(open()).rejects.toMatchObject({ code: 'limit-exceeded' });
  } finally {
    service.clock.nowMs = nowMs;
  }
  expect((await service.client().league(league.slug).audit()).problems).toEqual([]);
});

it('starts a tournament on time, and ends a code, after a clock that ran ahead is set right', async () => {
  const league = await service.newLeague();
  const playerIds = [(await league.addPlayer('Ada')).id, (await league.addPlayer('Bo')).id];
  service.clock.skip(365 * 86_400);
  const startsAt = new Date(service.clock.nowMs() + 3 * 3_600_000).toISOString();
  await league.tournaments.create({ label: 'cup', kind: DUEL, format: 'swiss', playerIds, startsAt });
  await league.invite();
  service.clock.skip(-365 * 86_400);
  await league.addPlayer('Cy');
  expect((await league.tournaments.get('cup')).status).toBe('open');

  service.clock.skip(3 * 3_600);
  await eventually(async () => expect((await league.games({ status: 'playing' })).items).toHaveLength(1));
  expect((await league.invitations()).items).toEqual([]);
  expect((await league.audit()).problems).toEqual([]);
});
