import pg from 'pg';

const { INT8, NUMERIC, BYTEA, TIMESTAMPTZ } = pg.types.builtins;
const parseDate = pg.types.getTypeParser(TIMESTAMPTZ) as (text: string) => Date;

let lastTime = { text: '', iso: '' };

/** Neighbouring events share their time, and parsing one costs more than the rest of its row. */
function toIso(text: string): string {
  if (text !== lastTime.text) lastTime = { text, iso: new Date(parseDate(text)).toJSON() };
  return lastTime.iso;
}

const PARSERS = new Map<number, (text: string) => unknown>([
  [INT8, Number],
  [NUMERIC, Number],
  [BYTEA, (text) => text.slice('\\x'.length)],
  [TIMESTAMPTZ, toIso],
]);

/** Columns come back as the ledger writes them: numbers (every limit keeps them exact), hex and ISO times. */
export const COLUMN_TYPES = {
  getTypeParser: (type: Parameters<typeof pg.types.getTypeParser>[0]): unknown =>
    PARSERS.get(type) ?? pg.types.getTypeParser(type),
};
