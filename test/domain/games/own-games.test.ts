import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { LIMITS } from '../../../src/domain/limits.js';
import { ownGames } from '../../../src/domain/games/own-games.js';
import { GivenHistory } from '../../support/given-history.js';
import { type GivenLeague, givenLeague, refusalOf, typesOf } from '../../support/given.js';
import { boom, dice, nim, picks } from '../../support/own-games.js';

const THREE = ['Ada', 'Bob', 'Cyd'];

let league: GivenLeague | undefined;

function leagueWith(...definitions: object[]) {
  return (league = givenLeague({ turnSeconds: 60 }).load(...definitions));
}

function late(game) {
  game.league.wait(60);
  return game.expire();
}

afterEach(() => {
  if (league) expect(new GivenHistory(league).report().problems).toEqual([]);
  league = undefined;
  jest.restoreAllMocks();
});

describe('turns', () => {
  it('go round from the first seat, and the log says who is next', () => {
    const game = leagueWith(nim).open('nim', { players: ['Ada'], seats: 2 });
    const gameId = game.id;
    expect(game.join('Bob').at(-1)).toEqual({ type: 'TurnGiven', data: { gameId, toMove: ['Ada'] } });
    expect(refusalOf(() => game.by('Bob', { take: 1 }))).toBe('not-your-turn');
    expect(game.by('Ada', { take: 2 })).toEqual([
      { type: 'MoveMade', data: { gameId, playerId: 'Ada', move: { take: 2 }, toMove: ['Bob'] } },
    ]);
    game.by('Bob', { take: 1 });
    game.by('Ada', { take: 2 });
    expect([game.results, game.league.points('Ada', 'Bob')]).toEqual([
      ['win', 'loss'],
      [110, 90],
    ]);
  });

  it('follow toMove, and a second move running gets its own number and time', () => {
    const game = leagueWith(dice).open('dice');
    game.league.wait(50);
    const [{ data }] = game.by('Ada', { roll: true });
    expect(game.view()).toEqual([data.outcome.die]);
    expect([game.toMove, game.now.turn, game.now.deadlineMs]).toEqual([['Ada'], 2, 110_000]);
    expect(game.by('Ada', { roll: true })[0].data.outcome).not.toEqual(data.outcome);
    expect(game.toMove).toEqual(['Bob']);
  });

  it('are all one player’s against the computer', () => {
    const game = leagueWith(nim).open('nim', { players: ['Ada'], terms: { stones: 3 } });
    game.move({ take: 2 });
    game.move({ take: 1 });
    expect(game.league.points('Ada')).toEqual([110]);
  });

  it('end in a tie at the most moves that a game may have', () => {
    jest.replaceProperty(LIMITS, 'movesInAGame', 100);
    const game = leagueWith(nim).open('nim', { terms: { stones: 200 } });
    for (let move = 1; move < 100; move++) game.by(game.turnOf, { take: 1 });
    expect(typesOf(game.by('Bob', { take: 1 }))).toEqual(['MoveMade', 'GamePlayed']);
    expect(game.results).toEqual(['tie', 'tie']);
  });
});

describe('a move', () => {
  it.each([{ take: 3 }, { take: '1' }, { take: 1, more: 1 }, {}])(
    '%j is not among the legal ones',
    (move) => {
      expect(refusalOf(() => leagueWith(nim).open('nim').by('Ada', move))).toBe('illegal-move');
    },
  );

  it("is refused in the game's own words, or if the log cannot hold it", () => {
    const game = leagueWith(dice).open('dice');
    expect(() => game.by('Ada', {})).toThrow('Roll the die.');
    expect(() => game.by('Ada', { roll: true, say: 'x'.repeat(1_000) })).toThrow('at most 1000 characters');
    expect(() => game.by('Ada', { roll: true, say: '\ud800' })).toThrow('lone surrogates');
  });

  it('reaches the game with its fields in one order, however it was sent', () => {
    const game = leagueWith({ ...dice, play: (_, move) => [JSON.stringify(move)] }).open('dice');
    game.by('Ada', { say: { b: 1, a: 2 }, roll: true });
    expect(game.view()).toEqual(['{"roll":true,"say":{"a":2,"b":1}}']);
  });
});

