import { afterEach, describe, expect, it } from '@jest/globals';
import dilemma from '../../../examples/dilemma.js';
import { ratedSides } from '../../../src/domain/ratings/rated-games.js';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { checkGame } from '../../../src/game-sdk/check.js';
import { GivenHistory } from '../../support/given-history.js';
import { type GivenLeague, givenLeague } from '../../support/given.js';

const FOUR = ['Ada', 'Bob', 'Cyd', 'Dee'];

/** Its first move names its results. Its state also lists the forfeits that it was told of. */
const named = {
  kind: 'named',
  title: 'Named',
  rules: 1,
  seats: { min: 1, max: 4 },
  setup: () => ({ left: [] }),
  check: () => undefined,
  play: (state, { results }) => ({ ...state, results }),
  results: ({ results }) => results,
  view: ({ left }) => left,
};
const forfeit = (state, { seat, forfeited }) => ({ ...state, left: [...state.left, [seat, forfeited]] });

let league: GivenLeague;
const leagueWith = (definition: object) => (league = givenLeague({ turnSeconds: 60 }).load(definition));
const endOf = (game) =>
  game.now.seats.map(({ result, place, score }) => [result, place, score].join(' ').trim());
const at = (...places: number[]) => places.map((place) => ({ place }));

afterEach(() => {
  expect(new GivenHistory(league).report().problems).toEqual([]);
  expect(new GivenHistory(league).report(BUILT_IN_GAMES).problems).toEqual([]);
});

it.each([
  [at(2, 1, 4, 3), ['loss 2', 'win 1', 'loss 4', 'loss 3'], [90, 130, 90, 90]],
  [at(1, 1, 2, 2), ['tie 1', 'tie 1', 'loss 2', 'loss 2'], [110, 110, 90, 90]],
  [at(5, 3), ['loss 2', 'win 1'], [90, 110]],
  [
    ['loss', 'win', 'tie', 'loss'],
    ['loss 3', 'win 1', 'tie 2', 'loss 3'],
    [90, 110, 110, 90],
  ],
  [[{ place: 1, score: -4 }], ['win 1 -4'], [110]],
  [at(2), ['loss 2'], [90]],
  [['loss'], ['loss 2'], [90]],
])('%j gives places, words and points', (results, end, points) => {
  const players = FOUR.slice(0, results.length);
  const game = leagueWith(named).open('named', { players });
  league.wait(5);
  game.by('Ada', { results });
  expect([endOf(game), league.points(...players)]).toEqual([end, points]);
  expect(game.now).toMatchObject({ openedAtMs: 0, endedAtMs: 5_000 });
});

it.each([
  [at(0, 1), 'place from 1 to 32, and gave 0'],
  [at(1.5, 1), 'and gave 1.5'],
  [at(1), 'each of the 2 seats'],
  [['win', { place: 2 }], 'or {place, score} for each'],
  [[{ place: 1, score: 0.5 }, { place: 2 }], 'a whole score'],
  [[{ place: 1, points: 1 }, { place: 2 }], 'and gave points'],
])('%j are no results, and the cause says why', (results, why) => {
  expect(() => leagueWith(named).open('named').by('Ada', { results })).toThrow(
    expect.objectContaining({
      message: expect.stringContaining('failed in results'),
      cause: expect.objectContaining({ message: expect.stringContaining(why) }),
    }),
  );
});

it('rates the losers by their places', () => {
  const game = leagueWith(named).open('named', { players: FOUR });
  game.by('Ada', { results: at(2, 1, 4, 2) });
  expect(ratedSides({ ...game.now, queued: true }, undefined)!.map(({ place }) => place)).toEqual([
    3, 1, 5, 3,
  ]);
});

it.each(['place', 'score'])('fails a replay whose %s was changed', (field) => {
  const game = leagueWith(named).open('named');
  game.by('Ada', {
    results: [
      { place: 1, score: 9 },
      { place: 2, score: 2 },
    ],
  });
  const history = new GivenHistory(league);
  const [played] = history.all('GamePlayed');
  played.data.results[1][field] = 3;
  expect(history.problems()).toEqual([[played.position, 'wrong-event']]);
});

describe('a forfeit', () => {
  it('comes last, whatever the game says', () => {
    const game = leagueWith(named).open('named', { players: FOUR });
    game.resign('Bob');
    game.by('Ada', { results: at(3, 1, 2, 3) });
    expect(endOf(game)).toEqual(['loss 2', 'loss 4', 'win 1', 'loss 2']);
  });

  it('is told to the game once and in order, and scores 0 where the game gives nothing', () => {
    const game = leagueWith({ ...named, forfeit }).open('named', { players: FOUR });
    game.resign('Dee');
    game.resign('Bob');
    game.by('Ada', {});
    game.resign('Ada');
    expect(game.view()).toEqual([
      [3, [false, false, false, true]],
      [1, [false, true, false, true]],
      [0, [true, true, false, true]],
    ]);
    expect(endOf(game)).toEqual(['loss 2 0', 'loss 2 0', 'win 1 0', 'loss 2 0']);
  });

  it('needs no rules if it is a resignation', () => {
    const game = leagueWith({ ...named, forfeit }).open('named');
    league.load();
    game.resign('Ada');
    expect(endOf(game)).toEqual(['loss 2', 'win 1']);
    league.load({ ...named, forfeit });
  });
});

describe('the dilemma', () => {
  function afterTwoRounds() {
    const game = leagueWith(dilemma).open('dilemma', { terms: { rounds: 3 } });
    for (const choice of ['cooperate', 'defect']) {
      game.by('Bob', { choice: 'defect' });
      game.by('Ada', { choice });
    }
    return game;
  }

  it('hides a choice until the round is over, and adds up the payoffs', () => {
    const game = afterTwoRounds();
    const [{ data }] = game.by('Ada', { choice: 'defect' });
    expect(JSON.stringify(data)).not.toContain('defect');
    expect(game.view('Bob')).toEqual({
      seat: 1,
      scores: [1, 6],
      rounds: [
        ['cooperate', 'defect'],
        ['defect', 'defect'],
      ],
    });
    game.by('Bob', { choice: 'defect' });
    expect(endOf(game)).toEqual(['loss 2 2', 'win 1 7']);
  });

  it('pays the seat that stays for the rounds that are left', () => {
    const game = afterTwoRounds();
    game.by('Ada', { choice: 'defect' });
    league.wait(60);
    game.expire();
    expect(endOf(game)).toEqual(['win 1 4', 'loss 2 6']);
    expect(checkGame(dilemma, { plays: 5 })).toMatchObject([{ played: 5 }]);
  });
});
