import { LIMITS } from '../../domain/limits.js';
import {
  distinctName,
  externalIdFault,
  lookOf,
  nameFault,
  numberedName,
  tidyName,
} from '../../domain/players/names.js';
import type { Tally } from '../../domain/players/standing.js';
import { type LineError, Refusal } from '../../domain/refusal.js';
import { SPREADSHEET_ERROR } from './cells.js';
import type { Field } from './columns.js';
import { hasExponent, wholeNumber } from './numbers.js';
import { invalidFile, Problems, quoted } from './problems.js';

export interface FilePlayer extends Omit<Tally, 'points'> {
  /** The line of the name. */
  line: number;
  name: string;
  /** The name as the file has it, where `name` was numbered to tell namesakes apart. */
  sharedName?: string;
  /** Left to the league's `startingPoints` where the file gives none. */
  points: number | undefined;
  externalId?: string;
  group?: string;
}

/** A player's numbers as the file has them. */
interface Numbers {
  line: number;
  cells: readonly [Field, string][];
  separator?: string;
}

interface Details {
  id?: string;
  group?: string;
  isIdChosen: boolean;
}

const TOTAL = /^(?:(?:grand )?totals?|sum|summe|gesamt|average|mean):?$/i;

/** Normalising takes quadratic time on a run of accents, and cannot shrink this much text to a legal name. */
const HOPELESS_NAME = 10 * LIMITS.nameCharacters;

/** Room for as many rows without a player as with one. */
const MOST_ROWS = 2 * LIMITS.importPlayers;

/**
 * Checks and gathers the players of a file, whatever its layout.
 * Warnings are stored with the import's answer, so they never quote a name.
 */
export class Roster {
  readonly players: FilePlayer[] = [];
  /** The first of each name, of each id, and of each name that looks like others. */
  private readonly byName = new Map<string, FilePlayer>();
  private readonly byId = new Map<string, FilePlayer>();
  private readonly byLook = new Map<string, FilePlayer>();
  private readonly namesakes = new Map<string, number>();
  private readonly errors = new Problems('problems');
  private readonly lineWarnings = new Problems('warnings');
  private readonly fileWarnings: LineError[] = [];
  private rows = 0;

  get hasErrors(): boolean {
    return this.errors.count > 0;
  }

  add(line: number, typedName: string, numbers: Numbers, details: Details): void {
    const name = this.checkedName(line, typedName);
    const tally = this.checkedTally(numbers);
    if (name === undefined) return;
    const { won = 0, lost = 0, tied = 0, played = won + lost + tied, points } = tally ?? {};
    const player = { line, name, played, won, lost, tied, points };
    this.addDetails(player, details);
    if (!this.claimName(player, details.isIdChosen) || !tally) return;
    this.checkCounts(numbers.line, player);
    this.players.push(player);
    // One over is let through until the end, because the last row may turn out to be a total.
    if (this.players.length > LIMITS.importPlayers + 1) throw tooManyPlayers();
  }

  has(name: string): boolean {
    return name.length < HOPELESS_NAME && this.byName.has(distinctName(tidyName(name)));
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

  /**
   * People sum their sheets. A board's last player never has as many points as two or more above them together,
   * unless all have none, so a player of ours who is called Total is safe.
   */
  leaveOutTotal(): void {
    const last = this.players.at(-1);
    if (!last || !TOTAL.test(last.name)) return;
    const sum = this.players.slice(0, -1).reduce((total, { points = 0 }) => total + points, 0);
    const isSum = this.players.length > 2 && sum > 0 && last.points === sum;
    if (isSum) this.players.pop();
    this.warnOfFile(
      last.line,
      isSum
        ? 'This row sums the rows above it, and was left out.'
        : 'This row may sum up the others, but was read as a player.',
    );
  }

  finish(): { players: FilePlayer[]; warnings: LineError[] } {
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
    return name;
  }

  /** An id that nobody asked for never sinks a file. */
  private addDetails(player: FilePlayer, { id, group, isIdChosen }: Details): void {
    const groupFault =
      group && (group.length > HOPELESS_NAME ? nameFault(group) : nameFault(tidyName(group)));
    if (groupFault) this.refuse(player.line, `A group ${groupFault}.`);
    else if (group) player.group = tidyName(group);
    if (id === undefined) return;
    const twin = this.byId.get(id);
    const fault = idFault(id) ?? (twin && `is also on line ${twin.line}`);
    if (fault === undefined) this.byId.set(id, Object.assign(player, { externalId: id }));
    else if (isIdChosen) this.refuse(player.line, `This id ${fault}. Mend it.`);
    else {
      this.warn(player.line, `This id ${fault}, and was left out.`);
      if (twin) twin.externalId = undefined;
    }
  }

  /** Two rows with one name and different ids are two people. */
  private claimName(player: FilePlayer, isIdChosen: boolean): boolean {
    const { line, name } = player;
    const key = distinctName(name);
    const twin = this.byName.get(key);
    if (twin && (player.externalId === undefined || (twin.externalId === undefined && !isIdChosen))) {
      this.refuse(
        line,
        `${quoted(name)} repeats the name on line ${twin.line}. Names must differ in more than letter case: rename or delete one.`,
      );
      return false;
    }
    if (twin) {
      let number = this.namesakes.get(key) ?? 2;
      while (this.has(numberedName(name, number))) number++;
      this.namesakes.set(key, number);
      player.name = numberedName(name, number);
      player.sharedName = name;
      this.warn(
        line,
        `Line ${twin.line} has the same name and another id, so this name got (${number}) after it.`,
      );
    }
    const look = lookOf(twin ? distinctName(player.name) : key);
    const alike = this.byLook.get(look) ?? this.byName.get(look);
    if (alike)
      this.warn(
        line,
        `This name differs from line ${alike.line} only by an apostrophe's style, an invisible character or a dotted I.`,
      );
    else if (look !== key) this.byLook.set(look, player);
    this.byName.set(twin ? distinctName(player.name) : key, player);
    return true;
  }

  private checkedTally({ line, cells, separator }: Numbers): Partial<Tally> | undefined {
    const tally: Partial<Tally> = {};
    for (const [column, cell] of cells) {
      const value = wholeNumber(cell, separator);
      if (typeof value === 'number' && value <= (column === 'points' ? LIMITS.points : LIMITS.gameCount)) {
        tally[column] = value;
        continue;
      }
      const fault = typeof value === 'number' ? 'is above the limit of 10^15. Lower it' : value;
      const missing = `The number for ${column} is missing. Write it, even if it is 0.`;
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

function idFault(id: string): string | undefined {
  if (hasExponent(id)) return 'has lost digits in a spreadsheet (format its column as text)';
  return SPREADSHEET_ERROR.test(id) ? "is a spreadsheet's error message" : externalIdFault(id);
}

function tooManyPlayers(): Refusal {
  const limit = LIMITS.importPlayers.toLocaleString('en');
  return new Refusal('limit-exceeded', `An import takes at most ${limit} players at a time. Split the file.`);
}
