// A way out is suggested only once the importer has run it, and its result makes sense.
import { Refusal } from '../../domain/refusal.js';
import type { FileOptions } from '../shapes.js';
import { FIELDS } from './columns.js';
import type { Mapping } from './mapping.js';
import { isNumeral, lookLikeIds } from './numbers.js';
import { quoted } from './problems.js';
import type { Roster } from './roster.js';
import type { Row, Table } from './table.js';

type Result = ReturnType<Roster['finish']>;

interface WayOut {
  options: FileOptions;
  advice: string;
}

function* candidates(table: Table, mapping: Mapping, found: number): Generator<WayOut> {
  const scores = mapping.mayBeScores;
  if (table.header) {
    for (const index of scores.slice(0, 2)) {
      const heading = quoted(mapping.headings[index] ?? '');
      yield {
        options: { pointsColumn: String(index + 1) },
        advice: `For points from ${heading}, use pointsColumn=${index + 1}.`,
      };
    }
  } else if (found > 0 && found <= 12 && scores.length === found) {
    const order =
      found < FIELDS.length
        ? [...FIELDS.slice(0, found - 1), 'points']
        : [...FIELDS, ...Array<string>(found - FIELDS.length).fill('skip')];
    yield {
      options: { columns: order.join() },
      advice: `If that is what the numbers are, use columns=${order.join()}.`,
    };
  } else if (found === 1 && lookLikeIds(mapping.cellsAt(1))) {
    yield {
      options: { nameColumn: '1', idColumn: '2' },
      advice: 'If the numbers are ids, use nameColumn=1 and idColumn=2.',
    };
  }
  yield { options: { columns: 'none' }, advice: 'For the names alone, use columns=none.' };
}

/** Names that hold numbers, or whole rows, were not read rightly. */
function makesSense({ players, warnings }: Result): boolean {
  const isDoubted = warnings.some(({ message }) =>
    /was read as (a|one) name|as part of the name/.test(message),
  );
  return players.length > 0 && !isDoubted && !players.every(({ name }) => isNumeral(name));
}

export async function waysOut(
  table: Table,
  mapping: Mapping,
  firstRow: Row | undefined,
  attempt: (options: FileOptions) => Promise<Result>,
): Promise<WayOut[]> {
  const ways = [];
  for (const way of candidates(table, mapping, (firstRow?.cells.length ?? 1) - 1)) {
    const result = await attempt(way.options).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (result && makesSense(result)) ways.push(way);
  }
  return ways;
}
