import type { Database } from '../../database/database.js';
import type { Scope } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import type { EntityClass, RowOf } from '../../database/table.js';

/** Names a row of a table beside the log by one of its fields, which is unique in the league and has an index. */
export interface RowKey<Entity extends object = object> {
  entity: EntityClass<Entity>;
  field: string;
  value: string;
}

const MOST_ROWS = 20_000;

/** The rows beside the log that commands have read or written. Like the records, they stand for as long as the head does. */
export class SideRows {
  /** By entity, field and value. A value that maps to nothing is known to have no row. */
  private readonly known = new Map<EntityClass, Map<string, Map<string, object | undefined>>>();

  constructor(
    private readonly database: Database,
    private readonly scope: Scope,
  ) {}

  /** Only for a key among the `reads` of the batch. */
  get<Entity extends object>(key: RowKey<Entity>): RowOf<Entity> | undefined {
    return this.rowsBy(key).get(key.value) as RowOf<Entity> | undefined;
  }

  async load(sql: Sql, keys: readonly RowKey[]): Promise<void> {
    let missing = keys.filter((key) => !this.rowsBy(key).has(key.value));
    for (let first; (first = missing[0]);) {
      const [{ entity, field }, rows] = [first, this.rowsBy(first)];
      const values = new Set(missing.flatMap((key) => (this.rowsBy(key) === rows ? key.value : [])));
      const wanted = [...values].map((value) => ({ [field]: value }));
      const found = await this.database.table(entity).find(sql, this.scope, wanted);
      for (const value of values) rows.set(value, undefined);
      for (const row of found as Record<string, string>[]) rows.set(row[field] ?? '', row);
      missing = missing.filter((key) => this.rowsBy(key) !== rows);
    }
  }

  add(entity: EntityClass, row: object): void {
    for (const [field, rows] of this.known.get(entity) ?? [])
      rows.set((row as Record<string, string>)[field] ?? '', row);
  }

  /** Only between writes. */
  trim(): void {
    for (const byField of this.known.values())
      for (const rows of byField.values()) if (rows.size > MOST_ROWS) rows.clear();
  }

  private rowsBy({ entity, field }: RowKey): Map<string, object | undefined> {
    const byField = this.known.get(entity) ?? new Map<string, Map<string, object | undefined>>();
    const rows = byField.get(field) ?? new Map<string, object | undefined>();
    this.known.set(entity, byField.set(field, rows));
    return rows;
  }
}
