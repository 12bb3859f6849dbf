import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import {
  absentIn,
  isDecided,
  openGameIn,
  openRoundOf,
  type Pairing,
  roundsOf,
  tournamentOf,
  wantsAGame,
} from '../../../src/domain/tournaments/records.js';
import { standingsOf } from '../../../src/domain/tournaments/standings.js';
import { GivenHistory, idOf } from '../../support/given-history.js';
import { GivenGame, givenLeague, refusalOf, typesOf } from '../../support/given.js';

const label = 'cup';
const HANDS = { first: ['paper', 'rock'], second: ['rock', 'paper'], tie: ['rock', 'rock'] };
const PLACES = { first: [1, 2], second: [2, 1], tie: [1, 1] };

type Outcome = keyof typeof HANDS | 'one misses' | 'both miss';

/** A tournament of chess, unless `settings` name another game, with two more players who could come late. */
class Evening {
  readonly league = givenLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  readonly ids: string[];

  constructor(format: string, size: number, settings = {}) {
    this.ids = Array.from({ length: size + 2 }, (_, seed) => `p${seed + 1}`);
    for (const id of this.ids) this.league.add(id);
    const playerIds = this.ids.slice(0, size);
    this.give('CreateTournament', {
      kind: 'chess',
      format,
      playerIds,
      gamesPerPairing: 1,
      turnSeconds: 10,
      ...settings,
    });
  }

  get now() {
    return tournamentOf(this.league.state, label);
  }

  get rounds() {
    return roundsOf(this.league.state, this.now);
  }

  get open() {
    return openRoundOf(this.league.state, this.now);
  }

  give(type: string, fields = {}, actor?) {
    return this.league.when({ type, label, ...fields }, actor);
  }

  refusal(type: string, fields = {}, actor?) {
    return refusalOf(() => this.give(type, fields, actor));
  }

  start() {
    this.give('StartTournament');
    return this.direct();
  }

  /** The service's part. */
  direct() {
    do
      for (const { id } of this.open.filter(wantsAGame))
        this.give('PlayPairing', { pairing: id, ...this.league.newGame() }, 'system');
    while (this.give('AdvanceTournament', {}, 'system').length > 0);
    return this;
  }

  play(pairing: Pairing, outcome: Outcome = 'first') {
    const { playerIds } = pairing;
    const gameId = openGameIn(pairing);
    if (gameId === undefined) {
      const sides = playerIds.map((id, side) => ({ playerIds: [id], place: PLACES[outcome]?.[side] ?? 1 }));
      const forfeited = { 'one misses': playerIds.slice(1), 'both miss': playerIds }[outcome];
      this.give('EnterResult', {
        ...this.league.newGame(),
        kind: 'chess',
        tournament: label,
        sides,
        forfeited,
      });
      return;
    }
    const game = new GivenGame(this.league, gameId);
    if (outcome in HANDS) return playerIds.forEach((id, side) => game.by(id, { hand: HANDS[outcome][side] }));
    if (outcome === 'one misses') game.by(playerIds[0], { hand: 'rock' });
    this.league.wait(10);
    game.expire();
  }

  playRound() {
    for (const pairing of this.open)
      if (pairing.playerIds.length === 2 && !isDecided(pairing)) this.play(pairing);
    return this.direct();
  }

  void(round: number, board: number) {
    return new GivenGame(this.league, this.rounds[round - 1][board - 1].games[0].id).void();
  }

  scores() {
    return Object.fromEntries(
      standingsOf(this.now, this.rounds).map(({ playerId, score }) => [playerId, score]),
    );
  }

  problems() {
    const history = new GivenHistory(this.league);
    for (const event of history.events)
      event.data = JSON.parse(JSON.stringify(event.data).replace(/"(p\d+)"/g, (_, id) => `"${idOf(id)}"`));
    return history.report().problems;
  }
}

const seats = (round: Pairing[]) => round.map(({ playerIds }) => playerIds.toSorted().join());

