import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import {
  openGameIn,
  openRoundOf,
  pointsIn,
  roundsOf,
  tournamentOf,
  wantsAGame,
} from '../../../src/domain/tournaments/records.js';
import { standingsOf, victorOf } from '../../../src/domain/tournaments/standings.js';
import { GivenGame, givenLeague } from '../../support/given.js';

type Outcome = 'first' | 'second' | 'tie' | 'no-show' | 'both miss' | 'withdraw' | 'remove';

const HANDS = { first: ['paper', 'rock'], second: ['rock', 'paper'], tie: ['rock', 'rock'] };
const label = 'cup';

/** Plays the director's part, and has each game end as `outcomeOf` says. */
function played(format, size, outcomeOf: (players: string[]) => Outcome, more = {}) {
  const league = givenLeague();
  const playerIds = Array.from({ length: size }, (_, seed) => `p${seed + 1}`);
  for (const id of playerIds) league.add(id);
  league.when({
    type: 'CreateTournament',
    label,
    kind: DUEL,
    format,
    playerIds,
    gamesPerPairing: 1,
    terms: { throws: 1 },
    turnSeconds: 10,
    ...more,
  });
  league.when({ type: 'StartTournament', label });
  const now = () => tournamentOf(league.state, label);

  function play(game: GivenGame) {
    const players = game.now.seats.map(({ playerId }) => playerId);
    const outcome = outcomeOf(players);
    if (outcome === 'withdraw') return league.when({ type: 'LeaveTournament', label, playerId: players[0]! });
    if (outcome === 'remove') return league.remove(players[1]!);
    if (outcome in HANDS) return players.forEach((id, seat) => game.by(id, { hand: HANDS[outcome][seat] }));
    if (outcome === 'no-show') game.by(players[0]!, { hand: 'rock' });
    league.wait(10);
    game.expire();
  }

  for (let rounds = 0; now().status === 'running'; rounds++) {
    expect(rounds).toBeLessThan(65);
    for (const { id } of openRoundOf(league.state, now())) {
      while (wantsAGame(league.state.pairings.get(id)!)) {
        league.when({ type: 'PlayPairing', pairing: id, ...league.newGame() }, 'system');
        const gameId = openGameIn(league.state.pairings.get(id)!);
        if (gameId) play(new GivenGame(league, gameId));
      }
    }
    league.when({ type: 'AdvanceTournament', label }, 'system');
  }
  const rounds = roundsOf(league.state, now());
  return { league, playerIds, tournament: now(), rounds, standings: standingsOf(now(), rounds) };
}

const seedOf = (id: string) => Number(id.slice(1));
const bySeed = ([a, b]: string[]): Outcome => (seedOf(a!) < seedOf(b!) ? 'first' : 'second');
const meetings = (rounds) => rounds.flat().map(({ playerIds }) => playerIds.toSorted().join());

function forRandomTournaments(format, sizes: number[], check: (outcome: ReturnType<typeof played>) => void) {
  const outcomes = fc.oneof(
    { arbitrary: fc.constantFrom<Outcome>('first', 'second', 'tie'), weight: 12 },
    fc.constantFrom<Outcome>('no-show', 'both miss', 'withdraw', 'remove'),
  );
  for (const size of sizes) {
    const script = fc.sample(outcomes, { seed: size, numRuns: 499 });
    let games = 0;
    const outcome = played(format, size, () => script[games++ % script.length]!, {
      gamesPerPairing: size < 12 ? 1 + (size % 3) : 1,
      ...(format === 'swiss' && { rounds: size < 20 ? size : 7 }),
    });
    expect(outcome.tournament.status).toBe('finished');
    for (const round of outcome.rounds) {
      const seated = round.flatMap(({ playerIds }) => playerIds);
      expect(new Set(seated).size).toBe(seated.length);
    }
    for (const { games: played } of outcome.rounds.flat()) {
      const firsts = played.flatMap(({ first }) => first ?? []);
      expect(firsts.filter((first, index) => first === firsts[index - 1])).toEqual([]);
    }
    check(outcome);
  }
}

const EVERY_SIZE = Array.from({ length: 63 }, (_, index) => index + 2);

