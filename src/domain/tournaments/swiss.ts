// A round of a Swiss is the matching of least cost. The rules, of which each outranks the next:
// 1. Nobody is paired with the same player twice.
// 2. The bye goes to nobody who has had one, or has won by forfeit.
// 3. Nobody has one colour three times running, or three more of one than of the other.
// 4. The bye goes to the lowest score.
// 5. The sum of the squares of the gaps in score is least.
// 6. As many as possible get the colour that they are due, and within a score the upper half meets the lower.
import {
  barredColours,
  type Colour,
  type ColourClaim,
  claimOf,
  claimToWhite,
  missedColours,
} from './colours.js';
import { leastMatching } from './matching.js';

/** All that the pairing of a round knows of a player. */
export interface SwissPlayer {
  id: string;
  score: number;
  met: string[];
  colours: Colour[];
  /** Whether they have had the bye, or have won by forfeit. */
  hadFreeWin: boolean;
}

interface Ranked extends ColourClaim {
  id: string;
  halves: number;
  met: Set<string>;
  colours: Colour[];
  hadFreeWin: boolean;
  /** How many different scores are lower. */
  level: number;
  /** How many with the same score are seeded above them, and below. */
  above: number;
  below: number;
  /** Half of those with this score who are left once the floaters have gone. */
  half: number;
  isUpper: boolean;
}

/** What a round that costs more than the least has done, by rules 2 to 5. */
const FAULTS = [
  'The bye went to a player who has had one, or has won by forfeit, and another could take it.',
  'A player has one colour three times running, or three more of one than of the other, and need not.',
  'The bye could go to a lower score.',
  'The pairings could be closer in score.',
];

/** The matching adds and halves costs, and is exact only while a number can hold the results. */
const MOST_COST = 2 ** 50;

function ranked(field: readonly SwissPlayer[]): Ranked[] {
  const scores = [...new Set(field.map(({ score }) => score))].sort((a, b) => b - a);
  const players: Ranked[] = [];
  for (const [index, score] of scores.entries()) {
    const equals = field.filter((player) => player.score === score);
    const floaters = players.length % 2;
    const half = Math.floor((equals.length - floaters) / 2);
    for (const [above, { id, met, colours, hadFreeWin }] of equals.entries()) {
      const { due, lead, barsWhite, barsBlack } = claimOf(colours);
      players.push({
        id,
        halves: 2 * score,
        met: new Set(met),
        colours,
        hadFreeWin,
        due,
        lead,
        barsWhite,
        barsBlack,
        level: scores.length - 1 - index,
        above,
        below: equals.length - 1 - above,
        half,
        isUpper: above < floaters + half,
      });
    }
  }
  return players;
}

/** What a board costs by rules 2 to 5, then by colours due, by halves, and by places. One alone has the bye. */
function costOf(white: Ranked, black?: Ranked): number[] {
  if (!black) return [Number(white.hadFreeWin), 0, white.level, 0, 0, white.below, 0];
  const gap = white.halves - black.halves;
  const floated = gap > 0 ? white.below + black.above : black.below + white.above;
  const misplaced = gap === 0 ? Math.abs(white.above - black.above) - white.half : floated;
  const isSameHalf = gap === 0 && white.isUpper === black.isUpper;
  return [
    0,
    barredColours(white, black),
    0,
    gap ** 2,
    missedColours(white, black),
    Number(isSameHalf),
    misplaced ** 2,
  ];
}

/** For each part of the cost, a total that no round exceeds. */
function boundsOf(players: readonly Ranked[]): number[] {
  const total = (figure: (player: Ranked) => number): number =>
    players.reduce((sum, player) => sum + figure(player), 0);
  const [byes, middle] = [players.length % 2, players[Math.floor(players.length / 2)]?.halves ?? 0];
  return [
    byes,
    total(({ barsWhite, barsBlack }) => Number(barsWhite || barsBlack)),
    byes * (players[0]?.level ?? 0),
    total(({ halves }) => 2 * (halves - middle) ** 2),
    players.length,
    2 * players.length,
    total(({ above, below }) => 2 * (above + below) ** 2),
  ];
}

/** Factors that make one number of a cost, in which each part outweighs all later ones. The last are left out if they do not fit. */
function factorsOf(bounds: readonly number[]): number[] {
  const span = (parts: readonly number[]): number =>
    parts.reduce((product, bound) => product * (bound + 1), 1);
  const kept = bounds.filter(
    (_, index) => index < FAULTS.length || span(bounds.slice(0, index + 1)) <= MOST_COST,
  );
  return kept.map((_, index) => span(kept.slice(index + 1)));
}

