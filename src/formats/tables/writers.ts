import { stringify } from 'csv-stringify/sync';
import { inLaterColumn, toTextCell } from '../spreadsheet-cell.js';
import type { TableFormat } from './names.js';
import type { Columns, ColumnType, Row } from './table.js';

interface Writer {
  heading: string;
  lines(rows: readonly Row[]): string;
}

function cellOf(value: Row[string], type: ColumnType): Row[string] {
  if (typeof value !== 'string' || type === 'plain') return value;
  // A spreadsheet may begin a cell after a semicolon. In JSON an escape prevents that, and means the same.
  return type === 'json' ? value.replaceAll(';', '\\u003b') : inLaterColumn(toTextCell(value));
}

/**
 * DuckDB guesses the quoting and the types from a file's first rows. So all text is quoted, and a decimal column has a
 * point even in a whole number.
 */
function csv(columns: Columns): Writer {
  const fields = Object.entries(columns);
  const number = (value: number, { index }: { index: number }): string =>
    fields[index]?.[1] === 'decimal' && Number.isInteger(value) ? `${value}.0` : String(value);
  return {
    heading: `\ufeff${Object.keys(columns).join()}\r\n`,
    lines: (rows) =>
      stringify(
        rows.map((row) => fields.map(([name, type]) => cellOf(row[name], type))),
        { record_delimiter: 'windows', quoted_string: true, cast: { number, boolean: String } },
      ),
  };
}

/** Text is exactly as it was given, and every row has every column. */
function ndjson(columns: Columns): Writer {
  const fields = Object.entries(columns);
  const member = (row: Row, name: string, type: ColumnType): string =>
    `"${name}":${JSON.stringify(row[name] ?? null)}${type === 'decimal' && Number.isInteger(row[name]) ? '.0' : ''}`;
  return {
    heading: '',
    lines: (rows) =>
      rows.map((row) => `{${fields.map(([name, type]) => member(row, name, type)).join()}}\n`).join(''),
  };
}

export const WRITERS: Record<TableFormat, (columns: Columns) => Writer> = { csv, ndjson };
