import { describe, expect, it } from '@jest/globals';
import { Playledger } from '../../../src/client/index.js';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { playledger } from '../../support/cli.js';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { ADMIN_KEY, useService } from '../../support/service.js';

const service = useService();
const refused = (code) => expect.objectContaining({ code });
const join = (code, name) => service.client(null).join({ code, name });

it('makes a code that lasts two hours, unless expiresAt says otherwise', async () => {
  const league = await service.newLeague();
  const inADay = new Date(service.clock.nowMs() + 86_400_000).toISOString();
  const usual = await league.invite();
  const [{ at }] = (await league.events({ type: 'InvitationIssued' })).items;
  const [longer, forGood] = [
    await league.invite({ expiresAt: inADay }),
    await league.invite({ expiresAt: null }),
  ];
  expect(Date.parse(usual.expiresAt!) - Date.parse(at)).toBe(7_200_000);
  expect([longer.expiresAt, forGood.expiresAt]).toEqual([inADay, undefined]);

  service.clock.skip(7_200);
  await expect(join(usual.code, 'Ada')).rejects.toEqual(refused('invitation-not-found'));
  await join(longer.code, 'Ada');
  service.clock.skip(365 * 86_400);
  await join(forGood.code, 'Bo');
  expect((await league.invitations()).items.map(({ id }) => id)).toEqual([forGood.id]);
  expect((await league.audit()).problems).toEqual([]);
});

it('gives the command line the same two hours, and a word for none', async () => {
  const league = await service.newLeague();
  const invite = ['invite', '--url', service.url, '--key', ADMIN_KEY, '--league', league.slug];
  await playledger(invite);
  expect((await playledger([...invite, '--expires-at', 'never'])).stderr).toContain('until it is revoked');
  const { items } = await league.events({ type: 'InvitationIssued' });
  const lifetimes = items.map(
    ({ at, data }) => data.expiresAt && Date.parse(data.expiresAt) - Date.parse(at),
  );
  expect(lifetimes.sort()).toEqual([7_200_000, undefined]);
});

describe('a closed league', () => {
  const cup = { label: 'cup', kind: DUEL, format: 'swiss' } as const;

  it('admits nobody and takes no tournament entries, until it is reopened', async () => {
    const league = await service.newLeague();
    const { code } = await league.invite();
    const { id } = await league.addPlayer('Ada');
    const [ada, scorer] = [await service.as(league, 'player', id), await service.as(league, 'scorer')];
    await league.tournaments.create(cup);
    const acts = [
      () => join(code, 'Bo'),
      () => scorer.addPlayer('Cy'),
      () => ada.tournaments.enter('cup'),
      () => league.tournaments.create({ ...cup, label: 'plate', playerIds: [id] }),
    ];
    await league.configure({ closed: true });
    for (const act of acts) await expect(act()).rejects.toEqual(refused('league-closed'));
    await league.configure({ closed: false });
    for (const act of acts) await act();
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('verifies with the joins and entries of earlier releases, and not with new ones', async () => {
    const league = await service.newLeague();
    const { player } = await join((await league.invite()).code, 'Ada');
    await league.tournaments.create({ ...cup, playerIds: [player.id] });
    await league.tournaments.create({ ...cup, label: 'plate' });
    await (await service.as(league, 'player', player.id)).tournaments.enter('plate');
    const closedAllAlong = (versions) =>
      problemsAfter(league, (events) => {
        events[0].data.closed = true;
        for (const event of events) event.version = versions[event.type] ?? event.version;
      });
    expect(await closedAllAlong({ PlayerAdded: 2, TournamentCreated: 1, TournamentEntered: 1 })).toEqual([]);
    expect(await closedAllAlong({})).toEqual(Array(3).fill(expect.stringContaining('closed')));
  });
});

it('takes a right code from an address that has sent 200 wrong ones, and says truly how long the limit lasts', async () => {
  const league = await service.newLeague();
  const { code } = await league.invite();
  // The instance has never seen this code come from this address.
  await service.restart();
  const wrong = (guess = 0) =>
    service.request('POST', '/v1/joins', { key: null, json: { code: `WRONG${guess}`, name: 'Eve' } });
  const { nowMs } = service.clock;
  let stoppedMs = service.clock.nowMs();
  service.clock.nowMs = () => stoppedMs;
  try {
    for (let guess = 1; guess <= 200; guess++) expect((await wrong(guess)).status).toBe(404);
    stoppedMs += 100_000;
    const limited = await wrong();
    expect([limited.status, limited.headers.get('retry-after')]).toEqual([429, '500']);
    expect((await join(code, 'Ada')).player.name).toBe('Ada');
    // A client that repeats requests reports this one at once.
    await expect(
      new Playledger({ url: service.url }).join({ code: 'TYPO', name: 'Bo' }),
    ).rejects.toMatchObject({
      code: 'rate-limited',
      retryAfterSeconds: 500,
    });
    stoppedMs += 499_000;
    expect((await wrong()).headers.get('retry-after')).toBe('1');
    stoppedMs += 1_000;
    expect((await wrong()).status).toBe(404);
  } finally {
    service.clock.nowMs = nowMs;
  }
});
