import { CsvError, parse } from 'csv-parse/sync';

export const SEPARATORS = [',', ';', '\t', '|'];

export const SPREADSHEET_ERROR = /^(?:#(?:NAME\?|REF!|VALUE!|N\/A|DIV\/0!)|Err:\d{3})$/;

const PLAIN_CELL = /^(?:[^"]*|"[^"]*")$/;

/** The trimmed cells of one row, or what is wrong with its quotes. */
export function parseRow(text: string, separator: string): string[] | 'unclosed' | 'broken' {
  // Splitting is many times quicker than the parser, and the same unless a cell holds a separator or a quote.
  const pieces = text.split(separator).map((piece) => piece.trim());
  if (!text.includes('"')) return pieces;
  if (pieces.every((piece) => PLAIN_CELL.test(piece))) {
    return pieces.map((piece) => (piece.startsWith('"') ? piece.slice(1, -1).trim() : piece));
  }
  try {
    const rows = parse(text, {
      delimiter: separator,
      record_delimiter: '\n',
      relax_quotes: true,
      trim: true,
    });
    return rows.length === 1 ? rows.flat().map((cell) => cell.trim()) : 'broken';
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'unclosed' : 'broken';
  }
}

/** The cells of a line that may not be a row at all. A quote is closed for it, and with broken ones it is one cell. */
export function cellsOf(text: string, separator: string): string[] {
  let cells = parseRow(text, separator);
  if (cells === 'unclosed') cells = parseRow(`${text}"`, separator);
  return typeof cells === 'string' ? [text.trim()] : cells;
}

/** A spreadsheet pads each row with empty cells, as far as its widest row. */
export function withoutPadding(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
}

/** An empty row, as a spreadsheet saves it. */
export function isEmptyRow(text: string): boolean {
  return /^[\s,;|]*$/.test(text.replaceAll('""', ''));
}

/** The text of a line that is one quoted cell. */
export function unquoted(text: string): string | undefined {
  const inner = /^"(.*)"$/.exec(text.trim())?.[1];
  return inner === undefined || inner.replaceAll('""', '').includes('"')
    ? undefined
    : inner.replaceAll('""', '"');
}
