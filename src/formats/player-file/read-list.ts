import { fromTextCell } from '../spreadsheet-cell.js';
import { isEmptyRow, unquoted } from './cells.js';
import type { Line } from './lines.js';
import { Pace } from './pace.js';
import type { Roster } from './roster.js';
import { soundsLikeTitle } from './titles.js';

const SECOND_CELL = /\t|[,;|] ?[^\s@,;|]{1,64}@/;
const WITH_NUMBERS = /[,;|] ?\d|\d \d+$/;

/** Reads a class list: each line is one name, commas and all. */
export async function readList(lines: Iterable<Line>, roster: Roster): Promise<void> {
  const pace = new Pace();
  for (const line of lines) {
    if (pace.due) await pace.breathe();
    if (isEmptyRow(line.text)) continue;
    const text = line.text.slice(0, line.text.search(/[^\s,;][\s,;]*$/) + 1).trim();
    const name = fromTextCell(unquoted(text) ?? text);
    if (SECOND_CELL.test(name)) {
      roster.refuse(line.number, 'This line has several cells. Add a header that says which is the Name.');
      continue;
    }
    if (roster.players.length === 0 && soundsLikeTitle(name)) {
      roster.warn(line.number, 'This line may be a title, but was read as a name.');
    } else if (WITH_NUMBERS.test(name)) {
      roster.warn(line.number, 'This line has numbers in it, but all of it was read as a name.');
    }
    roster.add(line.number, name);
  }
}