describe('whatever an organiser does', () => {
  const OUTCOMES = [...Array(3).fill(Object.keys(HANDS)).flat(), 'one misses', 'both miss'];

  function run(format: string, size: number) {
    const dice = fc.sample(fc.noBias(fc.nat(2 ** 20)), { seed: size, numRuns: 1999 });
    let thrown = 0;
    const below = (limit: number) => dice[thrown++ % dice.length] % limit;
    const pick = (list) => list[below(list.length)];
    const isPlayedHere = size % 4 === 1;
    const evening = new Evening(format, size, {
      hold: size % 3 === 0,
      gamesPerPairing: size % 7 === 0 ? 2 : 1,
      ...(format === 'swiss' && { rounds: Math.min(size, 5) }),
      ...(isPlayedHere && { kind: DUEL, terms: { throws: 1 }, turnSeconds: 10 }),
    }).start();
    const { league, ids } = evening;
    const gameIds = () => evening.rounds.flat().flatMap(({ games }) => games.flatMap(({ id }) => id ?? []));
    const mend = () => gameIds().length > 0 && new GivenGame(league, pick(gameIds())).void();
    const round = () => evening.now.sizes.length + below(2);
    const steps = [
      mend,
      mend,
      () => evening.give('LeaveTournament', { playerId: pick(ids) }),
      () => evening.give('EnterTournament', { playerId: pick([...evening.now.withdrawn, ...ids.slice(-2)]) }),
      () => evening.give('NoteAbsence', { playerId: pick(ids), round: round(), halves: below(2) }),
      () => evening.give('TakeBackAbsence', pick(evening.now.absences ?? []) ?? { playerId: 'p1', round: 1 }),
      () => evening.give('RedrawRound'),
      () => evening.give('RedrawRound', { pairings: [[pick(ids), pick(ids)]] }),
      () => below(4) === 0 && league.remove(pick(ids)),
    ];

    let meddlings = 30;
    for (let turn = 0; evening.now.status === 'running'; turn++) {
      expect(turn).toBeLessThan(5000);
      const waiting = evening.open.filter((each) => wantsAGame(each) || openGameIn(each) !== undefined);
      const isFresh = waiting.length >= evening.open.length - 1;
      if (meddlings > 0 && below(isFresh ? 2 : size) === 0 && meddlings--) refusalOf(pick(steps));
      else if (waiting.length === 0) evening.give('StartTournament');
      else {
        const pairing = pick(waiting);
        const game = league.state.games.get(openGameIn(pairing) ?? '');
        // Another game's deadline has let this one's pass too.
        if (!game || evening.give('ExpireGame', { gameId: game.id }, 'system').length === 0)
          evening.play(pairing, pick(OUTCOMES));
      }
      evening.direct();
      if (evening.now.status === 'finished' && below(2) === 0 && meddlings-- > 0) {
        refusalOf(mend);
        evening.direct();
      }
    }
    return evening;
  }

  it.each([
    ['swiss', [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17, 21, 32, 33, 63, 64]],
    ['knockout', [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17, 21, 32, 33, 63, 64]],
    ['round-robin', [2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 64]],
  ])('a %s ends, has no rematch, and replays clean', (format, sizes) => {
    const seen = new Set<string>();
    for (const size of sizes) {
      const evening = run(format, size);
      const { now, rounds } = evening;
      expect(now.status).toBe('finished');
      expect(now.reason !== undefined).toBe(rounds.length < now.rounds);
      expect(rounds.flat().every(isDecided)).toBe(true);
      const meetings = seats(rounds.flat().filter(({ playerIds }) => playerIds.length === 2));
      expect(new Set(meetings).size).toBe(meetings.length);
      for (const [index, round] of rounds.entries()) {
        const named = round.flatMap(({ playerIds }) => playerIds);
        named.push(...absentIn(now, index + 1).map(({ playerId }) => playerId));
        expect(new Set(named).size).toBe(named.length);
      }
      expect([size, evening.problems()]).toEqual([size, []]);
      for (const { events } of evening.league.log) for (const { type } of events) seen.add(type);
    }
    const special = {
      swiss: ['RoundRedrawn', 'AbsenceNoted', 'TournamentEntered'],
      knockout: ['PairingRemade'],
    };
    expect([...seen]).toEqual(
      expect.arrayContaining(['PairingReopened', 'PairingForfeited', ...(special[format] ?? [])]),
    );
  });
});

