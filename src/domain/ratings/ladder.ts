import { PLACES } from '../games/results.js';
import { LIMITS } from '../limits.js';
import { boardOrder, type BoardRow, type Placed, rankBoard, type Tally } from '../players/standing.js';
import type { RatedSide, RatingEntry } from './rated-games.js';
import { COMPUTER, NEWCOMER, ratingOf, type Skill, skillsAfter } from './skill.js';

/** `points` is the rating, so that it sorts and pages as any board does. */
export interface Rung extends Skill, Tally, Placed {
  id: string;
}

/** Whether a player's latest rated game came after this position. */
export function wasRatedAfter({ reached }: Placed, position: number): boolean {
  return Math.floor(reached / LIMITS.seats) > position;
}

/** Every player's rung, in a quarter of the room. */
export interface PackedRungs {
  ids: string[];
  figures: Float64Array;
}

const PACKED_FIGURES = 6;

export type Ratings = Pick<Ladder, 'rungOf'>;

const COUNT_OF = { win: 'won', loss: 'lost', tie: 'tied' } as const;

/** One kind's rating board, folded from its entries in order. */
export class Ladder {
  /** The rated games that it holds. */
  games = 0;
  private readonly rungs = new Map<string, Rung>();
  private readonly removed = new Set<string>();
  /** For each player, the position of each game and the rating after it, in turn. */
  private readonly trails = new Map<string, number[]>();
  private sorted?: Rung[];

  /**
   * A void cannot be taken out of a fold, so a ladder must know beforehand which games to pass over. One that
   * starts from `packed` rungs has their ratings, but not the games, steps and removals that came before.
   */
  constructor(
    private readonly voided: ReadonlySet<string>,
    packed?: PackedRungs,
  ) {
    packed?.ids.forEach((id, index) => {
      const figures = packed.figures.subarray(index * PACKED_FIGURES);
      const [mu = 0, sigma = 0, reached = 0, won = 0, lost = 0, tied = 0] = figures;
      const [points, played] = [ratingOf({ mu, sigma }), won + lost + tied];
      this.rungs.set(id, { id, mu, sigma, points, reached, played, won, lost, tied });
    });
  }

  /** All who have a rating, on the board or off it. */
  get players(): number {
    return this.rungs.size;
  }

  pack(): PackedRungs {
    const figures = new Float64Array(this.players * PACKED_FIGURES);
    for (const [index, { mu, sigma, reached, won, lost, tied }] of [...this.rungs.values()].entries())
      figures.set([mu, sigma, reached, won, lost, tied], index * PACKED_FIGURES);
    return { ids: [...this.rungs.keys()], figures };
  }

  /** In the order of the board. */
  get rows(): readonly Rung[] {
    return (this.sorted ??= [...this.rungs.values()]
      .filter(({ id }) => !this.removed.has(id))
      .sort(boardOrder));
  }

  /** False for a void of which it did not know. It must then be folded anew. */
  apply({ gameId = '', sides, voided, removed, restored, reset }: RatingEntry, position: number): boolean {
    if (sides && !this.voided.has(gameId)) this.rate(sides, position);
    if (removed !== undefined) {
      this.takeOff(removed);
      this.removed.add(removed);
    }
    if (restored !== undefined && this.removed.delete(restored)) {
      const rung = this.rungs.get(restored);
      if (rung) this.sorted?.splice(this.indexOf(rung), 0, rung);
    }
    if (reset) {
      this.rungs.clear();
      this.trails.clear();
      this.sorted = undefined;
    }
    return voided === undefined || this.voided.has(voided);
  }

  rungOf(playerId: string): Rung | undefined {
    return this.removed.has(playerId) ? undefined : this.rungs.get(playerId);
  }

  /** What each of a player's latest games did, oldest first. */
  stepsOf(playerId: string, most: number): { position: number; rating: number; change: number }[] {
    const trail = this.trails.get(playerId) ?? [];
    const steps = [];
    for (let index = Math.max(0, trail.length - 2 * most); index < trail.length; index += 2) {
      const [position = 0, rating = 0] = trail.slice(index, index + 2);
      steps.push({ position, rating, change: rating - (trail[index - 1] ?? ratingOf(NEWCOMER)) });
    }
    return steps;
  }

  /** How many rows lie above this place. */
  indexOf(place: Placed): number {
    const { rows } = this;
    let [low, high] = [0, rows.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (boardOrder(rows[middle] ?? place, place) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  rankOf({ points }: Placed): number {
    return this.indexOf({ points, reached: -1 }) + 1;
  }

  private takeOff(playerId: string): void {
    const rung = this.rungOf(playerId);
    if (rung) this.sorted?.splice(this.indexOf(rung), 1);
  }

  private rate(sides: readonly RatedSide[], position: number): void {
    const teams = sides.map(({ playerIds, place }) => ({
      place,
      skills: playerIds.map((id): Skill => this.rungs.get(id) ?? NEWCOMER),
    }));
    const after = skillsAfter(
      teams.length > 1 ? teams : [...teams, { place: PLACES.tie, skills: [COMPUTER] }],
    );
    // No two rows of a board may have one place, so each seat gets its own fraction of the position.
    let reached = position * LIMITS.seats;
    for (const [side, { playerIds, result }] of sides.entries()) {
      for (const [member, id] of playerIds.entries()) {
        const { mu, sigma } = after[side]?.[member] ?? NEWCOMER;
        const { played = 0, won = 0, lost = 0, tied = 0 } = this.rungs.get(id) ?? {};
        const rung = {
          id,
          mu,
          sigma,
          points: ratingOf({ mu, sigma }),
          reached: reached++,
          played: played + 1,
          won,
          lost,
          tied,
        };
        rung[COUNT_OF[result]]++;
        this.put(rung, position);
      }
    }
    this.games++;
  }

  private put(rung: Rung, position: number): void {
    this.takeOff(rung.id);
    this.rungs.set(rung.id, rung);
    if (!this.removed.has(rung.id)) this.sorted?.splice(this.indexOf(rung), 0, rung);
    const trail = this.trails.get(rung.id);
    if (trail) trail.push(position, rung.points);
    else this.trails.set(rung.id, [position, rung.points]);
  }
}

export type RatedRow = Rung & BoardRow;

/** A ladder's players, with the names and groups that they have on the points board of the same moment. */
export function ratedRows(ladder: Ratings, board: readonly BoardRow[]): RatedRow[] {
  return rankBoard(
    board.flatMap(({ id, name, group }) => {
      const rung = ladder.rungOf(id);
      return rung ? { ...rung, name, group, rank: 0 } : [];
    }),
  );
}