describe('terms', () => {
  it('are logged with their defaults', () => {
    expect(leagueWith(nim).open('nim').now.terms).toEqual({ stones: 5 });
  });

  it.each([
    ['nim', { terms: { stones: 0 } }, 'stones must be a whole number'],
    ['dice', { terms: { stones: 1 } }, 'Dice takes no stones'],
    ['dice', { seats: 3 }, 'Dice has 2 seats'],
    ['picks', { seats: undefined }, 'Picks needs seats, from 2 to 4'],
    ['picks', { debug: true }, 'no debug games'],
    ['chess', {}, 'word-zap, rock-paper-scissors-duel, nim, dice, picks'],
  ])('of %s may not be %j', (kind, offer, why) => {
    const open = () => leagueWith(nim, dice, picks).open(kind, offer);
    expect(refusalOf(open)).toBe('invalid-request');
    expect(open).toThrow(why);
  });

  it('must come out the same when a replay checks them again', () => {
    const growing = { ...nim, terms: ({ stones = 0 }) => ({ stones: stones + 1 }) };
    expect(() => leagueWith(growing).open('nim')).toThrow('must leave its own result as it is');
  });
});

describe('with three seats', () => {
  it('play goes on past one that resigns or is late, and the last one left wins', () => {
    const game = leagueWith(nim).open('nim', { players: THREE });
    expect(game.resign('Ada')).toMatchObject([{ type: 'SeatForfeited' }, { data: { toMove: ['Bob'] } }]);
    game.by('Bob', { take: 1 });
    game.by('Cyd', { take: 1 });
    expect(game.toMove).toEqual(['Bob']);
    late(game);
    expect(game.league.points(...THREE)).toEqual([90, 90, 120]);
  });

  it('a removal out of turn gives the seat on turn no more time', () => {
    const game = leagueWith(nim).open('nim', { players: THREE });
    game.league.wait(30);
    game.league.remove('Cyd');
    expect([game.toMove, game.now.deadlineMs]).toEqual([['Ada'], 60_000]);
  });

  it.each([
    ['names a winner who has forfeited', ['win', 'loss', 'loss']],
    ['lets everybody lose', ['loss', 'loss', 'loss']],
  ])('no points vanish when the game %s', (_, results) => {
    const game = leagueWith({ ...nim, results: ({ stones }) => stones < 5 && results }).open('nim', {
      players: THREE,
    });
    game.resign('Ada');
    game.by('Bob', { take: 1 });
    expect([game.results, game.league.points(...THREE)]).toEqual([
      ['loss', 'tie', 'tie'],
      [90, 105, 105],
    ]);
  });
});

describe('seats that move at once', () => {
  it('share a turn and a deadline, and each moves once in it', () => {
    const game = leagueWith(picks).open('picks', { players: THREE });
    game.league.wait(30);
    game.move({ pick: 1 }, { playerId: 'Cyd', turn: 1 });
    game.move({ pick: 2 }, { playerId: 'Ada', turn: 1 });
    expect(refusalOf(() => game.by('Ada', { pick: 3 }))).toBe('not-your-turn');
    expect([game.toMove, game.now.deadlineMs]).toEqual([['Bob'], 60_000]);
    game.move({ pick: 3 }, { playerId: 'Bob', turn: 1 });
    expect([game.toMove, game.now.turn, game.now.deadlineMs]).toEqual([THREE, 2, 90_000]);
  });

  it('are sealed: the same move is logged differently each time, and shows at the end', () => {
    const game = leagueWith(picks).open('picks');
    const pick = (playerId, pick) => game.by(playerId, { pick })[0].data;
    const logged = [pick('Ada', 3), pick('Bob', 3), pick('Ada', 3)];
    expect(logged.map(({ move }) => move)).toEqual([undefined, undefined, undefined]);
    expect(new Set(logged.map(({ sealed }) => sealed)).size).toBe(3);
    expect([game.view('Ada'), game.view('Bob'), game.view()]).toEqual([
      [[3, 3], 1],
      [2, [3]],
      [2, 1],
    ]);
    pick('Bob', 1);
    expect([game.view(), game.results]).toEqual([
      [
        [3, 3],
        [3, 1],
      ],
      ['win', 'loss'],
    ]);
  });

  it('forfeit together if they are late, and the others go on', () => {
    const game = leagueWith(picks).open('picks', { players: [...THREE, 'Dee'] });
    for (const playerId of ['Bob', 'Dee']) game.by(playerId, { pick: 1 });
    expect(typesOf(late(game))).toEqual(['SeatForfeited', 'SeatForfeited', 'TurnGiven']);
    expect([game.toMove, game.now.deadlineMs]).toEqual([['Bob', 'Dee'], 120_000]);
    game.resign('Dee');
    expect(game.league.points('Bob')).toEqual([130]);
  });

  it('end the game when the last one awaited resigns', () => {
    const game = leagueWith(picks).open('picks', { players: THREE });
    for (const playerId of [...THREE, 'Ada', 'Bob']) game.by(playerId, { pick: playerId === 'Bob' ? 2 : 1 });
    expect(game.resign('Cyd')[1]).toMatchObject({ type: 'TurnGiven', data: { toMove: [] } });
    expect(game.results).toEqual(['loss', 'win', 'loss']);
  });

  it('lose nothing if everybody is late', () => {
    const game = leagueWith(picks).open('picks', { players: THREE });
    expect(late(game)).toMatchObject([{ type: 'GameCancelled', data: { reason: 'abandoned' } }]);
    expect(game.league.player('Ada')).toMatchObject({ points: 100, available: 100, played: 0 });
  });
});

