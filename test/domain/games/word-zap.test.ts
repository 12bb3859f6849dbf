import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { givenLeague, refusalOf, typesOf } from '../../support/given.js';

const THREE = ['Ada', 'Bob', 'Cyd'];
const FOUR = [...THREE, 'Dee'];

describe('a waiting game', () => {
  it('deals seven letters to each seat once the last is taken', () => {
    const game = givenLeague().wordZap({ seats: 3, letters: ['nefgeaz', 'abcdefg', 'hijklmn'] });
    expect(game.now.status).toBe('waiting');
    expect(refusalOf(() => game.pass('Ada'))).toBe('not-your-turn');
    expect(typesOf(game.join('Cyd'))).toEqual(['BidPlaced', 'LettersDealt']);
    expect(game.racks).toEqual(['nefgeaz', 'abcdefg', 'hijklmn']);
  });

  it('seats a player once, and nobody after it is full', () => {
    const game = givenLeague().wordZap({ seats: 3 });
    expect(refusalOf(() => game.join('Bob'))).toBe('already-seated');
    game.join('Cyd');
    expect(refusalOf(() => game.join('Dee'))).toBe('game-full');
  });

  it('asks the same bid of every seat', () => {
    const league = givenLeague();
    league.correct('Cyd', -61);
    const game = league.wordZap({ seats: 3, bid: 40 });
    expect(league.player('Bob').available).toBe(60);
    expect(refusalOf(() => game.join('Cyd'))).toBe('not-enough-points');
  });

  it('frees the bid of one who leaves, and moves later seats up', () => {
    const game = givenLeague().wordZap({ players: THREE, seats: 4, bid: 40 });
    expect(typesOf(game.resign('Bob'))).toEqual(['SeatLeft']);
    expect(game.league.player('Bob')).toMatchObject({ available: 100, played: 0 });
    game.join('Bob');
    expect(game.now.seats.map(({ playerId }) => playerId)).toEqual(['Ada', 'Cyd', 'Bob']);
  });

  it.each([
    ['its opener leaves', (game) => game.resign('Ada')],
    ['its opener is removed', (game) => game.league.remove('Ada')],
    ['its deadline passes', (game) => game.league.wait(86_400) ?? game.expire()],
  ])('is cancelled when %s, which frees every bid', (_, end) => {
    const game = givenLeague().wordZap({ seats: 3, bid: 40 });
    expect(end(game)[0]).toEqual({ type: 'GameCancelled', data: { gameId: game.id, seed: 'seed' } });
    expect(game.league.player('Bob')).toMatchObject({ points: 100, available: 100, played: 0 });
    expect(game.league.player('Ada')).toMatchObject({ points: 100, available: 100, played: 0 });
    expect(refusalOf(() => game.join('Cyd'))).toBe('game-over');
  });

  it('counts its deadline from its opening, whoever joins later', () => {
    const league = givenLeague({ turnSeconds: 60 });
    const game = league.wordZap({ players: ['Ada'], seats: 3 });
    league.wait(59);
    game.join('Bob');
    league.wait(1);
    expect(typesOf(game.expire())).toEqual(['GameCancelled']);
  });
});

describe('a turn', () => {
  it('with the rack nefgeaz refuses feed and gag, and GENE leaves faz', () => {
    const game = givenLeague().wordZap({ letters: ['nefgeaz'] });
    expect(refusalOf(() => game.play('Ada', 'feed'))).toBe('letters-not-in-rack');
    expect(refusalOf(() => game.play('Ada', 'gag'))).toBe('letters-not-in-rack');
    expect([game.racks[0], game.turnOf]).toEqual(['nefgeaz', 'Ada']);
    expect(game.play('Ada', 'GENE')[0].data).toMatchObject({ word: 'gene' });
    expect([game.racks[0], game.turnOf]).toEqual(['faz', 'Bob']);
  });

  it('takes the first occurrence of each letter', () => {
    const game = givenLeague().wordZap({ letters: ['abacada'] });
    game.play('Ada', 'ca');
    expect(game.racks[0]).toBe('baada');
  });

  it("draws a passing seat's own next letter onto the end of its rack", () => {
    const game = givenLeague().wordZap({ letters: ['nefgeazxy', 'abcdefgk'] });
    game.play('Ada', 'gene');
    for (const playerId of ['Bob', 'Ada', 'Bob', 'Ada']) game.pass(playerId);
    expect(game.racks).toEqual(['fazxy', 'abcdefgkq']);
  });

  it('is refused to any other seat, and to a player with none', () => {
    const game = givenLeague().wordZap({});
    expect(refusalOf(() => game.pass('Bob'))).toBe('not-your-turn');
    expect(refusalOf(() => game.pass('Cyd'))).toBe('not-seated');
  });

  it('takes any letters with no dictionary, and only words with one', () => {
    const [friendly, staked] = [0, 10].map((bid) => givenLeague().wordZap({ bid, letters: ['nefgeaz'] }));
    expect(refusalOf(() => friendly.play('Ada', 'zgf'))).toBe('accepted');
    expect(refusalOf(() => staked.play('Ada', 'zgf'))).toBe('not-a-word');
    expect(refusalOf(() => staked.play('Ada', 'Gaze'))).toBe('accepted');
  });
});

