import { CsvError, type Options, parse } from 'csv-parse/sync';

export const SEPARATORS = [',', ';', '\t', '|'];

export function csvOptions(separator: string): Options {
  return {
    delimiter: separator,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
  };
}

/** The trimmed cells of one line. A line whose quotes are broken is one cell. */
export function cellsOf(text: string, separator: string): string[] {
  if (!text.includes('"')) return text.split(separator).map((cell) => cell.trim());
  try {
    return (parse(text, csvOptions(separator))[0] ?? []).map((cell) => cell.trim());
  } catch (error) {
    if (error instanceof CsvError) return [text.trim()];
    throw error;
  }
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
