// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- The page's compiler must find it too.
/// <reference path="./edmonds-blossom-fixed.d.ts" />
import blossom from 'edmonds-blossom-fixed';
import type { Pairing, Tournament } from '../tournaments/records.js';
import { standingsOf } from './first-standings.js';

type Pair = [string, string];

/** The players who are still in a Swiss, and what they have done so far. */
export class SwissField {
  private readonly scores: Map<string, number>;
  private readonly met = new Map<string, Set<string>>();
  /** By score, and then by seed. */
  private readonly players: string[];

  constructor(tournament: Tournament, rounds: readonly (readonly Pairing[])[], playerIds: readonly string[]) {
    this.scores = new Map(standingsOf(tournament, rounds).map(({ playerId, score }) => [playerId, score]));
    for (const id of tournament.playerIds) this.met.set(id, new Set());
    // A bye is noted as meeting oneself.
    for (const {
      playerIds: [first = '', second = first],
    } of rounds.flat()) {
      this.met.get(first)?.add(second);
      this.met.get(second)?.add(first);
    }
    this.players = playerIds.toSorted((a, b) => this.scoreOf(b) - this.scoreOf(a));
  }

  /** Nothing, if no round can be made without a rematch or a second bye. */
  pair(): string[][] | undefined {
    const { players } = this;
    if (players.length < 2) return undefined;
    for (const bye of players.length % 2 === 0
      ? [undefined]
      : players.filter((id) => !this.haveMet(id, id)).reverse()) {
      const pairs = this.match(players.filter((id) => id !== bye));
      if (!pairs) continue;
      while (this.swapOpponents(pairs));
      return bye === undefined ? pairs : [...pairs, [bye]];
    }
    return undefined;
  }

  /** What is wrong with a round that somebody else has made. */
  faultOf(round: readonly string[][]): string | undefined {
    const pairs = round
      .filter((pairing): pairing is Pair => pairing.length === 2)
      .map((pair): Pair => [...pair]);
    if (
      round.flat().sort().join() !== this.players.toSorted().join() ||
      round.length - pairs.length > 1 ||
      pairs.length === 0
    )
      return 'Each player must appear once, and at most one has a bye.';
    if (round.some(([first = '', second = first]) => this.haveMet(first, second)))
      return 'Nobody meets twice, or has a second bye.';
    return this.swapOpponents(pairs)
      ? 'Two pairings could swap opponents, and be closer in score.'
      : undefined;
  }

  private scoreOf(id: string): number {
    return this.scores.get(id) ?? 0;
  }

  private haveMet(a: string, b: string): boolean {
    return this.met.get(a)?.has(b) ?? false;
  }

  /** Within each score, the top half is set against the bottom half. */
  private folded(players: readonly string[]): string[] {
    return [...new Set(players.map((id) => this.scoreOf(id)))].flatMap((score) => {
      const equals = players.filter((id) => this.scoreOf(id) === score);
      const half = Math.ceil(equals.length / 2);
      return equals
        .slice(0, half)
        .flatMap((id, index) => [id, ...equals.slice(half + index, half + index + 1)]);
    });
  }

  /** From the top down. If that strands players, more and more of the lowest pairs are matched anew with them. */
  private match(players: readonly string[]): Pair[] | undefined {
    const [waiting, pairs, stranded] = [this.folded(players), [] as Pair[], [] as string[]];
    for (let id; (id = waiting.shift());) {
      const player = id;
      const index = waiting.findIndex((other) => !this.haveMet(player, other));
      if (index < 0) stranded.push(id);
      else pairs.push([id, waiting.splice(index, 1)[0] ?? '']);
    }
    if (stranded.length === 0) return pairs;
    for (let undone = 2; ; undone *= 2) {
      const rest = this.matchAll([...pairs.slice(-undone).flat(), ...stranded]);
      if (rest) return [...pairs.slice(0, -undone), ...rest];
      if (undone >= pairs.length) return undefined;
    }
  }

  private matchAll(players: readonly string[]): Pair[] | undefined {
    const edges = players.flatMap((a, i) =>
      players.flatMap((b, j) => (i < j && !this.haveMet(a, b) ? [[i, j, 1]] : [])),
    );
    const mates = blossom(edges, true);
    const pairs = players.flatMap((id, index): Pair[] =>
      (mates[index] ?? -1) > index ? [[id, players[mates[index] ?? 0] ?? '']] : [],
    );
    return 2 * pairs.length === players.length ? pairs : undefined;
  }

  /** One pass of the swaps that bring scores closer. Says whether it made any. */
  private swapOpponents(pairs: Pair[]): boolean {
    const gap = (a: string, b: string): number => Math.abs(this.scoreOf(a) - this.scoreOf(b));
    let swapped = false;
    for (const one of pairs) {
      // Of two pairings that a swap would help, one has a gap.
      if (gap(...one) === 0) continue;
      for (const other of pairs) {
        for (const side of one === other ? [] : ([0, 1] as const)) {
          const [[a, b], c, d] = [one, other[side], other[side === 0 ? 1 : 0]];
          if (gap(a, c) + gap(b, d) >= gap(a, b) + gap(c, d) || this.haveMet(a, c) || this.haveMet(b, d))
            continue;
          [one[1], other[side], swapped] = [c, b, true];
        }
      }
    }
    return swapped;
  }
}