describe('a Swiss', () => {
  it('leaves an absent player out for their points, and pairs a latecomer from the next redraw', () => {
    const evening = new Evening('swiss', 4, { rounds: 5 });
    evening.give('NoteAbsence', { playerId: 'p4', round: 1, halves: 1 });
    evening.start();
    expect(evening.now.rounds).toBe(3);
    evening.give('EnterTournament', { playerId: 'p5' });
    expect(seats(evening.rounds[0])).toEqual(['p1,p2', 'p3']);
    evening.give('RedrawRound');
    expect(seats(evening.rounds[0])).toEqual(['p1,p3', 'p2,p5']);
    expect(evening.scores()).toEqual({ p1: 0, p2: 0, p3: 0, p4: 0.5, p5: 0 });
    expect(evening.now.rounds).toBe(5);
    evening.play(evening.open[0]);
    expect(evening.refusal('RedrawRound')).toBe('round-begun');
  });

  it('lets a player ask only for their own absence, and for no points', () => {
    const evening = new Evening('swiss', 4);
    const own = evening.league.key('key', 'player', 'p1');
    const asking = (playerId, halves) => evening.refusal('NoteAbsence', { playerId, round: 1, halves }, own);
    expect([asking('p2', 0), asking('p1', 1), asking('p1', 0)]).toEqual([
      'forbidden',
      'forbidden',
      'accepted',
    ]);
  });

  it('takes no absence from a round in which the player has a result', () => {
    const evening = new Evening('swiss', 4).start();
    const [played, waiting] = evening.open;
    evening.play(played);
    const missing = ({ playerIds: [playerId] }) =>
      evening.refusal('NoteAbsence', { playerId, round: 1, halves: 0 });
    expect([missing(played), missing(waiting)]).toEqual(['round-begun', 'accepted']);
  });

  it('takes a round by hand unless it has a rematch, and those not listed are absent', () => {
    const evening = new Evening('swiss', 4).start().playRound();
    expect(() => evening.give('RedrawRound', { pairings: [['p3', 'p1']] })).toThrow('Nobody meets twice');
    evening.give('RedrawRound', { pairings: [['p2', 'p1'], ['p3']] });
    expect(evening.rounds[1].map(({ playerIds }) => playerIds)).toEqual([['p2', 'p1'], ['p3']]);
    expect([evening.now.byHand, absentIn(evening.now, 2)]).toEqual([[2], [{ playerId: 'p4', points: 0 }]]);
    expect(evening.problems()).toEqual([]);
  });

  it('takes entries and a new number of rounds only until the last round', () => {
    const evening = new Evening('swiss', 6).start();
    evening.give('ChangeTournament', { rounds: 2 });
    evening.playRound();
    expect(evening.refusal('ChangeTournament', { rounds: 3 })).toBe('tournament-closed');
    evening.play(evening.open[0]);
    expect(evening.refusal('EnterTournament', { playerId: 'p7' })).toBe('tournament-closed');
  });

  it('says why it ends without its last round', () => {
    const endWithout = (...gone: string[]) => {
      const evening = new Evening('swiss', 4, { hold: true }).start().playRound();
      for (const playerId of gone) evening.give('LeaveTournament', { playerId });
      return evening.start().now.reason;
    };
    expect([endWithout('p2', 'p4'), endWithout('p2', 'p3', 'p4')]).toEqual(['no-pairing', 'too-few']);
  });
});

describe('a result that is mended', () => {
  it('leaves later rounds standing, and the next waits for it, even if its player has withdrawn since', () => {
    const evening = new Evening('swiss', 6).start().playRound();
    const second = seats(evening.rounds[1]);
    evening.give('LeaveTournament', { playerId: 'p1' });
    evening.direct().void(1, 1);
    evening
      .direct()
      .open.slice(1)
      .filter(wantsAGame)
      .forEach((pairing) => evening.play(pairing));
    expect(evening.direct().rounds.slice(1).map(seats)).toEqual([second]);
    evening.play(evening.rounds[0][0], 'tie');
    expect([evening.direct().rounds.length, evening.scores().p1]).toEqual([3, 0.5]);
  });

  it('unmakes what it led to in a knockout, unless that has a result', () => {
    const evening = new Evening('knockout', 4).start().playRound().playRound();
    expect(() => evening.void(1, 1)).toThrow(/board 1 in round 2 of "cup", between p\d and p\d/);
    evening.void(2, 1);
    evening.void(1, 1);
    expect([evening.now.status, seats(evening.direct().rounds[1])]).toEqual(['running', ['']]);
    evening.play(evening.rounds[0][0], 'second');
    expect(seats(evening.direct().rounds[1])).toEqual(['p2,p4']);
  });

  it('is not played again once its tournament, even a finished one, is cancelled', () => {
    const evening = new Evening('knockout', 2).start().playRound();
    evening.give('CancelTournament');
    expect(typesOf(evening.void(1, 1))).toEqual(['GameVoided']);
    expect([evening.direct().now.status, evening.problems()]).toEqual(['cancelled', []]);
  });
});
