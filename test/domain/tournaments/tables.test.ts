import { describe, expect, it } from '@jest/globals';
import dilemma from '../../../examples/dilemma.js';
import {
  openGameIn,
  openRoundOf,
  pointsIn,
  roundsOf,
  tournamentOf,
  wantsAGame,
} from '../../../src/domain/tournaments/records.js';
import { standingsOf } from '../../../src/domain/tournaments/standings.js';
import { tableSizes, tablesOf } from '../../../src/domain/tournaments/tables.js';
import { GivenGame, givenLeague, refusalOf } from '../../support/given.js';
import { seeded } from './paper-tournament.js';
import { showdown } from './showdown.js';

const label = 'cup';
const sum = (figures: number[]) => figures.reduce((a, b) => a + b, 0);
const seedOf = (id: string) => Number(id.slice(1));
const pairsAt = (ids: string[]) => ids.flatMap((a) => ids.filter((b) => a < b).map((b) => `${a} ${b}`));

/** Plays the director's part. */
class Contest {
  readonly league = givenLeague({ outsideGames: [{ kind: 'catan', title: 'Catan' }] });
  readonly ids: string[];

  constructor(size: number, settings: object, game: object = showdown(2)) {
    this.ids = Array.from({ length: size }, (_, seed) => `p${seed + 1}`);
    for (const id of this.ids) this.league.load(game).add(id);
    const usual = {
      kind: game.kind,
      format: 'swiss',
      playerIds: this.ids,
      gamesPerPairing: 1,
      turnSeconds: 10,
    };
    this.give('CreateTournament', { ...usual, ...settings });
  }

  give(type, fields = {}, actor?) {
    return this.league.when({ type, label, ...fields }, actor);
  }

  get now() {
    return tournamentOf(this.league.state, label);
  }

  get rounds() {
    return roundsOf(this.league.state, this.now);
  }

  get standings() {
    return standingsOf(this.now, this.rounds);
  }

  get scores() {
    return Object.fromEntries(this.standings.map(({ playerId, score }) => [playerId, score]));
  }

  run(play: (game: GivenGame) => void, beforeRound = () => {}) {
    const { league } = this;
    this.give('StartTournament');
    while (this.now.status === 'running') {
      for (const { id } of openRoundOf(league.state, this.now)) {
        while (wantsAGame(league.state.pairings.get(id)!)) {
          league.when({ type: 'PlayPairing', pairing: id, ...league.newGame() }, 'system');
          const gameId = openGameIn(league.state.pairings.get(id)!);
          if (gameId) play(new GivenGame(league, gameId));
        }
      }
      beforeRound();
      this.give('AdvanceTournament', {}, 'system');
    }
    return this;
  }
}

const showing = (numberOf: (id: string) => number) => (game: GivenGame) => {
  for (const id of game.toMove) game.by(id, { number: numberOf(id) });
};

describe('by scores', () => {
  it('tit-for-tat finishes above the defector, who is first by results', () => {
    const play = (game: GivenGame) => {
      while (game.now.status === 'playing') {
        const id = game.turnOf!;
        const { seat, rounds } = game.view(id);
        game.by(id, { choice: id === 'p1' ? 'defect' : (rounds.at(-1)?.[1 - seat] ?? 'cooperate') });
      }
    };
    const by = (scoring) => new Contest(5, { format: 'round-robin', scoring }, dilemma).run(play);
    // Ten rounds give 30 each between two who cooperate, and 14 to 9 against the defector. The bye gives nothing.
    expect(by('scores').scores).toEqual({ p1: 56, p2: 99, p3: 99, p4: 99, p5: 99 });
    expect(by('results').standings[0]).toMatchObject({ playerId: 'p1', score: 4 });
  });

  it('a Swiss gives a bye the mean of all the player’s games, whatever their size or sign', () => {
    const numbers = { p1: [9e10, 1], p2: [-4, -1], p3: [5, 2] };
    const contest = new Contest(3, { scoring: 'scores', rounds: 3 }).run(
      showing((id) => numbers[id].shift()),
    );
    expect(contest.scores).toEqual({ p1: 1.5 * (9e10 + 1), p2: -7.5, p3: 10.5 });
  });

  it('a knockout is won by the higher sum, also below 0 and with fewer wins', () => {
    const numbers = { p1: [-1, -1, -9], p2: [-2, -2, -2] };
    const contest = new Contest(2, { format: 'knockout', scoring: 'scores', gamesPerPairing: 3 });
    expect(contest.run(showing((id) => numbers[id].shift())).standings).toMatchObject([
      { playerId: 'p2', rank: 1, score: -6 },
      { playerId: 'p1', rank: 2, score: -11 },
    ]);
  });
});

