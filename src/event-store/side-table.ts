import type { Sql } from '../database/sql.js';
import type { EntityClass, RowOf } from '../database/table.js';
import type { BackupRecord } from '../domain/command.js';

export interface TableBackup<Entity> {
  /** Each row is one record, with these of its fields. */
  as: BackupRecord;
  /** Of a page of rows, those that the league had at the backup's head. Without it, a row's `position` says. */
  asOf?(
    rows: RowOf<Entity>[],
    sql: Sql,
    head: { leagueId: number; position: number },
  ): RowOf<Entity>[] | Promise<RowOf<Entity>[]>;
  /** In place of a plain insert, with a `position` of 0. */
  restore?(row: RowOf<Entity>, sql: Sql, leagueId: number): Promise<void>;
}

export interface Erasable {
  /** Clears all that it holds of a player, in the erasure's transaction. */
  erase?(sql: Sql, leagueId: number, playerId: string): Promise<unknown>;
}

/**
 * A table beside the log, for what must stay out of it or be erasable. A command reads and writes its rows through
 * `Submission.reads` and `Submission.rows`.
 */
export interface SideTable<Entity extends object = object> extends Erasable {
  entity: EntityClass<Entity>;
  /** How it is backed up, or why it needs no records of its own. */
  backup: TableBackup<Entity> | 'part of the history' | 'rebuilt from the log' | "no league's";
}
