import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { rate } from 'openskill';
import { Ladder } from '../../../src/domain/ratings/ladder.js';
import { NEWCOMER, ratingOf, skillsAfter } from '../../../src/domain/ratings/skill.js';
import { ratingEntries } from '../../../src/verifier/rating-entries.js';
import { givenLeague } from '../../support/given.js';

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

  /** Among more than two sides, openskill can give less for a better place if they tie or differ in size. */
  const soundInOpenskill = game.map((sides) =>
    sides.length > 2
      ? sides.map(({ playerIds }, index) => side(sides.length - index, 'tie', playerIds[0]))
      : sides,
  );

  it('is what openskill gives, with two sides, many in order and the computer, and after a void', () => {
    fc.assert(
      fc.property(fc.array(soundInOpenskill, { minLength: 1, maxLength: 40 }), fc.nat(), (games, chosen) => {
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

  const skill = fc.record({
    mu: fc.integer({ min: -1_000, max: 6_000 }).map((hundredths) => hundredths / 100),
    sigma: fc.integer({ min: 50, max: 833 }).map((hundredths) => hundredths / 100),
  });

  it('gives a shared first place more than third', () => {
    const after = skillsAfter([1, 1, 3, 4, 5, 6].map((place) => ({ place, skills: [NEWCOMER] })));
    expect(after.flat().map(ratingOf)).toEqual([1139, 1139, 1082, 1026, 941, 759]);
  });

  it('is never less for a better place among equals, whatever the ties, the sizes of teams and the others', () => {
    const entry = fc.record({
      place: fc.integer({ min: 1, max: 6 }),
      size: fc.integer({ min: 1, max: 4 }),
      other: fc.oneof(fc.constant(undefined), fc.constant(undefined), skill),
    });
    fc.assert(
      fc.property(skill, fc.array(entry, { minLength: 3, maxLength: 12 }), (equal, entries) => {
        const after = skillsAfter(
          entries.map(({ place, size, other = equal }) => ({ place, skills: Array(size).fill(other) })),
        );
        const equals = entries
          .flatMap(({ place, other }, index) => (other ? [] : { place, ...after[index]![0]! }))
          .sort((a, b) => a.place - b.place);
        for (const [index, worse] of equals.slice(1).entries()) {
          const better = equals[index]!;
          const leads = [better.mu - worse.mu, better.mu - 2 * better.sigma - (worse.mu - 2 * worse.sigma)];
          expect(Math.min(...leads)).toBeGreaterThan(-1e-9);
          if (better.place === worse.place) expect(Math.max(...leads)).toBeLessThan(1e-9);
        }
      }),
      { seed: 22, numRuns: 1_000 },
    );
  });

  it('is to the last bit what it has always been, in a game of two sides', () => {
    const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
    const varianceOf = ({ sigma }) => sigma ** 2 + (25 / 300) ** 2;
    function released(sides) {
      const variances = sides.map(({ skills }) => total(skills.map(varianceOf)));
      const spread = Math.sqrt(total(variances) + 2 * (25 / 6) ** 2);
      const strengths = sides.map(({ skills }) => Math.exp(total(skills.map(({ mu }) => mu)) / spread));
      return sides.map(({ skills, place }, index) => {
        const chance = strengths[index] / total(strengths);
        const [ifWon, ifLost] = [1 - chance, -chance];
        const lead = sides[1 - index].place - place;
        const surprise = lead > 0 ? ifWon : lead < 0 ? ifLost : ifWon / 2 + ifLost / 2;
        return skills.map((member) => {
          const own = varianceOf(member);
          const narrowing =
            (own / spread ** 2) * (Math.sqrt(variances[index]) / spread) * (chance * (1 - chance));
          return { mu: member.mu + (own / spread) * surprise, sigma: Math.sqrt(own * (1 - narrowing)) };
        });
      });
    }
    const team = fc.record({
      place: fc.integer({ min: 1, max: 2 }),
      skills: fc.array(skill, { minLength: 1, maxLength: 4 }),
    });
    fc.assert(
      fc.property(fc.tuple(team, team), (sides) => {
        expect(skillsAfter(sides)).toEqual(released(sides));
      }),
      { seed: 22, numRuns: 500 },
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
