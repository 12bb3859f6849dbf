import { cellsOf, isEmptyRow, SEPARATORS, unquoted, withoutPadding } from './cells.js';
import { type Choice, columnOf } from './choice.js';
import { type Column, FIELDS, isField, MOST_COLUMNS } from './columns.js';
import { legendOf, type Meaning, meaningOf, nameColumns } from './headings.js';
import type { Line } from './lines.js';
import { isNumeral, looksLikeNumbers, numbersOn } from './numbers.js';
import { areTitles, holdsNumbers, soundsLikeTitle } from './titles.js';

/** How many lines are looked at to tell a file's layout. */
export const HEAD_LINES = 40;

/** What people type between a name and its numbers: `Ada: 120`, `Ada - 120`. */
const NAME_END = / ?[:,;=]$| [-\u2013\u2014]$/;

const SAY_WHICH = 'Add a header with a Name column, or say which column is which with nameColumn.';

export type Shape =
  /** A name, and its numbers on the next line. */
  | { kind: 'pairs' }
  /** A header, and a row for each player. `wrapped` rows were each saved as one quoted cell. */
  | { kind: 'table'; separator: string; wrapped: boolean; isGuessed?: boolean }
  /** A name and its numbers on each line, with no header. */
  | { kind: 'rows'; separator: string }
  /** A name on each line. */
  | { kind: 'list' }
  /** Cells with no header, whose meaning only the options can give. `fault` is for when they do not. */
  | { kind: 'cells'; separator: string; fault: string };

export type Layout = Shape & {
  /** The index of the first line that is no title. */
  first: number;
  /** The order of the numbers, where the option or a title gives it. */
  columns?: readonly Column[];
};

function bestBy<Item>(items: Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  const best = Math.max(0, ...scores);
  return best > 0 ? items[scores.indexOf(best)] : undefined;
}

/** How much a line is like a header. The score stops at a full one, so that no name below can outdo it. */
function headerScore(cells: string[], meanings: (Meaning | undefined)[]): number {
  if (cells.length < 2 || nameColumns(meanings).length === 0) return 0;
  const playerCalledPlayer = cells.some(isNumeral) && meanings.filter(Boolean).length < 2;
  return playerCalledPlayer ? 0 : Math.min(meanings.filter(Boolean).length, FIELDS.length + 1);
}

function findTable(head: Line[], separators: string[]): Layout | undefined {
  const candidates = head.flatMap(({ text }, first) =>
    separators.map((separator) => {
      const inner = unquoted(text);
      const cells = cellsOf(inner ?? text, separator);
      const meanings = cells.slice(0, MOST_COLUMNS).map(meaningOf);
      return { first, separator, wrapped: inner !== undefined, cells, meanings };
    }),
  );
  const header = bestBy(candidates, ({ cells, meanings }) => headerScore(cells, meanings));
  if (
    !header ||
    head.slice(0, header.first).some(({ text }) => holdsNumbers(text) && !soundsLikeTitle(text))
  ) {
    return undefined;
  }
  const { first, separator, wrapped, cells, meanings } = header;
  // One known word, as in the name `Student, New`, is too little to make titles of the lines above it.
  if (headerScore(cells, meanings) === 1 && !areTitles(head, first)) return undefined;
  // Numbers on a line of their own show that the "header" is a title, or a name such as `Player, One`.
  const pairs = head.slice(first + 1).some(({ text }) => {
    if (!numbersOn(text)) return false;
    const width = cellsOf(text, separator).length;
    return width === 1 || (width !== cells.length && !meanings.some(isField));
  });
  return pairs && !wrapped ? undefined : { kind: 'table', first, separator, wrapped };
}

/** A class list under a lone heading, such as `Name`. */
function findHeadedList(head: Line[]): Layout | undefined {
  const heading = head.findIndex(({ text }) => nameColumns([meaningOf(text)]).length > 0);
  return heading >= 0 && areTitles(head, heading) ? { kind: 'list', first: heading + 1 } : undefined;
}

/** The name and the numbers of a line with no header to go by. */
export function splitRow(text: string, separator: string, most = Infinity): [string, ...string[]] {
  if (separator !== ' ') {
    const [name = '', ...numbers] = withoutPadding(cellsOf(text, separator));
    return [name, ...numbers];
  }
  const words = text
    .trim()
    .replace(/(?<=\p{L}):(?=\d+(?:\s|$))/u, ': ')
    .split(/\s+/);
  const start = Math.max(1, words.length - most, words.findLastIndex((word) => !isNumeral(word)) + 1);
  const name = words.slice(0, start).join(' ');
  return [name.replace(NAME_END, ''), ...words.slice(start)];
}

function isRow(text: string, separator: string): boolean {
  const [, ...numbers] = splitRow(text, separator);
  return numbers.length > 0 && numbers.every(isNumeral);
}

/** Passes over the titles before `found`, and takes the order of the numbers from one that gives it. */
function startingAt(head: Line[], found: number, count: number, option?: Column[]): Omit<Layout, 'kind'> {
  const first = found > 0 && areTitles(head, found) ? found : 0;
  const legends = head.slice(0, first).map(({ text }) => legendOf(text));
  return { first, columns: option ?? legends.findLast((legend) => legend?.length === count) };
}

function pairsLayout(head: Line[], option?: Column[]): Layout {
  const count = (option ?? FIELDS).length;
  const counts = head.map(({ text }, index) => (index > 0 && numbersOn(text)?.cells.length) || 0);
  const at = counts.includes(count) ? counts.indexOf(count) : counts.findIndex(Boolean);
  return { kind: 'pairs', ...startingAt(head, at - 1, counts[at] ?? 0, option) };
}

