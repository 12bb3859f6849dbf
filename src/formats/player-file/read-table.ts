import { fromTextCell } from '../spreadsheet-cell.js';
import { isEmptyRow, parseRow, unquoted, withoutPadding } from './cells.js';
import type { Column } from './columns.js';
import { Header } from './header.js';
import { type Line, LONGEST_LINE } from './lines.js';
import { Pace } from './pace.js';
import { quoted, unreadable } from './problems.js';
import type { Roster } from './roster.js';
import { leaveOutTotal } from './total-row.js';

const MOST_LINES_IN_A_ROW = 100;
const BROKEN_QUOTES = 'A quoted cell is not closed where it ends. Close it, and double any quote inside it.';
const MARKDOWN_RULE = /^:?-{2,}:?$/;
const SPREADSHEET_ERROR = /^(?:#(?:NAME\?|REF!|VALUE!|N\/A|DIV\/0!)|Err:\d{3})$/;

interface Dialect {
  separator: string;
  wrapped: boolean;
}

interface Row {
  line: number;
  lastLine: number;
  cells: string[];
}

/** Gathers the lines of a quoted cell, up to the one with an odd quote to close it. */
function rowFrom(first: Line, rest: Iterator<Line, undefined>, { separator, wrapped }: Dialect): Row {
  let text = (wrapped ? unquoted(first.text) : undefined) ?? first.text;
  let lastLine = first.number;
  let cells = parseRow(text, separator);
  for (let breaks = 0; cells === 'unclosed' && breaks < MOST_LINES_IN_A_ROW; breaks++) {
    const next = rest.next().value;
    if (!next || text.length > LONGEST_LINE) break;
    text += `\n${next.text}`;
    lastLine = next.number;
    if (next.text.replaceAll('""', '').includes('"')) cells = parseRow(text, separator);
  }
  if (typeof cells === 'string') throw unreadable(first.number, BROKEN_QUOTES);
  return { line: first.number, lastLine, cells };
}

/** `="007"` is how other programs keep a spreadsheet from reading a number. */
function nameIn(cell: string): string {
  return /^="([^"]*)"$/.exec(cell)?.[1] ?? fromTextCell(cell);
}

/** A cell too many or too few would shift the others into the wrong columns. */
function widthFault(header: Header, cells: string[], separator: string): string | undefined {
  const width = withoutPadding(header.headings).length;
  const filled = withoutPadding(cells).length;
  if (filled > header.headings.length || (filled > width && cells.length !== header.headings.length)) {
    const fix = `If a cell holds ${separator === '\t' ? 'a tab' : quoted(separator)}, put it in double quotes.`;
    return `This row has ${filled} cells, but the header has ${width}. ${fix}`;
  }
  if (cells.length < width && (header.hasNumbers || header.nameAt.some((index) => index > 0))) {
    return `This row has only ${cells.length} of the header's ${width} cells. Fill it in, or delete it.`;
  }
  return undefined;
}

function addRow(roster: Roster, header: Header, { line, lastLine, cells }: Row, separator: string): void {
  if (header.headings.every((heading, index) => heading === (cells[index] ?? ''))) {
    roster.warn(line, 'This row repeats the header, and was left out.');
    return roster.passOver();
  }
  const fault = widthFault(header, cells, separator);
  if (fault !== undefined) return roster.refuse(line, fault);
  if (lastLine > line)
    roster.warn(line, `A quoted cell runs on to line ${lastLine}, so this is all one row.`);
  const parts = header.nameAt.map((index) => cells[index] ?? '');
  if (
    header.hasNumbers &&
    parts.join('') === '' &&
    header.columns.every((column, at) => column === 'skip' || !cells[at])
  ) {
    roster.warn(line, 'This row has no name and no numbers, and was left out.');
    return roster.passOver();
  }
  if (parts.some((part) => SPREADSHEET_ERROR.test(part))) {
    roster.warn(line, "This name looks like a spreadsheet's error message.");
  }
  header.notice(cells);
  roster.add(line, parts.map(nameIn).join(' '), { line, cells, columns: header.columns, separator });
}

/** Reads CSV and its kin. The first of `lines` is the header. */
export async function readTable(
  lines: Generator<Line, undefined>,
  dialect: Dialect,
  option: Column[] | undefined,
  roster: Roster,
): Promise<void> {
  const pace = new Pace();
  let top: Row | undefined;
  let header: Header | undefined;
  for (const line of lines) {
    if (pace.due) await pace.breathe();
    if (isEmptyRow(line.text)) continue;
    const row = rowFrom(line, lines, dialect);
    top ??= row;
    if (row === top || row.cells.every((cell) => cell === '' || MARKDOWN_RULE.test(cell))) {
      roster.passOver();
      continue;
    }
    header ??= new Header(top.line, top.cells, row.cells, option);
    addRow(roster, header, row, dialect.separator);
  }
  leaveOutTotal(roster);
  header?.warnOfColumns(roster);
}
