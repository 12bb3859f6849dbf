import type { EntityMetadata } from 'typeorm';
import { generationOf, inUse, type Scope } from './generations.js';
import { inIndexOrder } from './index-order.js';
import { Parameters, type Sql } from './sql.js';

export type EntityClass<Row extends object = object> = new () => Row;

/** An entity's own fields, less those that the scope supplies. */
export type RowOf<Entity> = Omit<Entity, 'leagueId' | 'generation'>;

/** What becomes of a row whose key is there already. */
export type OnConflict = 'fail' | 'keep' | 'replace' | 'add';

interface Column {
  name: string;
  field: string;
  type: string;
  isKey: boolean;
  /** Set when the row is made, and never after. */
  isFixed: boolean;
}

const ROWS_A_PAGE = 1_000;
const SENT_AS_TEXT = ['bytea', 'json'];
const SCOPE_COLUMNS = ['league_id', 'generation'];

/** Set-based SQL for one entity. Rows travel as one parameter, however many there are. */
export class Table<Entity extends object> {
  readonly name: string;
  /** A select list that gives `RowOf<Entity>`. */
  readonly fields: string;
  private readonly scope: string[];
  private readonly columns: Column[];

  constructor(metadata: EntityMetadata) {
    const columns = metadata.columns.map((column) => ({
      name: column.databaseName,
      field: column.propertyName,
      type: String(column.type) + (column.isArray ? '[]' : ''),
      isKey: column.isPrimary,
      isFixed: !column.isUpdate,
    }));
    this.name = metadata.tableName;
    this.scope = columns.map(({ name }) => name).filter((name) => SCOPE_COLUMNS.includes(name));
    this.columns = columns.filter(({ name }) => !this.scope.includes(name));
    this.fields = this.columns.map(({ name, field }) => `${name} AS "${field}"`).join(', ');
  }

  get isProjection(): boolean {
    return this.scope.includes('generation');
  }

  get keyFields(): (keyof RowOf<Entity>)[] {
    return this.columns.filter(({ isKey }) => isKey).map(({ field }) => field as keyof RowOf<Entity>);
  }

  keyOf(row: RowOf<Entity>): string {
    return JSON.stringify(this.keyFields.map((field) => row[field]));
  }

  /** The one row whose insertion does what those of these two would, in turn. They have the same key. */
  merge(
    earlier: RowOf<Entity>,
    later: RowOf<Entity>,
    onConflict: Exclude<OnConflict, 'fail'>,
  ): RowOf<Entity> {
    const [was, merged]: [Record<string, unknown>, Record<string, unknown>] = [earlier, { ...later }];
    for (const { field, isKey, isFixed } of this.columns) {
      if (isKey || isFixed || onConflict === 'keep') merged[field] = was[field];
      else if (onConflict === 'add') merged[field] = Number(was[field]) + Number(merged[field]);
    }
    return merged as RowOf<Entity>;
  }

  /** `json_to_recordset` refuses a \u0000 at any depth. So among rows with such escapes, a `json` column travels as a text. */
  pack(rows: readonly RowOf<Entity>[]): string {
    const packed = JSON.stringify(rows);
    return packed.includes('\\u')
      ? JSON.stringify(rows.map((row) => withJsonAsText(row, this.columns)))
      : packed;
  }

  /** Inserts the rows that are packed in `parameter`, once for each row of the relation `guard`. `$1` is the league. */
  insertSql(parameter: string, guard: string, onConflict: OnConflict, generation?: string): string {
    const names = [...this.scope, ...this.columns.map(({ name }) => name)];
    const values = [
      ...this.scope.map((name) => (name === 'generation' ? generation : '$1')),
      ...this.columns.map(valueOf),
    ];
    return `INSERT INTO ${this.name} (${names.join(', ')})
      SELECT ${values.join(', ')} FROM ${guard}, ${givenRows(parameter, this.columns)} ${this.conflictSql(onConflict)}`;
  }