describe('without its rules, a game', () => {
  it('takes no move and no player, and is cancelled at its deadline or on a removal', () => {
    const league = leagueWith(nim);
    const [playing, waiting] = [league.open('nim'), league.open('nim', { seats: 3 })];
    const other = league.open('nim', { players: ['Cyd', 'Dee'] });
    league.load({ ...nim, rules: 2 });
    expect(refusalOf(() => playing.by('Ada', { take: 1 }))).toBe('rules-missing');
    expect(refusalOf(() => waiting.join('Cyd'))).toBe('rules-missing');
    const cancelled = { type: 'GameCancelled', data: { reason: 'rules-missing' } };
    expect([league.remove('Dee')[0], ...late(playing), ...waiting.expire()]).toMatchObject([
      cancelled,
      cancelled,
      cancelled,
    ]);
    expect([other.now.status, league.player('Ada').available]).toEqual(['cancelled', 100]);
    expect(new GivenHistory(league.load(nim)).report()).toMatchObject({ ok: true, cancelledForRules: 3 });
  });
});

describe('a game that fails', () => {
  it.each([
    ['play', boom],
    ['play', () => undefined],
    ['chance', () => 4],
    ['check', () => false],
    ['legalMoves', () => ['take']],
    ['results', ({ stones }) => stones < 5 && ['win']],
    ['toMove', ({ stones }) => (stones < 5 ? [2] : [0])],
  ])('in %s fails that move alone, and is cancelled at the deadline (%#)', (hook, broken) => {
    const game = leagueWith({ ...nim, [hook]: broken }).open('nim');
    expect(() => game.by('Ada', { take: 1 })).toThrow(`The game nim (module.js) failed in ${hook}.`);
    expect(game.now).toMatchObject({ status: 'playing', turn: 1 });
    expect(late(game)).toMatchObject([{ type: 'GameCancelled', data: { reason: 'rules-failed' } }]);
  });

  it('in one move only does not excuse a seat that had another', () => {
    const play = (state, move, turn) => (move.take === 1 ? boom() : nim.play(state, move, turn));
    const game = leagueWith({ ...nim, play }).open('nim');
    late(game);
    expect(game.results).toEqual(['loss', 'win']);
  });

  it('after a forfeit fails a resignation, but never a removal', () => {
    const toMove = (_, { forfeited }) => (forfeited[0] ? boom() : [0]);
    const game = leagueWith({ ...nim, toMove }).open('nim', { players: THREE });
    expect(() => game.resign('Ada')).toThrow('failed in toMove');
    expect(game.league.remove('Ada')[0].data).toMatchObject({ reason: 'rules-failed' });
  });

  it('because its module no longer has a sealed move is cancelled too', () => {
    const league = leagueWith(picks);
    const game = league.open('picks');
    game.by('Ada', { pick: 3 });
    const restarted = structuredClone(game.now);
    league.load({ ...picks, legalMoves: () => [{ pick: 1 }] }).state.games.set(game.id, restarted);
    expect(late(game)).toMatchObject([{ data: { reason: 'rules-failed' } }]);
    league.load(picks);
  });
});

it.each([
  [undefined, 'its default export must be defineGame'],
  [[], 'its default export must be defineGame'],
  [{ ...nim, kind: 'Nim' }, 'kind must be'],
  [{ ...nim, kind: 'word-zap' }, 'the kind word-zap is taken'],
  [{ ...nim, title: ' ' }, 'title must have'],
  [{ ...nim, rules: 0 }, 'rules must be'],
  [{ ...nim, seats: { min: 3, max: 2 } }, 'seats must be'],
  [{ ...nim, moves: boom }, 'moves is no part of a game'],
  [{ ...nim, view: undefined }, 'view must be a function'],
  [{ ...nim, check: async () => undefined }, 'check must not be async'],
  [{ ...nim, legalMoves: undefined }, 'it needs legalMoves or check'],
  [{ ...dice, sealed: true }, 'a game with sealed moves needs legalMoves'],
])('refuses a module that is no game (%#)', (exported, why) => {
  expect(() => ownGames(exported, 'module.js')).toThrow(`Cannot use the game in module.js: ${why}`);
});