describe('tables', () => {
  it.each([
    [22, true, [4, 4, 4, 4, 3, 3]],
    [22, false, [4, 4, 4, 4, 4]],
    [9, true, [3, 3, 3]],
    [5, true, [4]],
    [3, true, [3]],
    [3, false, []],
  ])('seat %i players, with smaller tables %s, at %j', (players, smallerTables, sizes) => {
    expect(tableSizes(players, { seats: 4, smallerTables })).toEqual(sizes);
  });

  it('give each seat the share that it beat, and everybody each seat once', () => {
    const orders: string[] = [];
    const contest = new Contest(4, { seats: 4, rounds: 1, gamesPerPairing: 4 }).run((game) => {
      orders.push(game.now.seats.map(({ playerId }) => seedOf(playerId)).join(''));
      showing((id) => ({ p1: 9, p2: 5, p3: 5, p4: 0 })[id])(game);
    });
    expect(orders).toEqual(['1234', '2341', '3412', '4123']);
    expect(contest.scores).toEqual({ p1: 4, p2: 2, p3: 2, p4: 0 });
  });

  it.each([
    ['play on without a withdrawn player', 3, { p1: 2, p2: 1.166667, p3: 0.333333, p4: 0 }],
    ['share what is left if the game needs every seat', 4, { p1: 1.666667, p2: 1.333333, p3: 1, p4: 0 }],
  ])('%s', (_, fewest, scores) => {
    const contest = new Contest(4, { seats: 4, rounds: 1, gamesPerPairing: 2 }, showdown(fewest));
    contest.run((game) => {
      if (game.now.capacity === 4) {
        game.resign('p4');
        expect(contest.give('LeaveTournament', { playerId: 'p4' })).toHaveLength(1);
      }
      showing((id) => -seedOf(id))(game);
    });
    expect(contest.scores).toEqual(scores);
  });

  it('have like scores and few second meetings, for 22 players over four rounds', () => {
    const { rounds } = new Contest(22, { seats: 4, rounds: 4 }).run(showing((id) => -seedOf(id)));
    const pairs = rounds.flat().flatMap(({ playerIds }) => pairsAt(playerIds));
    expect(new Set(pairs).size / pairs.length).toBeGreaterThan(0.95);
    const [first, second] = rounds;
    const winners = first!.map((table) => table.playerIds[pointsIn(table).indexOf(1)]);
    expect(winners).toEqual(expect.arrayContaining(second![0]!.playerIds));
  });

  it('cannot be bettered by exchanging any two players', () => {
    for (let seed = 1; seed <= 30; seed++) {
      const below = seeded(seed);
      const seating = { seats: 3 + below(4), smallerTables: below(2) === 0 };
      const field = Array.from({ length: 8 + below(14) }, (_, index) => ({
        id: `p${index}`,
        level: 0,
        met: [] as string[],
        byes: 0,
        lead: 0,
      }));
      const of = (id: string) => field[seedOf(id)]!;
      const costOfARepeat = () => Math.ceil((1 + Math.max(...field.map(({ level }) => level))) ** 2 / 2);
      const costOf = (tables: string[][]) =>
        sum(
          tables.flatMap(pairsAt).map((pair) => {
            const [a, b] = pair.split(' ').map(of);
            return costOfARepeat() * a!.met.filter((id) => id === b!.id).length + (a!.level - b!.level) ** 2;
          }),
        );
      for (let round = 0; round < 4; round++) {
        const tables = tablesOf(field, seating)!.filter(({ length }) => length > 1);
        const costs = pairsAt(tables.flat()).map((pair) => {
          const [a, b] = pair.split(' ');
          return costOf(tables.map((ids) => ids.map((id) => (id === a ? b! : id === b ? a! : id))));
        });
        expect(Math.min(...costs)).toBeGreaterThanOrEqual(costOf(tables));
        for (const ids of tables)
          for (const id of ids) {
            of(id).met.push(...ids.filter((other) => other !== id));
            of(id).level += below(4);
          }
      }
    }
  });

  it('seat everybody once and add up, with forfeits, absences, withdrawals and late entries', () => {
    const seen = new Set<string>();
    for (let seed = 1; seed <= 40; seed++) {
      const below = seeded(seed);
      const [seats, gamesPerPairing, isSmallerAllowed] = [2 + below(7), 1 + below(3), below(2) === 0];
      const fewest = isSmallerAllowed ? Math.max(2, seats - 1) : seats;
      const scoring = seats === 2 || below(2) ? 'scores' : 'results';
      const settings = { seats, gamesPerPairing, scoring, rounds: 4 };
      const contest = new Contest(seats + below(20), settings, showdown(fewest));
      const { league, ids } = contest;
      const anybody = () => ids[below(ids.length)];
      const attempt = (type, fields) => refusalOf(() => contest.give(type, fields));
      contest.run(
        (game) => {
          const mishap = below(14);
          if (mishap === 0) game.resign(game.turnOf);
          if (mishap === 1) attempt('LeaveTournament', { playerId: anybody() });
          while (game.now.status === 'playing') {
            if (below(25) > 0) game.by(game.turnOf!, { number: below(7) - 2 });
            else {
              league.wait(10);
              game.expire();
            }
          }
        },
        () => {
          attempt('NoteAbsence', { playerId: anybody(), round: contest.rounds.length + 1, halves: below(2) });
          if (below(2)) league.add((ids[ids.length] = `p${ids.length + 1}`));
          attempt('EnterTournament', { playerId: below(3) ? ids.at(-1) : anybody() });
        },
      );
      const { now, rounds, scores } = contest;
      expect([now.status, now.reason === undefined]).toEqual(['finished', rounds.length === now.rounds]);
      for (const [index, round] of rounds.entries()) {
        const seated = [...round.flatMap(({ playerIds }) => playerIds), ...(now.leftOut?.[index + 1] ?? [])];
        expect(new Set(seated).size).toBe(seated.length);
        const sizes = round.map(({ playerIds }) => playerIds.length);
        expect(sizes.filter((size) => size > seats || (size > 1 && size < fewest))).toEqual([]);
        expect(sizes.filter((size) => size === 1).length).toBeLessThan(fewest);
      }
      // Each player's score again, from the games themselves.
      for (const id of now.playerIds) {
        const own = rounds.flat().filter(({ playerIds }) => playerIds.includes(id));
        const games = own.flatMap(({ games, playerIds }) => games.map((game) => ({ ...game, playerIds })));
        const gains = games.flatMap((game) => {
          const { seats: all = [] } = league.state.games.get(game.id ?? '') ?? {};
          const seat = all.find(({ playerId }) => playerId === id);
          if (!seat) return [];
          if (scoring === 'scores' || !seat.place) return seat.score ?? 0;
          const others = all.filter((other) => other !== seat);
          return (
            sum(others.map(({ place }) => (place > seat.place ? 1 : place < seat.place ? 0 : 0.5))) /
            others.length
          );
        });
        const taken = games.filter((game) => !game.id && !game.forfeited!.includes(id));
        const absences = (now.absences ?? []).filter(
          ({ playerId, round }) => playerId === id && now.leftOut?.[round]?.includes(id),
        );
        const free =
          gamesPerPairing *
          (own.filter(({ playerIds }) => playerIds.length === 1).length +
            sum(absences.map(({ points }) => points)));
        const rest =
          scoring === 'scores'
            ? ((free + taken.length) * sum(gains)) / (gains.length || 1)
            : free +
              sum(
                taken.map(
                  ({ playerIds: { length }, forfeited }) =>
                    (length - 1 + forfeited!.length) / (2 * length - 2),
                ),
              );
        expect(scores[id]).toBeCloseTo(sum(gains) + rest, 5);
      }
      for (const { events } of league.log) for (const { type } of events) seen.add(type);
    }
    expect([...seen]).toEqual(
      expect.arrayContaining([
        'TableLeft',
        'PairingForfeited',
        'SeatForfeited',
        'AbsenceNoted',
        'TournamentEntered',
      ]),
    );
  });

  it('are set by hand only in sizes that the game allows', () => {
    const contest = new Contest(7, { seats: 4 }, showdown(3));
    contest.give('StartTournament');
    const redraw = (text: string) =>
      refusalOf(() =>
        contest.give('RedrawRound', {
          pairings: text.split(' ').map((table) => [...table].map((seed) => `p${seed}`)),
        }),
      );
    for (const wrong of ['12 345', '12345', '123 345', '1 2']) expect(redraw(wrong)).not.toBe('accepted');
    expect(redraw('123 4 5')).toBe('accepted');
  });

  it('take the places of a game played elsewhere', () => {
    const contest = new Contest(4, { kind: 'catan', seats: 4, rounds: 1 });
    contest.give('StartTournament');
    const enter = (places: number[], forfeited?) =>
      refusalOf(() =>
        contest.league.when({
          type: 'EnterResult',
          gameId: 'game',
          kind: 'catan',
          tournament: label,
          sides: places.map((place, seed) => ({ playerIds: [`p${seed + 1}`], place })),
          forfeited,
        }),
      );
    expect([enter([1, 2]), enter([3, 2, 2, 1], ['p4'])]).toEqual(['not-paired', 'accepted']);
    expect(contest.scores).toEqual({ p1: 0.333333, p2: 0.833333, p3: 0.833333, p4: 0 });
  });

  it('are refused where they cannot be played', () => {
    expect(() => new Contest(4, { seats: 4, format: 'knockout' })).toThrow('Only a Swiss');
    expect(() => new Contest(4, { seats: 4 }, dilemma)).toThrow('has 2 seats');
    expect(() => new Contest(4, { kind: 'catan', scoring: 'scores' })).toThrow('the service runs');
    expect(new Contest(2, { seats: 4 }).run(() => {}).now).toMatchObject({
      status: 'cancelled',
      reason: 'no-table',
    });
  });

  it('are as the highest rules at the start allow', () => {
    const contest = new Contest(7, { seats: 4 }, showdown(4));
    contest.league.load(showdown(4), { ...showdown(3), rules: 2 });
    contest.give('StartTournament');
    expect([contest.now.rules, contest.rounds[0]!.map(({ playerIds }) => playerIds.length)]).toEqual([
      2,
      [4, 3],
    ]);
  });
});
