import { fromTextCell } from '../spreadsheet-cell.js';
import { isEmptyRow, unquoted } from './cells.js';
import type { Line } from './lines.js';
import { Pace } from './pace.js';
import type { Roster } from './roster.js';
import { soundsLikeTitle } from './titles.js';

const SECOND_CELL = /\S\t+\S|[,;|] ?(?:\d|[^\s@,;|]{1,64}@)|[,;|]$/;
const ONLY_NUMBERS = /^\d+(?: +\d+)+$/;

/** Reads a class list: each line is one name, commas and all. */
export async function readList(lines: Iterable<Line>, roster: Roster): Promise<void> {
  const pace = new Pace();
  for (const line of lines) {
    if (pace.due) await pace.breathe();
    if (isEmptyRow(line.text)) continue;
    const text = line.text.trim();
    const name = fromTextCell(unquoted(text) ?? text);
    if (roster.players.length === 0 && soundsLikeTitle(name)) {
      roster.warn(line.number, 'This line may be a title, but was read as a name.');
    } else if (SECOND_CELL.test(name) || ONLY_NUMBERS.test(name)) {
      const fix = 'To take one column of several, add a header with a Name column.';
      roster.warn(line.number, `This line may hold more than a name, but all of it was read as one. ${fix}`);
    }
    roster.add(line.number, name);
  }
}
