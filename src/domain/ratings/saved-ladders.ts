// A past board is folded from the last copy of the ladder before it. A void changes only the boards from the void on,
// so one position may have several copies, each right for the boards that pass over the same games.
import type { Ladder, PackedRungs } from './ladder.js';

/** The rows that one board's copies may hold together. Each takes some 60 bytes. */
export const MOST_SAVED_ROWS = 400_000;

export interface VoidedGame {
  gameId: string;
  /** The position at which the game began. */
  since: number;
  /** The position of its void. */
  position: number;
}

interface Copy {
  /** It holds the entries up to this position. */
  position: number;
  /** It passes over the games that were voided by this position. */
  asOf: number;
  rungs: PackedRungs;
  /** Of the last read: the entries that it has folded since the copy before it. */
  unsaved?: number;
}

const rowsOf = ({ rungs }: Copy): number => rungs.ids.length + 10;

/** Copies of one board's ladder from along its history, and the voids that decide which of them fit. */
export class SavedLadders {
  /** It knows every void up to this position. */
  voidsUpTo = 0;
  private readonly voids: VoidedGame[] = [];
  /** In the order of their positions. */
  private copies: Copy[] = [];
  /** The board that was read last, since a slider and a list of seasons go on from there. */
  private lastRead?: Copy;

  constructor(private readonly mostRows = MOST_SAVED_ROWS) {}

  /** In rows' worth. */
  get size(): number {
    return this.copiedRows + (this.lastRead ? rowsOf(this.lastRead) : 0) + 2 * this.voids.length;
  }

  private get copiedRows(): number {
    return this.copies.reduce((rows, copy) => rows + rowsOf(copy), 0);
  }

  /** `voids` are all that it lacks up to that position. Two readers may bring the same. */
  addVoids(voids: readonly VoidedGame[], upTo: number): void {
    for (const voided of voids) if (voided.position > this.voidsUpTo) this.voids.push(voided);
    this.voidsUpTo = Math.max(this.voidsUpTo, upTo);
  }

  voidedBy(position: number): Set<string> {
    return new Set(this.voids.filter((voided) => voided.position <= position).map(({ gameId }) => gameId));
  }

  /** The latest copy from which the board at this position follows. */
  startFor(position: number): Copy | undefined {
    const fits = (copy: Copy): boolean =>
      copy.position <= position &&
      this.voids.every(
        (voided) =>
          voided.since > copy.position || voided.position <= copy.asOf === voided.position <= position,
      );
    const { lastRead } = this;
    const spaced = this.copies.findLast(fits);
    return lastRead && lastRead.position > (spaced?.position ?? 0) && fits(lastRead) ? lastRead : spaced;
  }

  /** The ladder is on its way to the board `asOf`. Past the limit, every second copy goes. */
  save(ladder: Ladder, position: number, asOf: number): void {
    const index = this.copies.findLastIndex((copy) => copy.position <= position) + 1;
    this.copies.splice(index, 0, { position, asOf, rungs: ladder.pack() });
    while (this.copiedRows > this.mostRows) this.copies = this.copies.filter((_, at) => at % 2 === 1);
  }

  saveRead(ladder: Ladder, position: number, unsaved: number): void {
    this.lastRead = { position, asOf: position, rungs: ladder.pack(), unsaved };
  }
}
