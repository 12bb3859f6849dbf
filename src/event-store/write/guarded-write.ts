import type { Database } from '../../database/database.js';
import { generationOf, type Scope } from '../../database/generations.js';
import { findFamilies } from '../../database/row-families.js';
import { Parameters, type Sql } from '../../database/sql.js';
import type { EntityClass, OnConflict, RowOf } from '../../database/table.js';
import type { Head } from '../heads.js';
import type { EventBatch, Projection } from '../projection.js';

interface HeadMove {
  from: Head;
  to: Head;
  idempotencyKeys: readonly string[];
}

const statements = new Map<string, string>();

/**
 * Writes to many tables in one statement. Every part of a `WITH` runs whatever the others find, so each
 * write here reads the relation `guard`, and does nothing if that is empty.
 */
export class GuardedWrite {
  private readonly parameters: Parameters;
  private readonly writes: (() => string)[] = [];
  /** Names the writes, and so their SQL, which takes longer to put together than to look up. */
  private shape = '';

  constructor(
    private readonly database: Database,
    private readonly scope: Scope,
  ) {
    this.parameters = new Parameters([scope.leagueId]);
  }

  insert<Entity extends object>(
    entity: EntityClass<Entity>,
    rows: readonly RowOf<Entity>[],
    onConflict: OnConflict = 'fail',
  ): this {
    if (rows.length === 0) return this;
    const table = this.database.table(entity);
    const generation = table.isProjection
      ? this.parameters.add(generationOf(this.scope, table.name))
      : undefined;
    const packed = this.parameters.add(table.pack(rows));
    return this.add(`${table.name} ${onConflict}`, () =>
      table.insertSql(packed, 'guard', onConflict, generation),
    );
  }

  /** Gives the rows that it will write. */
  async project(sql: Sql, view: Projection, batch: EventBatch): Promise<object[]> {
    const { database, scope } = this;
    const { entity, readsFamilies: families } = view;
    const earlier = families
      ? await findFamilies(sql, database.table(families.entity), scope, families.heads(batch))
      : view.reads && (await database.table(entity).find(sql, scope, view.reads(batch)));
    const rows = view.rows(batch, earlier ?? []);
    this.insert(entity, rows, view.onConflict);
    return rows;
  }

  deleteSeeds(gameIds: readonly string[]): this {
    if (gameIds.length === 0) return this;
    const parameter = this.parameters.add(`{${gameIds.join()}}`);
    return this.add(
      'seeds delete',
      () =>
        `DELETE FROM seeds WHERE league_id = $1 AND game_id = ANY (${parameter}::uuid[]) AND EXISTS (SELECT FROM guard)`,
    );
  }

  /** With no guard, for whoever holds a lock or a generation of their own. */
  async run(sql: Sql): Promise<void> {
    await this.runIf(sql, 'SELECT $1::integer AS league_id');
  }

  /** For a cache, whose rows two transactions may be making in different orders: the second leaves it to the first. */
  async runUnlessBusy(sql: Sql, name: string): Promise<void> {
    const lock = `pg_try_advisory_xact_lock(hashtext(${this.parameters.add(name)}), $1::integer)`;
    // The head's lock keeps a late reader from leaving rows behind a deletion.
    const head = 'SELECT league_id FROM heads WHERE league_id = $1 AND NOT retired';
    await this.runIf(sql, `${head} AND ${lock} FOR KEY SHARE SKIP LOCKED`);
  }

  /** Moves the head too. */
  runIfHeadStands(sql: Sql, { from, to, idempotencyKeys }: HeadMove): Promise<boolean> {
    const add = (value: unknown): string => this.parameters.add(value);
    let holds = `league_id = $1 AND generation = ${add(from.generation)} AND hash = decode(${add(from.hash)}, 'hex')`;
    if (idempotencyKeys.length > 0) {
      holds += ` AND NOT EXISTS (
        SELECT FROM unnest(${add(`{${idempotencyKeys.join()}}`)}::text[]) AS given, LATERAL (
          SELECT FROM idempotency_records WHERE league_id = $1 AND key = decode(given, 'hex') LIMIT 1) stored)`;
    }
    if (this.writes.length === 0) return this.runIf(sql, `SELECT 1 FROM heads WHERE ${holds}`);
    return this.runIf(
      sql,
      `UPDATE heads SET position = ${add(to.position)}, hash = decode(${add(to.hash)}, 'hex'), at = ${add(to.at)}
       WHERE ${holds} RETURNING league_id`,
    );
  }

  private add(name: string, write: () => string): this {
    this.shape += `${name},`;
    this.writes.push(write);
    return this;
  }

  /** Whether the guard gave a row, and so whether anything was written. */
  private async runIf(sql: Sql, guard: string): Promise<boolean> {
    const key = this.shape + guard;
    let text = statements.get(key);
    if (text === undefined) {
      const writes = this.writes.map((write, index) => `, write_${index} AS (${write()})`).join('');
      statements.set(key, (text = `WITH guard AS (${guard})${writes} SELECT 1 FROM guard`));
    }
    return (await sql.query(text, this.parameters.values, { prepared: true })).length > 0;
  }
}
