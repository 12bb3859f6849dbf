import type { Database } from '../database/database.js';
import { Parameters, type Sql } from '../database/sql.js';
import type { EntityClass, OnConflict, RowOf, Scope } from '../database/table.js';
import type { Change } from '../replay/journal.js';
import type { Projection } from './projection.js';

/**
 * Writes to many tables in one statement. Every part of a `WITH` runs whatever the others find, so each
 * write here reads the relation `guard`, and does nothing if that is empty.
 */
export class Statement {
  readonly parameters: Parameters;
  private readonly writes: string[] = [];

  constructor(
    private readonly database: Database,
    scope: Scope,
  ) {
    this.parameters = new Parameters([scope.leagueId, scope.generation]);
  }

  get isEmpty(): boolean {
    return this.writes.length === 0;
  }

  insert<Entity extends object>(
    entity: EntityClass<Entity>,
    rows: readonly RowOf<Entity>[],
    onConflict: OnConflict = 'fail',
  ): this {
    if (rows.length === 0) return this;
    const table = this.database.table(entity);
    this.writes.push(table.insertSql(this.parameters.add(table.pack(rows)), 'guard', onConflict));
    return this;
  }

  project(view: Projection, changes: readonly Change[]): this {
    return this.insert(view.entity, view.rows(changes), view.onConflict);
  }

  deleteSeeds(gameIds: readonly string[]): this {
    if (gameIds.length === 0) return this;
    const parameter = this.parameters.add(`{${gameIds.join()}}`);
    this.writes.push(
      `DELETE FROM seeds WHERE league_id = $1 AND game_id = ANY (${parameter}::uuid[]) AND EXISTS (SELECT FROM guard)`,
    );
    return this;
  }

  /** Whether the guard gave a row, and so whether anything was written. */
  async run(
    sql: Sql,
    guard = 'SELECT $1::integer AS league_id, $2::integer AS generation',
  ): Promise<boolean> {
    const writes = this.writes.map((write, index) => `, write_${index} AS (${write})`).join('');
    const text = `WITH guard AS (${guard})${writes} SELECT 1 FROM guard`;
    return (await sql.query(text, this.parameters.values, { prepared: true })).length > 0;
  }
}
