import type { JsonObject } from '../../domain/fields.js';
import type { EventType, LedgerEvent } from '../../domain/rulebook.js';
import type { Game } from '../../domain/state.js';
import type { Words } from './words.js';

/** A league's history up to one position, as one reader may see it. The service has one, and so has an archive. */
export interface TableSource {
  /** In pages. With `types` it gives only those, and each type is in order. */
  events(types?: readonly EventType[]): AsyncIterable<LedgerEvent[]>;
  /** By digest. It leaves out what was erased, and what the reader may not read. */
  texts(digests: string[]): Promise<ReadonlyMap<string, string>>;
  /** By player. */
  externalIds(playerIds: string[]): Promise<ReadonlyMap<string, string>>;
  /** The moves of a game that is over, oldest first. A sealed one stays unknown without the game's rules. */
  unseal(game: Game): Promise<(JsonObject | undefined)[]>;
}

/** What each type of column holds. `plain` is made by the service: an id, a time, or one of a few words. */
interface Values {
  plain: string;
  text: string;
  json: string;
  integer: number;
  decimal: number;
  flag: boolean;
}

export type ColumnType = keyof Values;
export type Columns = Record<string, ColumnType>;
export type Row<Of extends Columns = Columns> = { [Name in keyof Of]: Values[Of[Name]] | undefined };

/** What a table may know while it goes through the log. */
export interface Reading {
  source: TableSource;
  words: Words;
  /** The ids of the games and runs that are voided by the end. */
  voided: ReadonlySet<string>;
  /** The period begins after this position. */
  after: number;
}

export interface Table<Of extends Columns = Columns> {
  columns: Of;
  /** The columns of numbers that may be empty. */
  sparse?: readonly string[];
  /** `log` gives every event in today's shape, from the first on, and `words` keeps step with it. */
  rows(log: AsyncIterable<LedgerEvent>, reading: Reading): AsyncIterable<Row<Of>>;
}

export function defineTable<const Of extends Columns>(table: Table<Of>): Table<Of> {
  return table;
}

export function timeOf(ms: number | undefined): string | undefined {
  return ms === undefined ? undefined : new Date(ms).toISOString();
}
