import { LIMITS } from '../../rules/limits.js';
import { lookupName, nameFault, tidyName } from '../../rules/names.js';
import { type LineError, Refusal } from '../../rules/refusal.js';
import type { Tally } from '../../rules/standing.js';
import type { Column } from './columns.js';
import { wholeNumber } from './numbers.js';
import { invalidFile, Problems, quoted } from './problems.js';

export interface FilePlayer extends Omit<Tally, 'points'> {
  /** The line of the name. */
  line: number;
  name: string;
  /** Left to the league's `startingPoints` where the file gives none. */
  points: number | undefined;
}

export interface PlayerFile {
  players: FilePlayer[];
  warnings: LineError[];
}

/** A player's numbers as the file has them: `cells[i]` is `columns[i]`. */
export interface Numbers {
  line: number;
  cells: readonly string[];
  columns: readonly Column[];
  separator?: string;
}

/** Normalising takes quadratic time on a run of accents, and cannot shrink this much text to a legal name. */
const HOPELESS_NAME = 10 * LIMITS.nameCharacters;

/** Room for as many rows without a player as with one. */
const MOST_ROWS = 2 * LIMITS.importPlayers;

/**
 * Checks and gathers the players of a file, whatever its layout.
 * Warnings are stored with the import's answer, where no erasure could find a name, so they never quote one.
 */
export class Roster {
  readonly players: FilePlayer[] = [];
  private readonly lineOfName = new Map<string, number>();
  private readonly errors = new Problems('problems');
  private readonly lineWarnings = new Problems('warnings');
  private readonly fileWarnings: LineError[] = [];
  private rows = 0;

  add(line: number, typedName: string, numbers?: Numbers): void {
    const name = this.checkedName(line, typedName);
    const tally = numbers ? this.checkedTally(numbers) : {};
    if (name === undefined || tally === undefined) return;
    const { won = 0, lost = 0, tied = 0, played = won + lost + tied, points } = tally;
    const player = { line, name, played, won, lost, tied, points };
    this.checkCounts(numbers?.line ?? line, player);
    this.players.push(player);
    // One over is let through until the end, because the last row may turn out to be a total.
    if (this.players.length > LIMITS.importPlayers + 1) throw tooManyPlayers();
  }

  has(name: string): boolean {
    return name.length < HOPELESS_NAME && this.lineOfName.has(lookupName(tidyName(name)));
  }

  refuse(line: number, message: string): void {
    this.errors.add(line, message);
    this.passOver();
  }

  /** Counts a row that gave no player, so that millions of them cannot keep the reader busy. */
  passOver(): void {
    if (++this.rows <= MOST_ROWS) return;
    throw this.errors.count > 0 ? invalidFile(this.errors.list(), this.errors.count) : tooManyPlayers();
  }

  warn(line: number, message: string): void {
    this.lineWarnings.add(line, message);
  }

  /** For the few warnings that bear on the whole file, and must not be crowded out by those about lines. */
  warnOfFile(line: number, message: string): void {
    this.fileWarnings.push({ line, message });
  }

  finish(): PlayerFile {
    if (this.players.length > LIMITS.importPlayers) throw tooManyPlayers();
    if (this.errors.count > 0) throw invalidFile(this.errors.list(), this.errors.count);
    const warnings = [...this.fileWarnings, ...this.lineWarnings.list()];
    return { players: this.players, warnings: warnings.sort((a, b) => a.line - b.line) };
  }

  private checkedName(line: number, typed: string): string | undefined {
    const name =
      typed.length > HOPELESS_NAME && typed.replace(/\s+/g, '').length > HOPELESS_NAME
        ? typed
        : tidyName(typed);
    const fault = nameFault(name);
    if (fault !== undefined) {
      this.refuse(line, `A name ${fault}. Mend ${name === '' ? 'or delete this line' : quoted(name)}.`);
      return undefined;
    }
    const lookup = lookupName(name);
    const earlier = this.lineOfName.get(lookup);
    if (earlier !== undefined) {
      const fix = 'Names must differ in more than letter case: rename or delete one.';
      this.refuse(line, `${quoted(name)} repeats the name on line ${earlier}. ${fix}`);
      return undefined;
    }
    this.lineOfName.set(lookup, line);
    return name;
  }

  private checkedTally({ line, cells, columns, separator }: Numbers): Partial<Tally> | undefined {
    const tally: Partial<Tally> = {};
    for (const [index, column] of columns.entries()) {
      if (column === 'skip') continue;
      const cell = cells[index] ?? '';
      const value = wholeNumber(cell, separator);
      if (typeof value === 'number' && value <= (column === 'points' ? LIMITS.points : LIMITS.gameCount)) {
        tally[column] = value;
        continue;
      }
      const fault = typeof value === 'number' ? 'is above the limit of 10^15. Lower it' : value;
      const missing = `The number for ${column} is missing. Write it, even if it is 0, or use columns=none for names alone.`;
      this.refuse(line, cell === '' ? missing : `${quoted(cell)} for ${column} ${fault}.`);
      return undefined;
    }
    return tally;
  }

  private checkCounts(line: number, { played, won, lost, tied }: FilePlayer): void {
    const most = Math.max(won, lost, tied);
    if (most > played) {
      const results = most === won ? 'wins' : most === lost ? 'losses' : 'ties';
      const fix = 'Mend the numbers, or give their order with columns.';
      this.refuse(line, `There are more ${results} (${most}) than games played (${played}). ${fix}`);
    } else if (played > LIMITS.gameCount) {
      this.refuse(line, 'The games add up to more than the limit of 10^15. Lower them.');
    } else if (won + lost + tied !== played) {
      const sum = `Won, lost and tied add up to ${won + lost + tied}, but played is ${played}.`;
      this.warn(line, `${sum} The numbers were kept as they are.`);
    }
  }
}

function tooManyPlayers(): Refusal {
  const limit = LIMITS.importPlayers.toLocaleString('en');
  return new Refusal('limit-exceeded', `An import takes at most ${limit} players at a time. Split the file.`);
}
