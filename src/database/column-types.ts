import pg from 'pg';

const { INT8, NUMERIC, BYTEA, TIMESTAMPTZ } = pg.types.builtins;
const parseDate = pg.types.getTypeParser(TIMESTAMPTZ) as (text: string) => Date | number | null;

/** A value that the database sent in a form that playledger does not read. */
export class UnreadableValueError extends Error {
  override readonly name = 'UnreadableValueError';
}

let lastTime: { text: string; iso: string } | undefined;

/** Neighbouring events share their time, and parsing one costs more than the rest of its row. */
function toIso(text: string): string {
  if (text === lastTime?.text) return lastTime.iso;
  const date = new Date(parseDate(text) ?? NaN);
  if (Number.isNaN(date.getTime())) {
    throw new UnreadableValueError(`The database sent "${text}" as a time. Its DateStyle must be ISO.`);
  }
  lastTime = { text, iso: date.toISOString() };
  return lastTime.iso;
}

function toNumber(text: string): number {
  const number = Number(text);
  if (Number.isFinite(number)) return number;
  throw new UnreadableValueError(`The database sent "${text}" as a number.`);
}

function toHex(text: string): string {
  if (text.startsWith('\\x')) return text.slice('\\x'.length);
  // The bytes may be a seed, so the message leaves them out.
  throw new UnreadableValueError(
    'The database sent bytes that are not in hex. Its bytea_output must be hex.',
  );
}

const PARSERS = new Map<number, (text: string) => unknown>([
  [INT8, toNumber],
  [NUMERIC, toNumber],
  [BYTEA, toHex],
  [TIMESTAMPTZ, toIso],
]);

/** Columns come back as the ledger writes them: numbers (every limit keeps them exact), hex and ISO times. */
export const COLUMN_TYPES = {
  getTypeParser: (type: Parameters<typeof pg.types.getTypeParser>[0]): unknown =>
    PARSERS.get(type) ?? pg.types.getTypeParser(type),
};
