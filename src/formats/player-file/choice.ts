import { invalidField } from '../../domain/refusal.js';
import type { FileOptions } from '../shapes.js';
import { type Column, type Field, FIELDS, parseColumns } from './columns.js';
import { wordOf } from './headings.js';

/** What somebody has said of a file's columns and lines. A column is a heading, or a number from 1. */
export interface Choice {
  name: string[];
  /** `none` leaves it out, whatever the headings say. */
  others: [Role, string][];
  /** The columns that were given by their headings. */
  headings: string[];
  /** The `columns` option. */
  order?: Column[];
  /** Groups are taken from a column that is headed so, though nobody chose it. */
  takesGroups: boolean;
  skips(line: number): boolean;
}

export type ReadOptions = FileOptions & { updateExisting?: boolean };

export type Role = Field | 'id' | 'group';

export const ROLES: readonly Role[] = ['id', 'group', ...FIELDS];

const isNumber = (column: string): boolean => /^[1-9]\d{0,2}$/.test(column);

/** From 0, or −1. Letter case and punctuation count only where two headings differ in nothing else. */
export function columnOf(headings: readonly string[], column: string): number {
  if (isNumber(column)) return Number(column) - 1;
  if (headings.includes(column)) return headings.indexOf(column);
  return wordOf(column) === '' ? -1 : headings.map(wordOf).indexOf(wordOf(column));
}

function parseLines(option: string): [number, number][] {
  return option.split(',').map((part) => {
    const [, first, last = first] = /^\s*([1-9]\d{0,8})(?:\s*-\s*([1-9]\d{0,8}))?\s*$/.exec(part) ?? [];
    if (Number(first) <= Number(last)) return [Number(first), Number(last)];
    throw invalidField('skipLines', 'skipLines must be line numbers, such as 2,3 or 1-8.');
  });
}

export function choiceOf(options: ReadOptions): Choice {
  const name = [options.nameColumn ?? []].flat();
  const others = ROLES.flatMap((role): Choice['others'] => {
    const column = options[`${role}Column`];
    return column === undefined ? [] : [[role, column]];
  });
  const skipped = options.skipLines === undefined ? [] : parseLines(options.skipLines);
  return {
    name,
    others,
    headings: [...name, ...others.map(([, column]) => column)].filter(
      (column) => column !== 'none' && !isNumber(column),
    ),
    order: options.columns === undefined ? undefined : parseColumns(options.columns),
    takesGroups: options.updateExisting ?? false,
    skips: (line) => skipped.some(([first, last]) => line >= first && line <= last),
  };
}
