import { describe, expect, it } from '@jest/globals';
import { faultByHand, roundCount } from '../../../src/domain/tournaments/formats.js';
import { PaperTournament, seeded, written } from './paper-tournament.js';

const swiss = (size: number, ...rounds: string[]) => new PaperTournament('swiss', size, ...rounds);
const read = (round: string) => round.split(', ').map((board) => board.split('-'));

/** The rules as the manual words them, worked out from the records alone. */
function arbiterOf({ record, rounds }: PaperTournament) {
  const pasts = new Map(
    record.playerIds.map((id) => [id, { score: 0, colours: '', met: [] as string[], free: false }]),
  );
  const past = (id: string) => pasts.get(id)!;
  for (const { playerId, round, points } of record.absences ?? [])
    if (round <= rounds.length) past(playerId).score += points;
  for (const {
    playerIds,
    games: [game],
  } of rounds.flat()) {
    for (const [side, id] of playerIds.entries()) {
      const points = game?.points![side] ?? 1;
      past(id).score += points;
      past(id).met.push(playerIds[1 - side]!);
      if (game && !game.forfeited) past(id).colours += 'WB'[side];
      else if (points === 1) past(id).free = true;
    }
  }
  const lead = (colours: string, colour: string) => 2 * (colours.split(colour).length - 1) - colours.length;
  function board([white, black]: string[]): number[] {
    if (!black) return [0, Number(past(white!).free), 0, past(white!).score, 0, 0];
    const sides = [
      [past(white!).colours, 'W'],
      [past(black).colours, 'B'],
    ] as const;
    return [
      Number(past(white!).met.includes(black)),
      0,
      sides.filter(([had, gets]) => (had + gets).endsWith(gets.repeat(3)) || lead(had + gets, gets) >= 3)
        .length,
      0,
      (past(white!).score - past(black).score) ** 2,
      sides.filter(([had, gets]) => lead(had, gets) > 0 || (lead(had, gets) === 0 && had.endsWith(gets)))
        .length,
    ];
  }
  const add = (a: number[], b: number[]) => a.map((part, rule) => part + b[rule]!);
  const order = (a: number[], b: number[]) => a.map((part, rule) => part - b[rule]!).find(Boolean) ?? 0;
  const nothing = [0, 0, 0, 0, 0, 0];
  const searched = new Map([['', nothing]]);
  /** Tries every opponent, both colours and the bye for the first player, and so on for the rest. */
  function least(ids: string[]): number[] {
    if (searched.has(ids.join())) return searched.get(ids.join())!;
    const [first, ...rest] = ids as [string, ...string[]];
    const boards = [
      ...rest.flatMap((other) => [
        [first, other],
        [other, first],
      ]),
      ...(ids.length % 2 ? [[first]] : []),
    ];
    const [best] = boards
      .map((each) => add(board(each), least(rest.filter((id) => !each.includes(id)))))
      .sort(order);
    searched.set(ids.join(), best!);
    return best!;
  }
  return { past, least, order, cost: (round: string[][]) => round.map(board).reduce(add, nothing) };
}

/** Plays a Swiss with forfeits, absences, late entries and withdrawals, and shows `check` each round before it is played. */
function eventful(
  size: number,
  seed: number,
  check: (cup: PaperTournament, present: string[], round?: string[][]) => void,
) {
  const below = seeded(seed);
  const late = size > 3 ? below(3) : 0;
  const cup = swiss(size - late);
  const { playerIds, withdrawn } = cup.record;
  for (let number = 1; number <= 9; number++) {
    if (number > 1 && playerIds.length < size && below(2)) playerIds.push(`${playerIds.length + 1}`);
    if (below(8) === 0) withdrawn.push(playerIds[below(playerIds.length)]!);
    const absent = playerIds.filter(() => below(15) === 0);
    const present = playerIds.filter((id) => !withdrawn.includes(id) && !absent.includes(id));
    if (present.length < 2) return;
    for (const id of absent) cup.absent(id, number, below(2) / 2);
    const round = cup.next(present);
    check(cup, present, round);
    if (!round) return;
    cup.play(round, () => (below(8) === 0 ? ['+:-', '-:+', '-:-'] : ['1:0', '0:1', '½'])[below(3)]!);
  }
}

