import type { Reason, Tally } from '../domain/players/standing.js';

/** A position, an instant, a date, or `snapshot:LABEL`. */
export type At = number | string;

/** The end of a command, and when it happened. Position 0 is before the league began. */
export interface Point {
  position: number;
  at: string | null;
}

/** After `from`, and up to `to`. */
export interface Period {
  from: Point;
  to: Point;
}

export interface PlayerChange {
  id: string;
  name: string;
  formerName?: string;
  /** `null` off that board. */
  before: { rank: number; points: number } | null;
  after: { rank: number; points: number } | null;
  byReason: Partial<Record<Reason, number>>;
}

export type ExportFormat = 'players.txt' | 'table' | 'csv' | 'json';

/** With external ids, for organisers and auditors. */
export type GradebookFormat = 'gradebook.csv' | 'gradebook.xlsx';

export type ColumnRole = 'name' | 'id' | 'group' | keyof Tally;

/** How to read a file. A column is a heading, or a number from 1; any but the name's may be `none`. */
export interface FileOptions extends Partial<Record<`${Exclude<ColumnRole, 'name'>}Column`, string>> {
  /** Several are joined with a space. */
  nameColumn?: string | string[];
  /** Such as `played,won,lost,tied,points,skip`, or `none` for a class list. */
  columns?: string;
  /** Such as `2,3` or `1-8`. */
  skipLines?: string;
  sheet?: string;
  encoding?: string;
}

/** A file's headings and first 100 rows, as they were cut into cells. */
export interface FileTable {
  headings: string[];
  rows: string[][];
  /** Of each row. */
  lines: number[];
  /** The lines that are no players. */
  leftOut: number[];
  /** What each column was read as. */
  columns: (ColumnRole | null)[];
  /** The numbers of the name's columns, in the order in which they were joined. */
  nameOrder: number[];
  /** The number of a column that may hold groups, which are taken only when asked for. */
  groupGuess?: number;
  /** The system whose export it is. */
  recognised?: string;
  sheets?: string[];
  /** Of a refusal: options with which the file was read after all. */
  waysOut?: FileOptions[];
}
