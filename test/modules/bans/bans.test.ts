import { expect, it } from '@jest/globals';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { useService } from '../../support/service.js';

const service = useService();

const bans = (league, id: string) => `/v1/leagues/${league.slug}/players/${id}/bans`;
const ban = async (league, id: string) =>
  expect((await service.request('POST', bans(league, id), { json: { note: 'Cheated' } })).status).toBe(201);
const lift = async (league, id: string) =>
  expect((await service.request('DELETE', bans(league, id))).status).toBe(200);
const board = async (league, at?) =>
  (await league.leaderboard({ at })).items.map(({ name, rank }) => `${rank} ${name}`);

async function leagueOfThree() {
  const league = await service.newLeague();
  const ids: string[] = [];
  for (const [name, points] of Object.entries({ Ada: 30, Bo: 20, Cy: 10 })) {
    const { id } = await league.addPlayer({ name, externalId: name.toLowerCase() });
    await league.award(id, { ref: name, points });
    ids.push(id);
  }
  return { league, ada: ids[0], bo: ids[1] };
}

async function endSeason(league, label: string) {
  const endsAt = new Date(service.clock.nowMs() + 60_000).toISOString();
  await league.scheduleSeason({ label, endsAt, then: 'reset' });
  service.clock.skip(61);
  await league.configure({ title: label });
}

it('takes a player off the live board and later snapshots, and leaves the past alone', async () => {
  const { league, ada, bo } = await leagueOfThree();
  await league.takeSnapshot({ label: 'before' });
  await league.placeBid({ kind: 'code-break', playerId: ada, bid: 5 });
  await ban(league, ada);
  expect(await league.takeSnapshot({ label: 'during' })).toMatchObject({ players: 2, openGames: 0 });
  expect(await board(league)).toEqual(['1 Bo', '2 Cy']);
  expect(await league.player(bo)).toMatchObject({ rank: 1 });
  expect(await league.player(ada)).toMatchObject({ banned: true, points: 125 });
  expect((await league.statement(ada)).items.at(-1)).toMatchObject({ delta: -5, forfeitedBy: 'banned' });
  await lift(league, ada);
  expect(await board(league)).toEqual(['1 Ada', '2 Bo', '3 Cy']);
  expect(await board(league, 'snapshot:before')).toEqual(['1 Ada', '2 Bo', '3 Cy']);
  expect(await board(league, 'snapshot:during')).toEqual(['1 Bo', '2 Cy']);
  expect(await problemsOfAudits(league)).toEqual([]);
});

it("passes a past season's win to the next, back when the ban is lifted, and for good on an erasure", async () => {
  const { league, ada } = await leagueOfThree();
  await endSeason(league, 'spring');
  const winners = async () => (await league.seasons()).items[0].winners.map(({ name }) => name);
  expect(await winners()).toEqual(['Ada']);
  await ban(league, ada);
  expect(await winners()).toEqual(['Bo']);
  await lift(league, ada);
  expect(await winners()).toEqual(['Ada']);
  await ban(league, ada);
  await league.erasePlayer(ada);
  expect(await winners()).toEqual(['Bo']);
  expect(await problemsOfAudits(league)).toEqual([]);
});

it('gives a player the reset that they missed, when their ban is lifted', async () => {
  const { league, ada } = await leagueOfThree();
  await ban(league, ada);
  await endSeason(league, 'spring');
  expect(await board(league, 'snapshot:spring')).toEqual(['1 Bo', '2 Cy']);
  await lift(league, ada);
  expect(await board(league)).toEqual(['1 Bo', '1 Cy', '1 Ada']);
  expect(await problemsOfAudits(league)).toEqual([]);
  const spare = (events) => events.splice(-2, 1);
  expect(await problemsAfter(league, spare)).toEqual(['The rules give PlayerReset here, not BanLifted.']);
});

it('withdraws them from a tournament that has not started', async () => {
  const { league, ada, bo } = await leagueOfThree();
  await league.tournaments.create({ label: 'cup', kind: 'word-zap', format: 'swiss', playerIds: [ada, bo] });
  await ban(league, ada);
  await lift(league, ada);
  expect((await league.tournaments.get('cup')).standings.map(({ name }) => name)).toEqual(['Bo']);
});

it('forfeits their game in a tournament that runs', async () => {
  const { league, ada, bo } = await leagueOfThree();
  await league.tournaments.create({
    label: 'cup',
    kind: 'word-zap',
    format: 'knockout',
    playerIds: [ada, bo],
  });
  await league.tournaments.start('cup');
  await ban(league, ada);
  expect((await league.games({ playerId: ada })).items).toMatchObject([{ endedBy: 'banned' }]);
  expect((await league.tournaments.get('cup')).standings).toMatchObject([
    { name: 'Bo' },
    { name: 'Ada', withdrawn: true },
  ]);
  expect(await problemsOfAudits(league)).toEqual([]);
});

it('keeps their name and external id taken until an erasure, and the note private', async () => {
  const { league, ada } = await leagueOfThree();
  await ban(league, 'ext:ada');
  expect(JSON.stringify(await league.events())).toContain('Cheated');
  expect(JSON.stringify(await (await service.as(league, 'scorer')).events())).not.toContain('Cheated');
  await league.removePlayer(ada);
  await expect(league.player(ada)).rejects.toMatchObject({ code: 'player-not-found' });
  await expect(league.addPlayer('ADA')).rejects.toMatchObject({ code: 'player-exists' });
  await expect(league.addPlayer({ name: 'Eve', externalId: 'ada' })).rejects.toMatchObject({
    code: 'external-id-exists',
  });
  expect(await problemsOfAudits(league)).toEqual([]);
  await league.erasePlayer('ext:ada');
  await league.addPlayer({ name: 'Ada', externalId: 'ada' });
  expect(await problemsOfAudits(league)).toEqual([]);
});
