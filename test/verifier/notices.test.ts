import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Participants } from '../../src/verifier/participants.js';
import { chanceOfWinning } from '../../src/verifier/luck.js';
import { Notices } from '../../src/verifier/notices.js';
import { Duels, isOneSided } from '../../src/verifier/one-sided.js';
import { HANDS } from '../../src/domain/games/built-in/rock-paper-scissors.js';
import { GivenHistory, idOf } from '../support/given-history.js';
import { GivenLeague, givenLeague, refusalOf } from '../support/given.js';

/** Each notice of a sound history, as its code, its players' names and its points. */
function noticesOf(league: GivenLeague) {
  const { problems, notices } = new GivenHistory(league).report();
  expect(problems).toEqual([]);
  const nameOf = (id) => [...league.state.players.records.keys()].find((name) => idOf(name) === id);
  return notices.map(({ code, playerIds, points }) => [code, playerIds.map(nameOf).sort(), points]);
}

const zap = (league: GivenLeague, players: string[], bid = 10) => league.open('word-zap', { players, bid });
const solo = (league: GivenLeague, playerId: string, more = {}, actor?) =>
  league.bid({ kind: 'rock-paper-scissors', playerId, ...more }, 'fair', actor);
const winningHand = (game) => HANDS[(game.league.drawsOf(game.now)('hand', 3) + 1) % 3]!;

describe('one-sided games', () => {
  it('are noticed in fewer than one pair of equals in 250, and whenever a given one’s chance is under 1 in 500', () => {
    let ways = [1n];
    for (let games = 1; games <= 300; games++) {
      ways = [...ways, 0n].map((count, wins) => count + (ways[wins - 1] ?? 0n));
      const all = 2n ** BigInt(games);
      let [atLeast, noticed] = [0n, 0n];
      const wrong: number[] = [];
      for (let wins = games; wins >= 0; wins--) {
        atLeast += ways[wins]!;
        if (isOneSided(wins, games) !== atLeast * 500n < all) wrong.push(wins);
        if (isOneSided(Math.max(wins, games - wins), games)) noticed += ways[wins]!;
      }
      expect({ games, wrong, isRare: noticed * 250n < all }).toEqual({ games, wrong: [], isRare: true });
    }
  });

  it.each([
    ['Ada', 'Bob'],
    ['Bob', 'Ada'],
  ])('are noticed when %s throws staked games to %s, from the ninth of nine', (loser, winner) => {
    const league = givenLeague();
    const oneSided = () => noticesOf(league).filter(([code]) => code === 'one-sided');
    const lose = (times: number, who: string, bid: number) => {
      for (let game = 0; game < times; game++) zap(league, [loser, winner], bid).resign(who);
    };
    lose(8, loser, 2);
    lose(3, loser, 0);
    expect(oneSided()).toEqual([]);
    lose(1, loser, 2);
    expect(oneSided()).toEqual([['one-sided', ['Ada', 'Bob'], 18]]);
    lose(1, winner, 5);
    expect(oneSided()).toEqual([]);
    lose(11, loser, 2);
    expect(oneSided()).toEqual([['one-sided', ['Ada', 'Bob'], 35]]);
  });

  it.each([
    [{}, 1],
    [{ queued: true }, 0],
    [{ pairing: 'cup/1/1' }, 0],
  ])('are only those that the two chose: %j', (how, notices) => {
    const game = zap(givenLeague(), ['Ada', 'Bob']);
    game.resign('Ada');
    const duels = new Duels();
    for (let position = 1; position <= 20; position++) duels.seeEnd({ ...game.now, ...how }, position);
    expect(duels.notices(String)).toHaveLength(notices);
  });
});

describe('a notice', () => {
  it('comes at the third staked forfeit to one player, and holds both ways as one', () => {
    const league = givenLeague();
    for (const [other, bid] of [
      ['Bob', 10],
      ['Bob', 0],
      ['Cyd', 10],
      ['Bob', 10],
    ] as const)
      zap(league, ['Ada', other], bid).resign('Ada');
    expect(noticesOf(league)).toEqual([]);
    zap(league, ['Bob', 'Ada']).resign('Ada');
    expect(noticesOf(league)).toEqual([['points-passed', ['Ada', 'Bob'], 30]]);
    for (let game = 0; game < 3; game++) zap(league, ['Bob', 'Ada'], 1).resign('Bob');
    expect(noticesOf(league)).toEqual([['points-passed', ['Ada', 'Bob'], 33]]);
  });

  it('tells of moves for a player only while they have a key of their own', () => {
    const league = givenLeague();
    const teacher = league.key('teacher', 'organiser');
    solo(league, 'Ada', {}, teacher).throw('rock', { actor: teacher });
    const own = league.key('own', 'player', 'Ada');
    solo(league, 'Ada', {}, own).throw('rock', { actor: own });
    expect(noticesOf(league)).toEqual([]);
    for (let n = 0; n < 6; n++) {
      const game = solo(league, 'Ada', { bid: 5 }, n % 2 ? own : teacher);
      game.throw(winningHand(game), { actor: teacher });
    }
    expect(noticesOf(league)).toEqual([['played-for', ['Ada'], 30]]);
  });

  it('tells of a name that came back with more points, by joining or by a rename', () => {
    const league = givenLeague();
    for (const [name, delta] of [
      ['Ada', -40],
      ['Bob', 20],
      ['Cyd', -10],
    ] as const) {
      league.correct(name, delta);
      league.remove(name);
    }
    league.add('ADA', 'Ada again');
    league.add('Bob', 'Bob again');
    league.when({ type: 'RenamePlayer', playerId: 'Dee', nameDigest: league.text('Cyd') });
    expect(noticesOf(league)).toEqual([
      ['rejoined', ['Ada', 'Ada again'], 40],
      ['rejoined', ['Cyd', 'Dee'], 10],
    ]);
  });

  it('tells of corrections and voids while the league is closed, counting each point once', () => {
    const league = givenLeague();
    const game = zap(league, ['Bob', 'Cyd']);
    game.resign('Bob');
    league.correct('Ada', 1);
    league.when({ type: 'ConfigureLeague', settings: { closed: true } });
    league.correct('Ada', 20);
    league.correct('Ada', -5);
    game.void();
    expect(noticesOf(league)).toEqual([
      ['after-close', ['Ada'], 25],
      ['after-close', ['Bob', 'Cyd'], 10],
    ]);
  });

  it('tells of debug games that moved points, and of a player who knows the hand', () => {
    const league = givenLeague();
    for (let n = 0; n < 22; n++) {
      const game = n < 2 ? solo(league, 'Ada', { debug: true, bid: 50 }) : solo(league, 'Bob', { bid: 2 });
      game.throw(winningHand(game));
    }
    expect(noticesOf(league)).toEqual([
      ['debug-game', ['Ada'], 100],
      ['improbable-luck', ['Bob'], 40],
    ]);
  });

  it('is one of the 100 largest', () => {
    const league = givenLeague({ closed: true });
    for (let points = 1; points <= 103; points++) {
      league.add(`Pupil ${points}`);
      league.correct(`Pupil ${points}`, points);
    }
    const { notices, noticesLeftOut } = new GivenHistory(league).report();
    expect([notices.length, notices[0]!.points, notices[99]!.points, noticesLeftOut]).toEqual([
      100, 103, 4, 3,
    ]);
  });
});