/** Between equal claims, colours alternate from the last time that they differed, or else the higher player has their due. */
function hasWhite(higher: Ranked, lower: Ranked, board: number): boolean {
  const differed =
    higher.colours.toReversed().find((colour, back) => lower.colours.at(-1 - back) === -colour) ?? 0;
  return (claimToWhite(higher, lower) || -differed || higher.due || (board % 2 === 0 ? 1 : -1)) > 0;
}

/** The players of a round as a graph, in which a last vertex stands for the bye if one is needed. */
export class SwissRound {
  readonly size: number;
  /** By score, and then by seed. */
  private readonly players: Ranked[];
  private readonly factors: number[];

  /** `field` is in seeding order. */
  constructor(field: readonly SwissPlayer[]) {
    this.players = ranked(field);
    this.size = field.length + (field.length % 2);
    this.factors = factorsOf(boundsOf(this.players));
  }

  /** What it costs to pair a vertex with each of those before it. */
  costsOf(vertex: number): Float64Array {
    const lower = this.players[vertex];
    const costs = new Float64Array(vertex);
    this.players.slice(0, vertex).forEach((higher, index) => {
      const cost = lower && claimToWhite(higher, lower) < 0 ? costOf(lower, higher) : costOf(higher, lower);
      costs[index] = lower?.met.has(higher.id)
        ? Infinity
        : this.factors.reduce((total, factor, part) => total + factor * (cost[part] ?? 0), 0);
    });
    return costs;
  }

  /** The boards from the top, and then the bye. Nothing, if no round can be made without a rematch. */
  pairings(): string[][] | undefined {
    const mates =
      this.plainMates() ??
      leastMatching(Array.from({ length: this.size }, (_, vertex) => this.costsOf(vertex)));
    return mates && this.players.length > 1 ? this.pairingsOf(mates) : undefined;
  }

  pairingsOf(mates: readonly number[]): string[][] {
    const { players } = this;
    const boards = players.flatMap((higher, index) => {
      const mate = mates[index] ?? -1;
      const lower = players[mate];
      return lower && mate > index ? [{ higher, lower }] : [];
    });
    boards.sort((a, b) => b.higher.halves - a.higher.halves || b.lower.halves - a.lower.halves);
    return [
      ...boards.map(({ higher, lower }, board) =>
        hasWhite(higher, lower, board) ? [higher.id, lower.id] : [lower.id, higher.id],
      ),
      ...players.filter((_, index) => mates[index] === players.length).map(({ id }) => [id]),
    ];
  }

  /** What rule 1 has against a round, which may leave players out. */
  faultByHand(round: readonly string[][]): string | undefined {
    const [listed, players] = [round.flat(), this.byId()];
    if (new Set(listed).size < listed.length || !listed.every((id) => players.has(id)))
      return 'Only players who are in the tournament can be paired, and each only once.';
    const boards = round.filter(({ length }) => length === 2).length;
    if (boards === 0 || round.length > boards + 1 || listed.length !== round.length + boards)
      return 'A round has at least one pairing of two players, and at most one bye.';
    const rematch = round.findIndex(([white = '', black = '']) => players.get(white)?.met.has(black));
    return rematch < 0
      ? undefined
      : `The players on board ${rematch + 1} have been paired before. Nobody meets twice.`;
  }

  /** What rules 1 to 5 have against a round. It goes by the cost, so any of the equal rounds passes. */
  faultOf(round: readonly string[][]): string | undefined {
    if (round.flat().length !== this.players.length) return 'Each player must appear once.';
    const fault = this.faultByHand(round);
    if (fault !== undefined) return fault;
    const [cost, least] = [this.totalCost(round), this.totalCost(this.pairings() ?? round)];
    const rule = FAULTS.findIndex((_, part) => cost[part] !== least[part]);
    return (cost[rule] ?? 0) > (least[rule] ?? 0) ? FAULTS[rule] : undefined;
  }

  /** Before anybody has a past there is nothing to search for: the upper half meets the lower, and the last has the bye. */
  private plainMates(): number[] | undefined {
    if (this.players.some(({ met, level, hadFreeWin }) => met.size > 0 || level > 0 || hadFreeWin))
      return undefined;
    const half = Math.floor(this.players.length / 2);
    return Array.from({ length: this.size }, (_, index) =>
      index < 2 * half ? (index + half) % (2 * half) : 4 * half + 1 - index,
    );
  }

  private byId(): Map<string, Ranked> {
    return new Map(this.players.map((player) => [player.id, player]));
  }

  private totalCost(round: readonly string[][]): number[] {
    const players = this.byId();
    const costs = round.map((ids) => {
      const [white, black] = ids.map((id) => players.get(id));
      return white ? costOf(white, black) : [];
    });
    return FAULTS.map((_, part) => costs.reduce((total, cost) => total + (cost[part] ?? 0), 0));
  }
}