describe('a Swiss', () => {
  it('has the upper half meet the lower in round 1, and the first mover alternate', () => {
    expect(written(swiss(10).next())).toBe('1-6, 7-2, 3-8, 9-4, 5-10');
    expect(written(swiss(5).next())).toBe('1-3, 4-2, 5');
  });

  it('has the upper half of each score meet the lower, from the top board down', () => {
    expect(written(swiss(8, '1-5 1:0, 6-2 0:1, 3-7 1:0, 8-4 0:1').next())).toBe('4-1, 2-3, 5-8, 7-6');
  });

  it('keeps the rounds that were asked for, up to those of a round robin', () => {
    const count = (rounds: number | undefined, players: number) =>
      roundCount({ ...swiss(players).record, rounds }, players);
    expect([count(5, 8), count(9, 8), count(9, 7), count(undefined, 8)]).toEqual([5, 7, 7, 3]);
  });

  it('gives nobody Black a third time running', () => {
    const cup = swiss(
      7,
      '1-4 1:0, 2-5 1:0, 3-6 0:1, 7',
      '6-1 1:0, 7-2 1:0, 4-3 ½, 5',
      '6-7 0:1, 5-1 1:0, 2-3 0:1, 4',
    );
    expect(arbiterOf(cup).cost(cup.next()!).slice(0, 3)).toEqual([0, 0, 0]);
  });

  it('keeps the bye from a player who has won by forfeit', () => {
    expect(written(swiss(5, '1-3 +:-, 2-4 ½, 5', '4-1 1:0, 5-2 0:1, 3').next())).toMatch(/, [24]$/);
  });

  it('has no wider gap in score than it must', () => {
    const cup = swiss(
      9,
      '1-5 1:0, 2-6 1:0, 3-7 1:0, 4-8 ½, 9',
      '3-1 0:1, 9-2 ½, 5-4 0:1, 8-6 ½, 7',
      '1-2 1:0, 4-9 1:0, 8-3 0:1, 6-7 0:1, 5',
      '4-1 ½, 2-3 1:0, 7-9 0:1, 5-8 1:0, 6',
    );
    const { past } = arbiterOf(cup);
    expect(cup.next()!.filter(([a, b]) => b && Math.abs(past(a!).score - past(b).score) > 1)).toEqual([]);
  });

  it('holds a round that is set by hand to rule 1 alone', () => {
    const { record, rounds } = swiss(5, '1-3 1:0, 4-2 ½, 5');
    const fault = (round: string) => faultByHand(record, rounds, record.playerIds, read(round));
    expect(fault('1-4, 5')).toBeUndefined();
    expect(fault('2-5, 3-1')).toMatch(/board 2 have been paired before/);
    for (const round of ['1-4, 4-5', '1-6']) expect(fault(round)).toMatch(/each only once/);
    for (const round of ['1', '1-4, 2, 3', '1-4-5']) expect(fault(round)).toMatch(/at least one pairing/);
  });

  it('costs what a search of all pairings finds to be least, with up to 10 players', () => {
    for (let seed = 0; seed < 180; seed++) {
      eventful(2 + (seed % 9), seed, (cup, present, round) => {
        const { least, cost } = arbiterOf(cup);
        expect([seed, round && cost(round)]).toEqual([seed, least(present)[0] ? undefined : least(present)]);
      });
    }
  });

  it('passes in a replay exactly the rounds that cost least by rules 1 to 5', () => {
    const below = seeded(1);
    for (let seed = 0; seed < 100; seed++) {
      eventful(3 + (seed % 5), seed, (cup, present) => {
        const { least, cost } = arbiterOf(cup);
        const pool = [...present];
        const drawn = present.map(() => pool.splice(below(pool.length), 1)[0]!);
        const round = drawn.flatMap((_, place) => (place % 2 ? [] : [drawn.slice(place, place + 2)]));
        const replay = expect(() => cup.next(present, round));
        const isRight =
          cost(round)[0] === 0 && cost(round).slice(0, 5).join() === least(present).slice(0, 5).join();
        (isRight ? replay.not : replay).toThrow();
      });
    }
  });

  it('pairs everybody once, and so that no two boards could do better, with 2 to 64 players', () => {
    for (let size = 2; size <= 64; size++) {
      eventful(size, size, (cup, present, round) => {
        if (!round) return expect(present.length).toBeLessThan(2 * cup.rounds.length + 1);
        const { least, cost, order } = arbiterOf(cup);
        expect(round.flat().sort()).toEqual(present.toSorted());
        expect(cost(round)[0]).toBe(0);
        expect(cup.next(present, round)).toEqual(round);
        const twos = round.flatMap((one, board) =>
          round.slice(Math.max(0, board - 3), board).map((other) => [other, one]),
        );
        expect(twos.filter((two) => order(least(two.flat()), cost(two)) < 0)).toEqual([]);
      });
    }
  });
});

describe('a round robin', () => {
  function schedule(size: number) {
    const cup = new PaperTournament('round-robin', size);
    cup.record.rounds = roundCount(cup.record, size);
    for (let round; (round = cup.next());) cup.play(round, () => '½');
    return cup;
  }

  it('follows the Berger tables', () => {
    const table = (size: number) =>
      schedule(size).rounds.map((round) => written(round.map(({ playerIds }) => playerIds)));
    expect(table(6)).toEqual([
      '1-6, 2-5, 3-4',
      '6-4, 5-3, 1-2',
      '2-6, 3-1, 4-5',
      '6-5, 1-4, 2-3',
      '3-6, 4-2, 5-1',
    ]);
    expect(table(3)).toEqual(['2-3, 1', '1-2, 3', '3-1, 2']);
  });

  it('gives nobody one colour three times running', () => {
    for (let size = 2; size <= 64; size++) {
      const cup = schedule(size);
      const { past } = arbiterOf(cup);
      expect(cup.record.playerIds.filter((id) => /WWW|BBB/.test(past(id).colours))).toEqual([]);
    }
  });
});

describe('a knockout in which both miss a pairing', () => {
  it('gives the next opponent a bye, and ranks both below that round’s losers', () => {
    const cup = new PaperTournament('knockout', 4, '1-4 -:-, 2-3 1:0');
    expect(cup.next()).toEqual([['2']]);
    cup.play([['2']], () => '');
    expect(cup.standings().map(({ playerId, rank }) => `${rank}. ${playerId}`)).toEqual([
      '1. 2',
      '2. 3',
      '3. 1',
      '3. 4',
    ]);
  });

  it('leaves a branch empty, and ends once nobody is left', () => {
    expect(new PaperTournament('knockout', 8, '1-8 -:-, 4-5 -:-, 2-7 1:0, 3-6 0:1').next()).toEqual([
      [],
      ['6', '2'],
    ]);
    expect(new PaperTournament('knockout', 4, '1-4 -:-, 2-3 -:-').next()).toBeUndefined();
  });
});
