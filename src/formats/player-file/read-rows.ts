import { fromTextCell } from '../spreadsheet-cell.js';
import { isEmptyRow } from './cells.js';
import { type Column, countFault, FIELDS } from './columns.js';
import { splitRow } from './layout.js';
import type { Line } from './lines.js';
import { Pace } from './pace.js';
import type { Roster } from './roster.js';
import { leaveOutTotal } from './total-row.js';

/** Reads a name and its numbers from each line of a file that has no header. */
export async function readRows(
  lines: Iterable<Line>,
  { separator, columns: stated }: { separator: string; columns?: readonly Column[] },
  roster: Roster,
): Promise<void> {
  const pace = new Pace();
  const columns = stated ?? FIELDS;
  for (const { number, text } of lines) {
    if (pace.due) await pace.breathe();
    if (isEmptyRow(text)) continue;
    // Unless we were told how many numbers there are, "Ada 2 5 4 0 1 70" may have six.
    const [name, ...cells] = splitRow(text, separator, stated?.length);
    if (cells.length !== columns.length) {
      roster.refuse(number, countFault(name, cells.length, columns));
      continue;
    }
    if (separator === ' ' && /\s\d+$/.test(name)) {
      roster.warn(
        number,
        'This line has more numbers than columns. The first were read as part of the name.',
      );
    }
    roster.add(number, fromTextCell(name), { line: number, cells, columns, separator });
  }
  leaveOutTotal(roster);
  const message = `The file has no header, so its numbers were read as ${FIELDS.join(', ')}.`;
  if (!stated)
    roster.warnOfFile(roster.players[0]?.line ?? 1, `${message} Give any other order with columns.`);
}
