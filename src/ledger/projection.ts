import { Injectable } from '@nestjs/common';
import type { Sql } from '../database/sql.js';
import { type EntityClass, GENERATION_IN_USE, type OnConflict, type RowOf } from '../database/table.js';
import { type Change, changesTo, type RecordKind } from '../replay/journal.js';
import type { Records } from '../rules/state.js';
import type { GenerationRow } from './entities.js';

/** The views in use, for a statement whose `$1` is the league. */
export const IN_USE = `league_id = $1 AND generation = ${GENERATION_IN_USE}`;

/** How the write path reads one kind of record back from a view. */
export interface RecordSource<Row, Kind extends RecordKind> {
  /** The field that holds the record's id. The league's one record has none. */
  idField?: keyof Row;
  recordOf(row: Row): Records[Kind];
}

/** A view: a table that is a pure function of the log. */
export interface Projection<Entity extends GenerationRow = GenerationRow> {
  entity: EntityClass<Entity>;
  /** Raise it when `rows` changes. Leagues whose views are older are rebuilt at start. */
  version: number;
  onConflict: OnConflict;
  /** The rows to write for these changes, no key twice. */
  rows(changes: readonly Change[]): RowOf<Entity>[];
  sources?: { [Kind in RecordKind]?: RecordSource<RowOf<Entity>, Kind> };
  /** A view whose rows only add up has no row to compare with a replay. This says what is wrong with it. */
  audit?(sql: Sql, leagueId: number): Promise<string | undefined>;
}

@Injectable()
export class Projections {
  readonly all: Projection[] = [];

  register<Entity extends GenerationRow>(projection: Projection<Entity>): void {
    this.all.push(projection as unknown as Projection);
  }

  /** A sum, so that raising any view's version raises it. A view that is dropped hands its share to another. */
  get version(): number {
    return this.all.reduce((sum, { version }) => sum + version, 0);
  }
}

export interface Latest<Kind extends RecordKind> {
  record: Records[Kind];
  position: number;
  since?: number;
}

/** Each changed record as it stands after all the changes. */
export function latest<Kind extends RecordKind>(kind: Kind, changes: readonly Change[]): Latest<Kind>[] {
  const records = new Map<string, Latest<Kind>>();
  for (const { id, before, after, position } of changesTo(kind, changes)) {
    const since = before === undefined ? position : records.get(id)?.since;
    if (after !== undefined) records.set(id, { record: after, position, since });
  }
  return [...records.values()];
}
