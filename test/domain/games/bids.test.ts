import { describe, expect, it } from '@jest/globals';
import { givenLeague, refusalOf, typesOf } from '../../support/given.js';

describe('a bid', () => {
  it('is held, and moves no points until the game ends', () => {
    const league = givenLeague();
    league.codeBreak({ bid: 60 });
    expect(league.player('Ada')).toMatchObject({ points: 100, available: 40, played: 0 });
  });

  it("runs from 1 to the player's available points", () => {
    const league = givenLeague();
    league.codeBreak({ bid: 60 });
    expect(refusalOf(() => league.codeBreak({ bid: 0 }))).toBe('invalid-request');
    expect(refusalOf(() => league.codeBreak({ bid: 41 }))).toBe('not-enough-points');
    expect(refusalOf(() => league.codeBreak({ bid: 40 }))).toBe('accepted');
  });

  it('can lose everything, and then nothing is left to bid', () => {
    const league = givenLeague();
    league.codeBreak({ bid: 100 }).resign();
    expect(league.points('Ada')).toEqual([0]);
    expect(refusalOf(() => league.codeBreak({ bid: 1 }))).toBe('not-enough-points');
  });

  it('is refused to a player with 20 open games, until one ends', () => {
    const league = givenLeague();
    const games = Array.from({ length: 20 }, () => league.codeBreak({ bid: 1 }));
    const waiting = league.wordZap({ players: ['Bob'], seats: 2 });
    expect(refusalOf(() => league.codeBreak({ bid: 1 }))).toBe('limit-exceeded');
    expect(refusalOf(() => waiting.join('Ada'))).toBe('limit-exceeded');
    games[0].resign();
    expect(refusalOf(() => waiting.join('Ada'))).toBe('accepted');
  });

  it('is taken from a player with 10^15 points, and from nobody above', () => {
    const league = givenLeague({ startingPoints: 10 ** 15 });
    league.codeBreak({ bid: 10 ** 12 }).guess('123');
    expect(league.points('Ada')).toEqual([1_001_000_000_000_000]);
    expect(refusalOf(() => league.codeBreak({ bid: 1 }))).toBe('limit-exceeded');
  });

  it('is refused in a closed league, whose open games run on', () => {
    const league = givenLeague();
    const [open, waiting] = [league.codeBreak(), league.wordZap({ seats: 3, bid: 10 })];
    league.when({ type: 'ConfigureLeague', settings: { closed: true } });
    expect(refusalOf(() => league.codeBreak())).toBe('league-closed');
    expect(refusalOf(() => waiting.join('Cyd'))).toBe('league-closed');
    open.guess('123');
    expect(league.points('Ada')).toEqual([110]);
  });
});

describe('a deadline', () => {
  it('is one day by default, and loses the bid', () => {
    const league = givenLeague();
    const game = league.codeBreak({ bid: 30 });
    league.wait(86_399);
    expect(game.expire()).toEqual([]);
    league.wait(1);
    expect(refusalOf(() => game.guess('123'))).toBe('game-over');
    expect(typesOf(game.expire())).toEqual(['SeatForfeited', 'GamePlayed', 'PointsChanged']);
    expect(league.player('Ada')).toMatchObject({ points: 70, lost: 1 });
    expect(game.expire()).toEqual([]);
  });

  it('counts from the move that began the turn, and not from a refused one', () => {
    const league = givenLeague({ turnSeconds: 60 });
    const game = league.codeBreak();
    league.wait(50);
    game.guess('456');
    league.wait(50);
    refusalOf(() => game.guess('111'));
    expect(game.now.deadlineMs).toBe(110_000);
  });

  it('keeps the turnSeconds that the game opened with', () => {
    const league = givenLeague({ turnSeconds: 60 });
    const game = league.codeBreak();
    league.when({ type: 'ConfigureLeague', settings: { turnSeconds: 1 } });
    expect(game.after('456').now.deadlineMs).toBe(60_000);
  });
});

describe('a void', () => {
  it.each(['paper', 'scissors', 'rock'])('reverses the points and counts of throwing %s', (hand) => {
    const game = givenLeague().rockPaperScissors({ computer: 'rock', bid: 30 });
    game.throw(hand);
    game.void();
    expect(game.now.status).toBe('voided');
    expect(game.league.player('Ada')).toMatchObject({ points: 100, played: 0, won: 0, lost: 0, tied: 0 });
  });

  it('gives every seat of Word Zap its own back', () => {
    const game = givenLeague().wordZap({ bid: 30 });
    game.resign('Ada');
    expect(game.void().slice(1)).toMatchObject([
      { data: { playerId: 'Ada', delta: 30, points: 100, reason: 'void', gameId: game.id } },
      { data: { playerId: 'Bob', delta: -30, points: 100, reason: 'void', gameId: game.id } },
    ]);
  });

  it('of a friendly changes no counts', () => {
    const game = givenLeague().wordZap({});
    game.resign('Ada');
    game.void();
    expect(game.league.player('Bob')).toMatchObject({ played: 0, won: 0 });
  });

  it('is refused while the winnings are not available', () => {
    const league = givenLeague();
    const won = league.codeBreak({ bid: 30 }).after('123');
    const open = league.codeBreak({ bid: 101 });
    expect(refusalOf(() => won.void())).toBe('not-enough-points');
    open.guess('123');
    expect(refusalOf(() => won.void())).toBe('accepted');
  });

  it('is refused before a total could become inexact, unless a release has taken it', () => {
    const league = givenLeague({ startingPoints: 10 ** 15 });
    const lost = Array.from({ length: 7_001 }, () => {
      const game = league.codeBreak({ bid: 10 ** 12 });
      game.resign();
      league.correct('Ada', 10 ** 12);
      return game;
    });
    const last = lost.pop()!;
    for (const game of lost) game.void();
    expect(league.points('Ada')).toEqual([8 * 10 ** 15]);
    expect(refusalOf(() => last.void())).toBe('limit-exceeded');
    league.isReplay = true;
    expect(refusalOf(() => last.void())).toBe('accepted');
  });

  it('is refused for a game that is open, voided, cancelled or had a removed player', () => {
    const league = givenLeague();
    const [open, voided] = [league.codeBreak(), league.codeBreak().after('123')];
    const [cancelled, deserted] = [league.wordZap({ seats: 3 }), league.wordZap({ bid: 5 })];
    voided.void();
    cancelled.resign('Ada');
    league.remove('Bob');
    const refusals = [open, voided, cancelled, deserted].map((game) => refusalOf(() => game.void()));
    expect(refusals).toEqual(['not-voidable', 'game-over', 'game-over', 'not-voidable']);
  });
});

describe('a turn that the service extends', () => {
  const extend = (game, waitedMs, actor = 'system') =>
    game.league.when({ type: 'ExtendTurn', gameId: game.id, waitedMs }, actor);

  it('in version 1 got back the time that a move waited, only if it came in time', () => {
    const league = givenLeague({ turnSeconds: 10 });
    const game = league.codeBreak();
    expect(extend(game, 1)).toEqual([]);
    league.wait(30);
    expect(extend(game, 20_000)).toEqual([]);
    expect(refusalOf(() => extend(game, 29_000, 'admin'))).toBe('forbidden');
    expect(typesOf(extend(game, 29_000))).toEqual(['TurnExtended']);
    expect(game.now.deadlineMs).toBe(39_000);
  });
});
