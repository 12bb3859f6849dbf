import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { fromTextCell } from '../spreadsheet-cell.js';
import { csvOptions, isEmptyRow, unquoted, withoutPadding } from './cells.js';
import type { Column } from './columns.js';
import { Header } from './header.js';
import { type Line, LONGEST_LINE } from './lines.js';
import { Pace } from './pace.js';
import { quoted, unreadable } from './problems.js';
import type { Roster } from './roster.js';
import { leaveOutTotal } from './total-row.js';

const CHUNK_CHARACTERS = 8_192;
const BROKEN_QUOTES = 'A quoted cell is not closed where it ends. Close it, and double any quote inside it.';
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

async function eachRow(
  lines: Iterable<Line>,
  { separator, wrapped }: Dialect,
  take: (row: Row) => void,
): Promise<void> {
  // The parser sees no empty rows, so its line count is an index into these.
  const lineNumbers: number[] = [];
  let linesTaken = 0;
  let charactersWaiting = 0;

  async function* chunks(): AsyncGenerator<string> {
    const pace = new Pace();
    let chunk = '';
    for (const { number, text } of lines) {
      if (pace.due) await pace.breathe();
      if (isEmptyRow(text)) continue;
      lineNumbers.push(number);
      chunk += `${(wrapped ? unquoted(text) : undefined) ?? text}\n`;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      charactersWaiting += chunk.length;
      if (charactersWaiting > 20 * LONGEST_LINE)
        throw unreadable(lineNumbers[linesTaken] ?? number, BROKEN_QUOTES);
      yield chunk;
      chunk = '';
    }
    yield chunk;
  }

  const parser = parse({
    ...csvOptions(separator),
    on_record: (cells: string[], { lines: linesSeen }) => {
      const line = lineNumbers[linesTaken] ?? 1;
      take({ line, lastLine: lineNumbers[linesSeen - 1] ?? line, cells: cells.map((cell) => cell.trim()) });
      linesTaken = linesSeen;
      charactersWaiting = 0;
      return null;
    },
  });
  try {
    await pipeline(chunks, parser.resume());
  } catch (error) {
    throw error instanceof CsvError ? unreadable(lineNumbers[linesTaken] ?? 1, BROKEN_QUOTES) : error;
  }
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
  if (cells.every((cell) => cell === '')) return roster.passOver();
  if (header.headings.every((heading, index) => heading === (cells[index] ?? ''))) {
    roster.warn(line, 'This row repeats the header, and was left out.');
    return roster.passOver();
  }
  const fault = widthFault(header, cells, separator);
  if (fault !== undefined) return roster.refuse(line, fault);
  if (lastLine > line)
    roster.warn(line, `A quoted cell runs on to line ${lastLine}, so this is all one row.`);
  const parts = header.nameAt.map((index) => cells[index] ?? '');
  if (parts.some((part) => SPREADSHEET_ERROR.test(part))) {
    roster.warn(line, "This name looks like a spreadsheet's error message.");
  }
  header.notice(cells);
  roster.add(line, parts.map(nameIn).join(' '), { line, cells, columns: header.columns, separator });
}

/** Reads CSV and its kin. The first of `lines` is the header. */
export async function readTable(
  lines: Iterable<Line>,
  dialect: Dialect,
  option: Column[] | undefined,
  roster: Roster,
): Promise<void> {
  const table: { top?: Row; header?: Header } = {};
  await eachRow(lines, dialect, (row) => {
    table.top ??= row;
    if (row === table.top) return;
    table.header ??= new Header(table.top.line, table.top.cells, row.cells, option);
    addRow(roster, table.header, row, dialect.separator);
  });
  leaveOutTotal(roster);
  table.header?.warnOfColumns(roster);
}