describe('luck', () => {
  it('has the chance that the binomial gives', () => {
    expect(chanceOfWinning(20, 20) * 3 ** 20).toBeCloseTo(1, 9);
    expect(chanceOfWinning(2, 3)).toBeCloseTo(7 / 27, 12);
    expect(chanceOfWinning(10_000, 30_000)).toBeCloseTo(0.5, 2);
  });

  it('is improbable in at most one of a thousand honest leagues', () => {
    let [found, thrown] = [0, 0];
    for (let number = 0; number < 1_000; number++) {
      const league = givenLeague();
      const notices = new Notices(league.state, new Participants(league.state));
      // A game's seed comes from its id, so the id must differ from league to league.
      for (let n = 0; n < 40 + (number % 40); n++, thrown++) {
        const gameId = `${number} ${n}`;
        const game = league.bid(
          { kind: 'rock-paper-scissors', playerId: ['Ada', 'Bob', 'Cyd'][n % 3], bid: 1, gameId },
          'fair',
        );
        notices.applied(game.throw(HANDS[(number + n * n) % 3]!) as never, []);
      }
      found += notices.report().notices.length;
    }
    expect(thrown).toBe(59_500);
    expect(found).toBeLessThanOrEqual(1);
  });
});

describe('a partial void', () => {
  function wonByAda(losers: string[]) {
    const league = givenLeague();
    const game = zap(league, ['Ada', ...losers]);
    for (const loser of losers) game.resign(loser);
    return { league, game };
  }

  it('shares what it could take among the losers, the remainder in seat order', () => {
    const { league, game } = wonByAda(['Bob', 'Cyd']);
    league.correct('Ada', -113);
    expect(refusalOf(() => game.void())).toBe('not-enough-points');
    game.void(true);
    expect(league.points('Ada', 'Bob', 'Cyd')).toEqual([0, 94, 93]);
    expect(game.now.untaken).toEqual([{ playerId: 'Ada', points: 13 }]);
    expect(league.player('Ada')).toMatchObject({ played: 0, won: 0 });
    expect(new GivenHistory(league).problems()).toEqual([]);
  });

  it('passes over a removed loser, and takes nothing from a removed winner', () => {
    for (const [removed, points] of [
      ['Bob', [100, 90]],
      ['Ada', [110, 90]],
    ] as const) {
      const { league, game } = wonByAda(['Bob']);
      league.remove(removed);
      expect(refusalOf(() => game.void())).toBe('not-voidable');
      game.void(true);
      expect(league.points('Ada', 'Bob')).toEqual(points);
      expect(new GivenHistory(league).problems()).toEqual([]);
    }
  });

  it('is written as a plain void where one would have done', () => {
    const { league, game } = wonByAda(['Bob']);
    game.void(true);
    const voids = new GivenHistory(league).all('GameVoided');
    expect(voids.map(({ data }) => Object.keys(data))).toEqual([['gameId', 'noteDigest']]);
  });

  it('never makes points between players, nor leaves anybody below 0', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 130 }),
      fc.subarray(['Bob', 'Cyd', 'Dee']),
      (spent, removed) => {
        const { league, game } = wonByAda(['Bob', 'Cyd', 'Dee']);
        league.correct('Ada', -spent);
        for (const name of removed) league.remove(name);
        game.void(true);
        const [ada, ...others] = league.points('Ada', 'Bob', 'Cyd', 'Dee') as [number, ...number[]];
        expect(ada).toBe(Math.max(0, 100 - spent));
        expect(Math.max(...others)).toBeLessThanOrEqual(100);
        expect(others.reduce((sum, points) => sum + points, ada)).toBeLessThanOrEqual(400 - spent);
      },
    );
    fc.assert(property, { seed: 14 });
  });
});