function rowsLayout(head: Line[], separator: string, option?: Column[]): Layout {
  const counts = head.map(({ text }) => (isRow(text, separator) ? splitRow(text, separator).length - 1 : 0));
  const expected = (option ?? FIELDS).length;
  const at = counts.includes(expected) ? counts.indexOf(expected) : counts.findIndex(Boolean);
  const count = counts[at] ?? 0;
  const above = head[at - 1];
  const headings = above ? splitRow(above.text, separator) : [];
  if (above && separator !== ' ' && headings.length === count + 1 && !headings.some(isNumeral)) {
    const columns = option ?? legendOf(above.text);
    if (columns?.length === count && areTitles(head, at - 1))
      return { kind: 'rows', separator, first: at, columns };
    if (!option)
      return {
        kind: 'cells',
        separator,
        first: at - 1,
        fault: `This looks like a header, but no column is headed Name. ${SAY_WHICH}`,
      };
  }
  return { kind: 'rows', separator, ...startingAt(head, at, count, option) };
}

/** The separator that cuts the most lines into as many cells as the first, if that is two or more. */
export function separatorOf(head: Line[], separators = SEPARATORS): { separator: string; isEven: boolean } {
  const widths = (separator: string): number[] =>
    head.filter(({ text }) => !isEmptyRow(text)).map(({ text }) => cellsOf(text, separator).length);
  const separator = bestBy(separators, (each) => widths(each).filter((width) => width > 1).length) ?? ',';
  const [first = 1, ...others] = widths(separator);
  return { separator, isEven: first > 1 && others.length > 0 && others.every((width) => width === first) };
}

/** The first line that has all these headings, which an option names. */
function findHeadings(head: Line[], separators: string[], headings: string[]): Layout | undefined {
  for (const [first, { text }] of head.entries()) {
    const separator = separators.find((each) =>
      headings.every((heading) => columnOf(cellsOf(text, each).slice(0, MOST_COLUMNS), heading) >= 0),
    );
    if (separator !== undefined)
      return {
        kind: 'table',
        first,
        separator: separatorOf(head.slice(first), separators).separator,
        wrapped: false,
      };
  }
  return undefined;
}

/** Headings in any language are words, and one of them stands above numbers. */
function opensWithHeadings(head: Line[], separator: string): boolean {
  const [first = [], ...rows] = head.map(({ text }) => cellsOf(text, separator));
  const isAboveNumbers = (index: number): boolean => rows.every((cells) => isNumeral(cells[index] ?? ''));
  return (
    rows.length > 0 &&
    !first.some(isNumeral) &&
    first.some((cell, index) => /\p{L}{2}/u.test(cell) && isAboveNumbers(index))
  );
}

/** Tells a file's layout from its first lines. `declared` is the separator of a `sep=` line. */
export function layoutOf(head: Line[], choice: Choice, declared?: string): Layout {
  const separators = declared === undefined ? SEPARATORS : [declared];
  const { order: option, headings } = choice;
  const table =
    (headings.length > 0 && findHeadings(head, separators, headings)) || findTable(head, separators);
  if (table) return table;
  const cells = { kind: 'cells', first: 0, separator: separatorOf(head, separators).separator } as const;
  const isSeparated = head.some(({ text }) => cellsOf(text, cells.separator).length > 1);
  const hasPairs = head.some(({ text }) => numbersOn(text));
  // A roster's header is one even where its column of names is missing, or has an unknown heading.
  const known = cellsOf(head[0]?.text ?? '', cells.separator)
    .slice(0, MOST_COLUMNS)
    .map(meaningOf)
    .filter(Boolean);
  if (!option && known.length > 1 && known.includes('id')) return { ...cells, kind: 'table', wrapped: false };
  if (choice.name.length > 0 && isSeparated && !hasPairs)
    return opensWithHeadings(head, cells.separator)
      ? { ...cells, kind: 'table', wrapped: false, isGuessed: true }
      : { ...cells, fault: '' };
  if (option?.length === 0) return findHeadedList(head) ?? { kind: 'list', first: 0 };

  const filled = head.filter(({ text }) => !isEmptyRow(text));
  const share = (separator: string): number =>
    filled.filter(({ text }) => isRow(text, separator)).length / filled.length;
  const separator = bestBy(separators, share);
  const mostlyRows = separator !== undefined && share(separator) > 2 / 3;
  if (!mostlyRows && head.some(({ text }) => looksLikeNumbers(text))) return pairsLayout(head, option);
  if (separator !== undefined && share(separator) >= share(' ') / 2)
    return rowsLayout(head, separator, option);

  const list = option ? undefined : findHeadedList(head);
  const numbered = head.some(({ text }) => holdsNumbers(text));
  if (list && !numbered) return list;
  if (share(' ') >= 1 / 2 || (numbered && share(' ') > 0)) return rowsLayout(head, ' ', option);
  if (choice.name.length > 0) return { kind: 'list', first: 0 };
  const hasNumbers = head.some(({ text }) => text.split(/[\s,;|]+/).some(isNumeral));
  const cause = hasNumbers
    ? 'The names cannot be told from the numbers.'
    : 'No numbers were found with the names.';
  return { ...cells, fault: isSeparated ? `${cause} ${SAY_WHICH}` : cause };
}