describe('stakes', () => {
  it('need the English dictionary', () => {
    expect(refusalOf(() => givenLeague().wordZap({ bid: 1, dictionary: 'none' }))).toBe('invalid-request');
  });

  it('have the first turn drawn, while the opener starts a friendly', () => {
    expect(givenLeague().wordZap({ bid: 10, firstSeat: 1 }).turnOf).toBe('Bob');
    expect(givenLeague().wordZap({ bid: 0, firstSeat: 1 }).turnOf).toBe('Ada');
  });

  it('all go to the first empty rack, at once and in seat order', () => {
    const game = givenLeague().wordZap({ players: THREE, bid: 20, letters: ['', 'retains'] });
    game.pass('Ada');
    const changes = game.play('Bob', 'nastier').slice(2);
    expect(game.results).toEqual(['loss', 'win', 'loss']);
    expect(changes.map(({ data }) => data)).toMatchObject([
      { playerId: 'Ada', delta: -20, points: 80 },
      { playerId: 'Bob', delta: 40, points: 140 },
      { playerId: 'Cyd', delta: -20, points: 80 },
    ]);
  });

  it('are none in a friendly, which moves no points and no counts', () => {
    const game = givenLeague().wordZap({ letters: ['nefgeaz'] });
    expect(typesOf(game.play('Ada', 'nefgeaz'))).toEqual(['WordPlayed', 'GamePlayed']);
    expect(game.results).toEqual(['win', 'loss']);
    expect(game.league.player('Ada')).toMatchObject({ points: 100, played: 0, won: 0 });
    expect(game.league.player('Bob')).toMatchObject({ points: 100, played: 0, lost: 0 });
  });
});

describe('walking away', () => {
  it('keeps the bid held, skips the seat, and lets the last seat left win', () => {
    const game = givenLeague().wordZap({ players: THREE, bid: 20 });
    game.resign('Bob');
    expect(game.league.player('Bob')).toMatchObject({ points: 100, available: 80 });
    expect(refusalOf(() => game.resign('Bob'))).toBe('not-seated');
    game.pass('Ada');
    expect(game.turnOf).toBe('Cyd');
    game.resign('Ada');
    expect(game.results).toEqual(['loss', 'loss', 'win']);
    expect(game.league.points(...THREE)).toEqual([80, 80, 140]);
  });

  it('by missing the deadline forfeits one seat, and gives the next its full time', () => {
    const game = givenLeague({ turnSeconds: 60 }).wordZap({ players: THREE, bid: 20 });
    game.league.wait(600);
    expect(game.expire()).toMatchObject([{ data: { playerId: 'Ada', reason: 'timeout' } }]);
    expect([game.turnOf, game.now.deadlineMs]).toEqual(['Bob', 660_000]);
  });

  it('out of turn gives the seat on turn no more time', () => {
    const game = givenLeague({ turnSeconds: 60 }).wordZap({ players: THREE });
    game.league.wait(30);
    game.resign('Cyd');
    expect([game.turnOf, game.now.deadlineMs]).toEqual(['Ada', 60_000]);
  });

  it('by removal still settles the bid when the game ends', () => {
    const game = givenLeague().wordZap({ players: THREE, bid: 20 });
    game.league.remove('Bob');
    game.resign('Cyd');
    expect(game.league.points(...THREE)).toEqual([140, 80, 80]);
    expect(game.league.player('Bob').status).toBe('removed');
  });
});

describe('after 100 rounds', () => {
  it.each([0, 1])('the seats tie, when seat %i began', (firstSeat) => {
    const game = givenLeague().wordZap({ bid: 20, firstSeat });
    for (let move = 1; move < 200; move++) game.pass();
    expect(typesOf(game.pass())).toEqual(['TurnPassed', 'GamePlayed']);
    expect(game.league.player('Bob')).toMatchObject({ points: 100, available: 100, played: 1, tied: 1 });
  });

  it('they share forfeited bids, the remainder a point each in seat order', () => {
    const game = givenLeague().wordZap({ players: FOUR, bid: 11, firstSeat: 1 });
    game.resign('Bob');
    for (let move = 1; move <= 300; move++) game.pass();
    expect(game.results).toEqual(['tie', 'loss', 'tie', 'tie']);
    expect(game.league.points(...FOUR)).toEqual([104, 89, 104, 103]);
  });

  it('an empty rack on the very last turn still wins', () => {
    const game = givenLeague().wordZap({});
    for (let move = 1; move < 200; move++) game.pass();
    game.play('Bob', game.racks[1]);
    expect(game.results).toEqual(['loss', 'win']);
  });
});

it('neither makes nor destroys points, whoever resigns, is removed or is late', () => {
  const departure = fc.tuple(fc.constantFrom('resign', 'remove', 'late', 'pass'), fc.constantFrom(...FOUR));
  const conserves = fc.property(fc.integer({ min: 1, max: 100 }), fc.array(departure), (bid, steps) => {
    const league = givenLeague();
    const game = league.wordZap({ players: FOUR, bid, firstSeat: bid % 4 });
    for (const [step, playerId] of steps) {
      if (step === 'late') league.wait(86_400);
      const acts = { resign: () => game.resign(playerId), remove: () => league.remove(playerId) };
      refusalOf(acts[step] ?? (() => (step === 'late' ? game.expire() : game.pass(playerId))));
    }
    while (game.now.status === 'playing') game.pass();
    expect(league.points(...FOUR).reduce((sum, points) => sum + points)).toBe(400);
    expect(FOUR.map((playerId) => league.player(playerId).available)).toEqual(league.points(...FOUR));
  });
  fc.assert(conserves, { seed: 1, numRuns: 100 });
});
