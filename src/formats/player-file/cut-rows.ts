// From lines to rows, for each layout of text.
import { cellsOf, isEmptyRow, parseRow, unquoted } from './cells.js';
import { splitRow } from './layout.js';
import { type Line, LONGEST_LINE } from './lines.js';
import { looksLikeNumbers, type NumberLine, numbersOn } from './numbers.js';
import { quoted, unreadable } from './problems.js';
import type { Row } from './table.js';
import { soundsLikeTitle } from './titles.js';

const MOST_LINES_IN_A_ROW = 100;
/** A row is parsed anew at each line that may close its quote. */
const MOST_PARSED_FOR_A_ROW = 5 * LONGEST_LINE;
/** A sheet may end in a million empty rows. Few enough are given to stay within the limit on rows. */
const EMPTY_ROWS_BETWEEN_BREAKS = 1_000;
const MARKDOWN_RULE = /^:?-{2,}:?$/;
const SECOND_CELL = /\t|[,;|] ?[^\s@,;|]{1,64}@/;
const WITH_NUMBERS = /[,;|] ?\d|\d \d+$/;
/** A player's numbers exactly as we write them. The line above is then a name, whatever it looks like. */
const OUR_NUMBERS = /^\d+ \d+ \d+ \d+ \d+$/;
const NAME_AND_NUMBERS = /^(?=.*\p{L}).*?\d(?: \d+){3} \d/u;

type Lines = Generator<Line, undefined>;

/** It has no cells, and is passed over. It still counts towards the limit on rows. */
const nothingAt = (line: number): Row => ({ line, cells: [] });

/** The row of each line that is not empty. A long run of empty ones gives some too, so that the reader can pause. */
function* rowsOf(lines: Lines, rowOf: (line: Line) => Row): Generator<Row> {
  let empty = 0;
  for (const line of lines) {
    if (!isEmptyRow(line.text)) yield rowOf(line);
    else if (++empty % EMPTY_ROWS_BETWEEN_BREAKS === 0) yield nothingAt(line.number);
  }
}

/** CSV and its kin. A quoted cell goes on to the line with an odd quote to close it. */
export function separatedRows(lines: Lines, separator: string, wrapped = false): Generator<Row> {
  return rowsOf(lines, (first) => {
    let text = (wrapped ? unquoted(first.text) : undefined) ?? first.text;
    let doubt;
    let parsed = 0;
    let cells = parseRow(text, separator);
    for (let breaks = 0; cells === 'unclosed' && breaks < MOST_LINES_IN_A_ROW; breaks++) {
      const next = lines.next().value;
      if (!next || text.length > LONGEST_LINE || parsed > MOST_PARSED_FOR_A_ROW) break;
      text += `\n${next.text}`;
      doubt = `A quoted cell runs on to line ${next.number}, so this is all one row.`;
      if (!next.text.replaceAll('""', '').includes('"')) continue;
      cells = parseRow(text, separator);
      parsed += text.length;
    }
    if (typeof cells === 'string')
      throw unreadable(
        first.number,
        'A quoted cell is not closed where it ends. Close it, and double any quote inside it.',
      );
    return cells.every((cell) => cell === '' || MARKDOWN_RULE.test(cell))
      ? nothingAt(first.number)
      : { line: first.number, cells, doubt };
  });
}

/** A name and its numbers on each line. Unless told how many numbers there are, "Ada 2 5 4 0 1 70" may have six. */
export function numberedRows(lines: Lines, separator: string, count?: number): Generator<Row> {
  return rowsOf(lines, ({ number: line, text }) => {
    const cells = splitRow(text, separator, count);
    const isOdd = separator === ' ' && /\s\d+$/.test(cells[0]);
    return {
      line,
      cells,
      doubt: isOdd
        ? 'This line has more numbers than columns. The first were read as part of the name.'
        : undefined,
    };
  });
}

/** A class list: each line is one name, commas and all. */
export function listRows(lines: Lines): Generator<Row> {
  let isFirst = true;
  return rowsOf(lines, ({ number: line, text: padded }) => {
    const text = padded.slice(0, padded.search(/[^\s,;][\s,;]*$/) + 1).trim();
    const name = unquoted(text) ?? text;
    const row: Row = { line, cells: [name] };
    if (SECOND_CELL.test(name))
      row.fault = 'This line has several cells. Add a header, or say which is the name with nameColumn.';
    else if (isFirst && soundsLikeTitle(name))
      row.doubt = 'This line may be a title, but was read as a name.';
    else if (WITH_NUMBERS.test(name))
      row.doubt = 'This line has numbers in it, but all of it was read as a name.';
    isFirst = false;
    return row;
  });
}

function pairRow(name: Line, next: Line, { cells, separator }: NumberLine): Row {
  // A spreadsheet pads the name's row to the width of the numbers' row, and may quote it.
  const padded = separator === undefined ? [] : cellsOf(name.text, separator);
  const isPadded = padded.at(-1) === '' && padded.length === cellsOf(next.text, separator ?? '').length;
  const typed = isPadded ? padded.join(' ') : (next.text.includes('"') && unquoted(name.text)) || name.text;
  const row: Row = { line: name.number, numbersLine: next.number, cells: [typed, ...cells] };
  const likeness = OUR_NUMBERS.test(next.text.trim()) ? undefined : numbersOn(name.text);
  if (likeness?.cells.length === cells.length && likeness.separator === separator)
    row.doubt = 'This line looks like numbers, but was read as a name. Check that none is missing.';
  else if (NAME_AND_NUMBERS.test(typed))
    row.doubt = 'This line may be a name and numbers run together, but was read as one name.';
  return row;
}

function loneRow({ number: line, text }: Line, isFirst: boolean): Row {
  if (isEmptyRow(text)) return nothingAt(line);
  const [shown, title] = [
    quoted(text.trim()),
    isFirst ? ' If it is a title, put an empty line after it.' : '',
  ];
  const fault = looksLikeNumbers(text)
    ? `The numbers ${shown} have no name. Put one on the line above.`
    : `${shown} has no numbers. Put them on the next line, or delete this one.${title}`;
  return { line, cells: [text], fault };
}

/** The layout of `players.txt`: a name, and its numbers on the next line. */
export function* pairRows(lines: Lines): Generator<Row> {
  let name: Line | undefined;
  let first: Line | undefined;
  for (const line of lines) {
    first ??= line;
    const numbers =
      name && (OUR_NUMBERS.test(line.text) ? { cells: line.text.split(' ') } : numbersOn(line.text));
    if (name && numbers) {
      yield pairRow(name, line, numbers);
      name = undefined;
    } else if (name && looksLikeNumbers(line.text)) {
      const runOn = /\d\s?(\p{L}.*)/u.exec(line.text)?.[1];
      const fault =
        runOn === undefined
          ? `${quoted(line.text.trim())} cannot be read as numbers. Write whole numbers with spaces between.`
          : `${quoted(runOn)} runs on after the numbers. If it is a name, start a new line before it.`;
      yield { line: line.number, cells: [name.text, line.text], fault };
      // The numbers of the name that ran on are likely next, and are no second fault.
      name = runOn === undefined ? undefined : { number: line.number, text: runOn };
    } else {
      if (name) yield loneRow(name, name === first);
      name = line;
    }
  }
  if (name) yield loneRow(name, false);
}
