import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { ownGames } from '../../../src/domain/games/own-games.js';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { showdown } from '../../domain/tournaments/showdown.js';
import { eventually } from '../../support/browser.js';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { TestService } from '../../support/service.js';

const service = new TestService();
service.games = BUILT_IN_GAMES.with(ownGames(showdown(3), 'showdown.js'));
beforeAll(() => service.start());
afterAll(() => service.remove());

it('a Swiss of 22 at four-seat tables runs to its end and verifies, and other tables do not', async () => {
  const league = await service.newLeague();
  const playerIds: string[] = [];
  while (playerIds.length < 22) playerIds.push((await league.addPlayer(`Seed ${playerIds.length + 1}`)).id);
  const settings = { kind: 'showdown', format: 'swiss', seats: 4, rounds: 3, gamesPerPairing: 2 } as const;
  await league.tournaments.create({ label: 'cup', playerIds, ...settings });
  const { rounds, smallerTables } = await league.tournaments.start('cup');
  const sizes = rounds[0]!.pairings.map((table) => table.playerIds.length);
  expect([smallerTables, sizes]).toEqual([true, [4, 4, 4, 4, 3, 3]]);

  await league.tournaments.withdraw('cup', playerIds[1]!);
  await eventually(async () => {
    const { items } = await league.games({ status: 'playing' });
    await Promise.all(
      items.map(async ({ id, toMove }) => {
        for (const playerId of toMove)
          await league.makeMove(id, { number: -playerIds.indexOf(playerId) }, { playerId });
      }),
    );
    expect((await league.tournaments.get('cup')).status).toBe('finished');
  });
  const finished = await league.tournaments.get('cup');
  expect(finished.rounds[0]!.pairings[1]).toMatchObject({
    gone: [playerIds[1]],
    points: [0, 2, 1.166667, 0.333333],
  });
  expect(finished.standings[0]).toMatchObject({ name: 'Seed 1', score: 6 });
  await expect(league.tournaments.export('cup', { format: 'trf' })).rejects.toThrow('has tables of 4');
  expect(await problemsOfAudits(league)).toEqual([]);

  // This checker lacks the game's module, and checks the tables all the same.
  const last = (events, type) => events.findLast((event) => event.type === type).data;
  expect(await problemsAfter(league, () => {})).toEqual([]);
  const [exchanged] = await problemsAfter(league, (events) => {
    const [top, next] = last(events, 'RoundOpened').pairings;
    [top[0], next[0]] = [next[0], top[0]];
  });
  expect(exchanged).toContain('Table 1 is not the one');
  expect(
    await problemsAfter(league, (events) => (last(events, 'TournamentFinished').standings[0].score = '7')),
  ).not.toEqual([]);
});
