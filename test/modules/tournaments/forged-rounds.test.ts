import { describe, expect, it } from '@jest/globals';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { useService } from '../../support/service.js';

const service = useService();

/** Plays a Swiss in which White always wins, and gives a way to verify it with another present round, by seeds. */
async function swissAfter(size: number, played: number) {
  const league = await service.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  const playerIds: string[] = [];
  while (playerIds.length < size) playerIds.push((await league.addPlayer(`Seed ${playerIds.length + 1}`)).id);
  await league.tournaments.create({
    label: 'cup',
    kind: 'chess',
    format: 'swiss',
    playerIds,
    rounds: 3,
    hold: true,
  });
  await league.tournaments.start('cup');
  for (let round = 0; round < played; round++) {
    for (const pairing of (await league.tournaments.get('cup')).rounds[round]!.pairings) {
      const sides = pairing.playerIds.map((id, side) => ({ playerIds: [id], place: side + 1 }));
      if (sides.length === 2) await league.enterResult({ kind: 'chess', sides, tournament: 'cup' });
    }
    await league.tournaments.start('cup');
  }
  expect(await problemsOfAudits(league)).toEqual([]);
  return (...boards: number[][]) =>
    problemsAfter(league, (events) => {
      events.findLast(({ type }) => type === 'RoundOpened').data.pairings = boards.map((seeds) =>
        seeds.map((seed) => playerIds[seed - 1]),
      );
    });
}

describe('with the chain hashed anew, verify catches', () => {
  it('a needless float, and passes another round of the least cost', async () => {
    const problemsWith = await swissAfter(4, 1);
    expect((await problemsWith([2, 1], [3, 4]))[0]).toContain('could be closer in score');
    expect(await problemsWith([3, 2], [1, 4])).toEqual([]);
  });

  it('a wrong colour', async () => {
    const problemsWith = await swissAfter(4, 2);
    expect((await problemsWith([4, 3], [1, 2]))[0]).toContain('one colour three times running');
  });

  it('a bye that went too high, or went twice', async () => {
    const problemsWith = await swissAfter(5, 1);
    expect((await problemsWith([5, 4], [3, 2], [1]))[0]).toContain('bye could go to a lower score');
    expect((await problemsWith([1, 4], [3, 2], [5]))[0]).toContain('who has had one');
  });
});
