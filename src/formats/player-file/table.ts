import type { LineError } from '../../domain/refusal.js';
import type { Column } from './columns.js';
import type { Layout } from './layout.js';

/** The text that holds a file's players. */
export interface Source {
  text: string;
  /** Of a file of text, as iconv names it. */
  encoding?: string;
  /** It is not Unicode, and nobody has said what it is. */
  isSetAssumed?: boolean;
  /** Of a workbook: their names, and the index of the one that was read. */
  sheets?: string[];
  sheet?: number;
  warning?: LineError;
}

export interface Row {
  line: number;
  cells: string[];
  /** Where its numbers are on a line of their own. */
  numbersLine?: number;
  /** Why it cannot be a player, or what is odd about it. */
  fault?: string;
  doubt?: string;
}

/** A file of any layout, cut into cells. */
export interface Table {
  kind: Layout['kind'] | 'json';
  header?: Row;
  /** They can be gone through once. */
  rows: IterableIterator<Row>;
  separator?: string;
  /** The order of the numbers after the name, where there is no header and the option or a title gives it. */
  order?: readonly Column[];
}

/** The text of a workbook's cell whose formula has never been worked out. */
export const NO_VALUE = '#NO-VALUE!';

export type Warn = (line: number, message: string) => void;
