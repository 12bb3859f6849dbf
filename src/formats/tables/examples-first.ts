import type { Row } from './table.js';

/** DuckDB guesses a column's type from the first 20,480 rows, and takes one that is empty there for text. */
const SAMPLED_ROWS = 20_000;

/** The rows in their order, except that a sparse column's first value is brought to the top if it would come too late. */
export async function* examplesFirst(
  rows: () => AsyncIterable<Row>,
  sparse: readonly string[],
): AsyncGenerator<Row> {
  const moved = new Set<number>();
  let unseen = sparse;
  let index = 0;
  for await (const row of sparse.length > 0 ? rows() : []) {
    const stillUnseen = unseen.filter((column) => row[column] === undefined);
    if (stillUnseen.length < unseen.length && index >= SAMPLED_ROWS) {
      moved.add(index);
      yield row;
    }
    unseen = stillUnseen;
    if (unseen.length === 0) break;
    index++;
  }
  index = 0;
  for await (const row of rows()) if (!moved.has(index++)) yield row;
}
