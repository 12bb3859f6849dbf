import { stringify } from 'csv-stringify/sync';
import { chunksOf } from './chunks.js';

export type Cell = string | number | undefined;

/** Cells are written as they are given. Without the byte-order mark, Excel reads UTF-8 as Windows-1252. */
export function* csvLines<Row>(
  headings: readonly string[],
  rows: Iterable<Row>,
  cellsOf: (row: Row) => Cell[],
): Generator<string> {
  yield `\ufeff${headings.join()}\r\n`;
  for (const chunk of chunksOf(rows))
    yield stringify(chunk.map(cellsOf), { record_delimiter: 'windows', quoted_match: ';' });
}