  /**
   * The rows that match `wanted`, all of which name the same fields. Each is one probe of an index.
   * With no generation given, a view is read in the one in use.
   */
  async find(
    sql: Sql,
    scope: Scope | { leagueId: number },
    wanted: readonly Partial<RowOf<Entity>>[],
  ): Promise<RowOf<Entity>[]> {
    const [example] = wanted;
    if (!example) return [];
    const parameters = new Parameters([scope.leagueId, JSON.stringify(wanted)]);
    const columns = this.columns.filter(({ field }) => field in example);
    // Without statistics the primary key looks as good as another column's own index, which alone gives this order.
    const ordered = columns.find(({ isKey }) => !isKey);
    const conditions = [
      'league_id = $1',
      ...columns.map((column) =>
        column === ordered
          ? `${column.name} BETWEEN ${valueOf(column)} AND ${valueOf(column)}`
          : `${column.name} = ${valueOf(column)}`,
      ),
    ];
    if (this.isProjection) {
      conditions.push(
        'generation' in scope
          ? `generation = ${parameters.add(generationOf(scope, this.name))}`
          : inUse(this.name),
      );
    }
    const selection = `SELECT ${this.fields} FROM ${this.name} WHERE ${conditions.join(' AND ')}`;
    const found = ordered ? inIndexOrder(selection, ordered.name, 1) : `(${selection} LIMIT 1)`;
    const text =
      columns.length > 0
        ? `SELECT found.* FROM ${givenRows('$2', columns)}, LATERAL ${found} found`
        : `SELECT found.* FROM json_array_elements($2::json), ${found} found`;
    return sql.query(text, parameters.values, { prepared: true });
  }

  /** A league's rows in the order of a `bytea` or `uuid` key, in short statements. For tables that have no generation. */
  async *pages(sql: Sql, leagueId: number, by: keyof RowOf<Entity>): AsyncGenerator<RowOf<Entity>[]> {
    const key = this.columns.find(({ field }) => field === by);
    const [first, value] = key?.type === 'uuid' ? ['0'.repeat(32), '$2::uuid'] : ['', `decode($2, 'hex')`];
    const later = `SELECT ${this.fields} FROM ${this.name} WHERE league_id = $1 AND ${key?.name ?? ''} > ${value}`;
    const text = inIndexOrder(later, key?.name ?? '', ROWS_A_PAGE);
    for (let after: unknown = first; after !== undefined;) {
      const rows: RowOf<Entity>[] = await sql.query(text, [leagueId, after]);
      after = rows[ROWS_A_PAGE - 1]?.[by];
      if (rows.length > 0) yield rows;
    }
  }

  private conflictSql(onConflict: OnConflict): string {
    if (onConflict === 'fail') return '';
    if (onConflict === 'keep') return 'ON CONFLICT DO NOTHING';
    const key = [...this.scope, ...this.columns.filter(({ isKey }) => isKey).map(({ name }) => name)];
    const changes = this.columns
      .filter(({ isKey, isFixed }) => !isKey && !isFixed)
      .map(
        ({ name }) => `${name} = ${onConflict === 'add' ? `${this.name}.${name} + ` : ''}excluded.${name}`,
      );
    return `ON CONFLICT (${key.join(', ')}) DO UPDATE SET ${changes.join(', ')}`;
  }
}

function withJsonAsText(row: Record<string, unknown>, columns: Column[]): object {
  const given: Record<string, unknown> = {};
  for (const { field, type } of columns) {
    const value = row[field];
    if (value !== undefined && value !== null) given[field] = type === 'json' ? JSON.stringify(value) : value;
  }
  return given;
}

function givenRows(parameter: string, columns: Column[]): string {
  const fields = columns.map(
    ({ field, type }) => `"${field}" ${SENT_AS_TEXT.includes(type) ? 'text' : type}`,
  );
  return `json_to_recordset(${parameter}::json) AS given (${fields.join(', ')})`;
}

function valueOf({ field, type }: Column): string {
  if (type === 'json') return `given."${field}"::json`;
  return type === 'bytea' ? `decode(given."${field}", 'hex')` : `given."${field}"`;
}