describe('with ties, withdrawals and no-shows', () => {
  it('a round robin has everybody meet everybody once, and shares the first move', () => {
    forRandomTournaments('round-robin', [...EVERY_SIZE.slice(0, 20), 33, 63, 64], ({ rounds, playerIds }) => {
      const pairs = rounds.flat().filter((pairing) => pairing.playerIds.length === 2);
      expect(new Set(meetings([pairs])).size).toBe(pairs.length);
      expect(pairs).toHaveLength((playerIds.length * (playerIds.length - 1)) / 2);
      for (const id of playerIds)
        expect(
          Math.abs(
            2 * pairs.filter((pairing) => pairing.playerIds[0] === id).length - (playerIds.length - 1),
          ),
        ).toBeLessThanOrEqual(1);
    });
  });

  it('a Swiss has no rematch, and has all its rounds or says why not', () => {
    forRandomTournaments('swiss', [...EVERY_SIZE.slice(0, 18), 33, 64], ({ rounds, tournament }) => {
      const pairs = rounds.flat().filter((pairing) => pairing.playerIds.length === 2);
      expect(new Set(meetings([pairs])).size).toBe(pairs.length);
      expect(tournament.reason === undefined).toBe(rounds.length === tournament.rounds);
    });
  });

  it('a knockout halves its field, and has one winner', () => {
    forRandomTournaments('knockout', EVERY_SIZE, ({ rounds, standings, tournament, playerIds }) => {
      expect(rounds.map(({ length }) => length)).toEqual(
        rounds.map((_, index) => 2 ** (Math.ceil(Math.log2(playerIds.length)) - index - 1)),
      );
      const byes = rounds[0]!
        .filter((pairing) => pairing.playerIds.length === 1)
        .map((pairing) => seedOf(pairing.playerIds[0]!));
      expect(byes.filter((seed) => seed > byes.length)).toEqual([]);
      expect(standings.filter(({ rank }) => rank === 1)).toMatchObject([
        { playerId: victorOf(tournament, rounds.at(-1)![0]!) },
      ]);
    });
  });
});

describe('worked by hand', () => {
  const table = ({ standings }) =>
    standings.map(({ playerId, rank, score, tieBreaks }) => [playerId, rank, score, ...tieBreaks]);
  /** `wins` lists winner and loser; any other game is a tie. */
  const scripted =
    (...wins: string[]) =>
    ([a, b]: string[]): Outcome =>
      wins.includes(`${a}>${b}`) ? 'first' : wins.includes(`${b}>${a}`) ? 'second' : 'tie';

  it('Sonneborn–Berger parts equal scores in a round robin', () => {
    // p1 beat p2 (2) and p4 (½): 2.5. p2 beat p3 (1½) and p4 (½): 2. p3 beat p1 (2) and tied p4 (¼): 2.25. p4 tied p3: ¾.
    expect(table(played('round-robin', 4, scripted('p1>p2', 'p1>p4', 'p3>p1', 'p2>p3', 'p2>p4')))).toEqual([
      ['p1', 1, 2, 2.5, 2],
      ['p2', 2, 2, 2, 2],
      ['p3', 3, 1.5, 2.25, 1],
      ['p4', 4, 0.5, 0.75, 0],
    ]);
  });

  it('a Swiss gives the bye to the lowest, and counts it as an opponent with one’s own score, up to half the rounds', () => {
    // Round 1: p1 beats p2, and p3 has the bye. Round 2: p1 beats p3, and p2 has it.
    const outcome = played('swiss', 3, bySeed, { rounds: 2 });
    expect(meetings(outcome.rounds)).toEqual(['p1,p2', 'p3', 'p1,p3', 'p2']);
    expect(table(outcome)).toEqual([
      ['p1', 1, 2, 2, 2],
      ['p2', 2, 1, 3, 1],
      ['p3', 2, 1, 3, 1],
    ]);
  });

  it('the top two seeds meet only in the final, and a tie plays three more games before the higher seed goes on', () => {
    expect(meetings(played('knockout', 6, bySeed).rounds)).toEqual([
      'p1',
      'p4,p5',
      'p2',
      'p3,p6',
      'p1,p4',
      'p2,p3',
      'p1,p2',
    ]);
    const { rounds, standings } = played('knockout', 2, () => 'tie');
    expect([pointsIn(rounds[0]![0]!), standings[0]!.playerId]).toEqual([[2, 2], 'p1']);
    expect(played('knockout', 2, () => 'both miss').rounds[0]![0]!.games).toHaveLength(1);
  });
});

describe('a tournament', () => {
  it('is cancelled with fewer than two entrants', () => {
    expect(played('swiss', 1, bySeed).tournament.status).toBe('cancelled');
  });

  it('has a voided game played again while its round is open, and once it has finished', () => {
    const league = givenLeague({ games: [], gamesPerDay: 1 });
    league.when({
      type: 'CreateTournament',
      label,
      kind: DUEL,
      format: 'knockout',
      playerIds: ['Ada', 'Bob'],
      gamesPerPairing: 1,
      terms: { throws: 1 },
    });
    league.when({ type: 'StartTournament', label });
    function next() {
      const opening = league.newGame();
      league.when({ type: 'PlayPairing', pairing: 'cup/1/1', ...opening }, 'system');
      const game = new GivenGame(league, opening.gameId);
      game.resign('Bob');
      return game;
    }
    next().void();
    expect(league.when({ type: 'AdvanceTournament', label }, 'system')).toEqual([]);
    const again = next();
    league.when({ type: 'AdvanceTournament', label }, 'system');
    again.void();
    expect(tournamentOf(league.state, label).status).toBe('running');
    expect(league.player('Ada')).toMatchObject({ points: 100, played: 0 });
  });
});
