import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { rate } from 'openskill';
import { Ladder } from '../../src/rules/ratings/ladder.js';
import { ratingEntries } from '../../src/replay/rating-entries.js';
import { givenLeague } from '../support/given.js';

const side = (place, result, ...playerIds) => ({ playerIds, place, result });

function ladderOf(games, voided: string[] = []) {
  const ladder = new Ladder(new Set(voided));
  games.forEach((sides, index) => ladder.apply({ gameId: String(index), sides }, index + 1));
  return ladder;
}

describe('a rating', () => {
  it.each([
    ['the winner of two', [side(1, 'win', 'a'), side(2, 'loss', 'b')], 27.6354, 8.0659, 1190],
    ['the loser', [side(2, 'loss', 'a'), side(1, 'win', 'b')], 22.3646, 8.0659, 874],
    ['either, in a tie', [side(1, 'tie', 'a'), side(1, 'tie', 'b')], 25, 8.0659, 1032],
    ['a winner at doubles', [side(1, 'win', 'a', 'b'), side(2, 'loss', 'c', 'd')], 26.9643, 8.178, 1137],
    ['a win at Code Break', [side(1, 'win', 'a')], 28.4022, 7.746, 1275],
  ])('after a first game: %s', (_, sides, mu, sigma, points) => {
    expect(ladderOf([sides]).rungOf('a')).toMatchObject({
      mu: expect.closeTo(mu, 3),
      sigma: expect.closeTo(sigma, 3),
      points,
    });
  });

  const PLAYERS = [...'abcdefghij'];
  const game = fc
    .tuple(
      fc.shuffledSubarray(PLAYERS, { minLength: 10 }),
      fc.array(fc.tuple(fc.integer({ min: 1, max: 2 }), fc.integer({ min: 1, max: 3 })), {
        minLength: 1,
        maxLength: 5,
      }),
    )
    .map(([players, sides]) =>
      sides.map(([size, place], index) =>
        side(place, 'tie', ...players.slice(2 * index, 2 * index + (sides.length > 1 ? size : 1))),
      ),
    );

  it('is what openskill gives, with ties, teams, many seats and the computer, and after a void', () => {
    fc.assert(
      fc.property(fc.array(game, { minLength: 1, maxLength: 40 }), fc.nat(), (games, chosen) => {
        const voided = chosen % games.length;
        const theirs = new Map();
        for (const sides of games.toSpliced(voided, 1)) {
          const teams = sides.map(({ playerIds }) =>
            playerIds.map((id) => theirs.get(id) ?? { mu: 25, sigma: 25 / 3 }),
          );
          const rank = sides.map(({ place }) => place);
          const after =
            sides.length > 1
              ? rate(teams, { rank })
              : rate([...teams, [{ mu: 25, sigma: 0 }]], { rank: [...rank, 2] });
          sides.forEach(({ playerIds }, at) =>
            playerIds.forEach((id, member) => theirs.set(id, after[at]![member])),
          );
        }
        const ladder = ladderOf(games, [String(voided)]);
        expect(ladder.rows).toHaveLength(theirs.size);
        for (const [id, { mu, sigma }] of theirs)
          expect(ladder.rungOf(id)).toMatchObject({
            mu: expect.closeTo(mu, 8),
            sigma: expect.closeTo(sigma, 8),
          });
      }),
      { seed: 17, numRuns: 150 },
    );
  });

  it('keeps its place on a board that is read between games', () => {
    const games = fc.sample(game, { seed: 3, numRuns: 200 });
    const ladder = new Ladder(new Set());
    games.forEach((sides, index) => {
      ladder.apply({ gameId: String(index), sides }, index + 1);
      for (const rung of ladder.rows)
        expect(ladder.rankOf(rung)).toBe(1 + ladder.rows.filter(({ points }) => points > rung.points).length);
    });
    expect(ladder.rows).toEqual(ladderOf(games).rows);
  });
});

describe('a game is rated', () => {
  const rated = (league) => ratingEntries(league.state.changes).map(({ kind }) => kind);

  it('if it is Code Break, but not in debug or begun beside another', () => {
    const league = givenLeague();
    const [first, second] = [league.codeBreak(), league.codeBreak()];
    first.resign();
    expect(rated(league)).toEqual(['code-break']);
    second.guess('123');
    expect(rated(league)).toEqual([]);
    league.codeBreak({ debug: true }).guess('123');
    expect(rated(league)).toEqual([]);
  });

  it('never against the computer’s hand, or between players who chose each other', () => {
    const league = givenLeague();
    league.rockPaperScissors().throw('paper');
    expect(rated(league)).toEqual([]);
    const game = league.wordZap({ letters: ['aaaaaaa', 'bbbbbbb'] });
    game.play('Ada', 'aaaaaaa');
    expect([game.results, rated(league)]).toEqual([['win', 'loss'], []]);
  });
});
