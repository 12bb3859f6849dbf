// Rows as one text parameter, with ASCII's separators between rows and between cells. PostgreSQL unpacks
// that faster than JSON, which it would parse three times.

export interface PackedColumn {
  field: string;
  type: string;
}

const [ESCAPE, ROW_END, CELL_END] = ['\x1d', '\x1e', '\x1f'];
/** An escape is always followed by a digit, so on its own it can stand for no value. */
const NULL = ESCAPE;
const RESERVED = [ESCAPE, ROW_END, CELL_END];
const ANY_RESERVED = new RegExp(`[${RESERVED.join('')}]`);

const quoted = (text: string): string => `'${text}'`;

function escaped(text: string): string {
  if (!ANY_RESERVED.test(text)) return text;
  return RESERVED.reduce((rest, character, at) => rest.replaceAll(character, ESCAPE + String(at)), text);
}

function unescapedSql(cell: string): string {
  return RESERVED.reduceRight(
    (inner, character, at) => `replace(${inner}, ${quoted(ESCAPE + String(at))}, ${quoted(character)})`,
    cell,
  );
}

function cellOf(value: unknown, type: string): string {
  if (value === undefined || value === null) return NULL;
  if (type === 'json') return JSON.stringify(value);
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return escaped(Array.isArray(value) ? `{${value.join()}}` : (value as string));
}

/** An array may hold only what needs no quotes, such as ids. */
export function packRows(rows: readonly object[], columns: readonly PackedColumn[]): string {
  const lineOf = (row: object): string =>
    columns.map(({ field, type }) => cellOf((row as Record<string, unknown>)[field], type)).join(CELL_END);
  return rows.map(lineOf).join(ROW_END);
}

/** A relation, `packed`, of the rows in `parameter`. The OFFSET makes the planner split each row only once. */
export function packedRowsSql(parameter: string): string {
  return `(SELECT string_to_array(line, ${quoted(CELL_END)}, ${quoted(NULL)}) AS cells
    FROM string_to_table(${parameter}, ${quoted(ROW_END)}) AS line OFFSET 0) packed`;
}

/** The value of a column in a row of `packed`. Bytes travel as hex. */
export function packedValueSql({ type }: PackedColumn, index: number): string {
  const cell = `packed.cells[${index + 1}]`;
  if (type === 'text') return unescapedSql(cell);
  return type === 'bytea' ? `decode(${cell}, 'hex')` : `${cell}::${type}`;
}
