import { cellsOf, isEmptyRow, unquoted } from './cells.js';
import { type Column, countFault } from './columns.js';
import type { Line } from './lines.js';
import { looksLikeNumbers, type NumberLine, numbersOn } from './numbers.js';
import { Pace } from './pace.js';
import { quoted } from './problems.js';
import type { Roster } from './roster.js';

/** A player's numbers exactly as we write them. The line above is then a name, whatever it looks like. */
const OUR_NUMBERS = /^\d+ \d+ \d+ \d+ \d+$/;
const NAME_AND_NUMBERS = /^(?=.*\p{L}).*?\d(?: \d+){3} \d/u;

/** A spreadsheet pads the name's row to the width of the numbers' row, and may quote it. */
function nameAbove(text: string, numbersText: string, { separator }: NumberLine): string {
  if (separator !== undefined) {
    const cells = cellsOf(text, separator);
    if (cells.at(-1) === '' && cells.length === cellsOf(numbersText, separator).length)
      return cells.join(' ');
  }
  return numbersText.includes('"') ? (unquoted(text) ?? text) : text;
}

function addPair(
  roster: Roster,
  name: Line,
  next: Line,
  numbers: NumberLine,
  columns: readonly Column[],
): void {
  const typed = nameAbove(name.text, next.text, numbers);
  if (numbers.cells.length !== columns.length) {
    roster.refuse(next.number, countFault(typed.trim(), numbers.cells.length, columns));
    return;
  }
  const likeness = OUR_NUMBERS.test(next.text.trim()) ? undefined : numbersOn(name.text);
  if (likeness?.cells.length === columns.length && likeness.separator === numbers.separator) {
    roster.warn(
      name.number,
      'This line looks like numbers, but was read as a name. Check that none is missing.',
    );
  }
  if (NAME_AND_NUMBERS.test(typed)) {
    roster.warn(name.number, 'This line may be a name and numbers run together, but was read as one name.');
  }
  roster.add(name.number, typed, { line: next.number, cells: numbers.cells, columns });
}

function refuseAlone(roster: Roster, { number, text }: Line, first: boolean): void {
  if (isEmptyRow(text)) return roster.passOver();
  const shown = quoted(text.trim());
  if (looksLikeNumbers(text)) {
    return roster.refuse(number, `The numbers ${shown} have no name. Put one on the line above.`);
  }
  const title = first ? ' If it is a title, put an empty line after it.' : '';
  roster.refuse(number, `${shown} has no numbers. Put them on the next line, or delete this one.${title}`);
}

/** Reads the layout of `players.txt`: a name, and its numbers on the next line. */
export async function readPairs(
  lines: Iterable<Line>,
  columns: readonly Column[],
  roster: Roster,
): Promise<void> {
  const pace = new Pace();
  let name: Line | undefined;
  let firstLine: Line | undefined;
  for (const line of lines) {
    if (pace.due) await pace.breathe();
    firstLine ??= line;
    if (!name) {
      name = line;
      continue;
    }
    const numbers = OUR_NUMBERS.test(line.text) ? { cells: line.text.split(' ') } : numbersOn(line.text);
    if (numbers) {
      addPair(roster, name, line, numbers, columns);
      name = undefined;
    } else if (looksLikeNumbers(line.text)) {
      const runOn = /\d\s?(\p{L}.*)/u.exec(line.text)?.[1];
      const fault =
        runOn === undefined
          ? `${quoted(line.text.trim())} cannot be read as numbers. Write whole numbers with spaces between.`
          : `${quoted(runOn)} runs on after the numbers. If it is a name, start a new line before it.`;
      roster.refuse(line.number, fault);
      // The numbers of the name that ran on are likely next, and are no second fault.
      name = runOn === undefined ? undefined : { number: line.number, text: runOn };
    } else {
      refuseAlone(roster, name, name === firstLine);
      name = line;
    }
  }
  if (name) refuseAlone(roster, name, false);
}
