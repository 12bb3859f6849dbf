import { Database } from '../database/database.js';
import type { ProjectionStates } from '../database/generations.js';
import type { Sql } from '../database/sql.js';
import type { EntityClass, OnConflict, RowOf } from '../database/table.js';
import { Refusal } from '../domain/refusal.js';
import type { EventType, LedgerEvent } from '../domain/rulebook.js';
import type { RecordKind, Records } from '../domain/state.js';
import { type Change, changesTo } from '../domain/tracked-state.js';
import type { GenerationRow } from './entities.js';
import type { GameFolds } from './games/game-folds.js';
import type { Erasable } from './side-table.js';

/** Consecutive events, in today's shape, and the changes that they made to the records. */
export interface EventBatch {
  events: readonly LedgerEvent[];
  changes: readonly Change[];
}

export interface LogAccess {
  sql: Sql;
  leagueId: number;
  upTo?: number;
  /** The games that the instance keeps, and the last position that `sql` shares with every other reader. */
  folds?: GameFolds;
  committed?: number;
}

/** How the write path reads one kind of record back from a view. */
export interface RecordSource<Row, Kind extends RecordKind> {
  /** The field that holds the record's id. The league's one record has none. */
  idField?: keyof Row;
  /** One for each row. A record that is read from the log is read only `upTo` that position. */
  recordsOf(rows: Row[], log: LogAccess): (Records[Kind] | undefined)[] | Promise<Records[Kind][]>;
}

/** Rows of a projection whose key is the text `id`. A family is all those whose id is its head, a space and more. */
export interface RowFamilies<Entity extends GenerationRow> {
  entity: EntityClass<Entity>;
  heads(batch: EventBatch): string[];
  /** Every head is a player whom an event of one of these types names. An audit holds no other family. */
  namedBy: readonly EventType[];
}

/** What a league's writer remembers of a projection's rows. Like the records, it stands for as long as the head does. */
export interface RowCopy<Entity = object> {
  /** In records' worth. It keeps itself within bounds. */
  readonly size: number;
  /** Told of the rows of each write that succeeded. */
  add(rows: readonly RowOf<Entity>[]): void;
}

/** A view: a table that is a pure function of the log. */
export interface Projection<
  Entity extends GenerationRow = GenerationRow,
  Read extends GenerationRow = Entity,
> extends Erasable {
  entity: EntityClass<Entity>;
  /** Raise it when `rows` changes. Each league's view is then built anew, alone, while the old one serves. */
  version: number;
  onConflict: OnConflict;

  /** The keys of its own rows that `rows` needs, as they stood before this stretch. */
  reads?(batch: EventBatch): Partial<RowOf<Entity>>[];
  /** In place of `reads`, for rows whose keys the stretch does not give. */
  readsFamilies?: RowFamilies<Read>;
  /** The rows to write for this stretch, no key twice. `earlier` holds those of `reads` that exist. */
  rows(batch: EventBatch, earlier: RowOf<Read>[]): RowOf<Entity>[];
  /** For answers that would otherwise read it in every batch. They get it from `Applied.copies`. */
  copy?: new () => RowCopy<Entity>;
  sources?: { [Kind in RecordKind]?: RecordSource<RowOf<Entity>, Kind> };
  /** A view whose rows only add up has no row to compare with a replay. This says what is wrong with it. */
  audit?(sql: Sql, leagueId: number): Promise<string | undefined>;
}

export class Projections {
  constructor(
    private readonly database: Database,
    readonly all: readonly Projection[],
  ) {}

  nameOf({ entity }: Pick<Projection, 'entity'>): string {
    return this.database.table(entity).name;
  }

  /** The states of these views once they are built in that generation. */
  built(views: readonly Projection[], generation: number): ProjectionStates {
    return Object.fromEntries(
      views.map((view) => [this.nameOf(view), { generation, version: view.version }]),
    );
  }

  /** Those that the league has, at whichever version. Every write keeps them up. */
  builtIn(scope: { views: ProjectionStates }): Projection[] {
    return this.all.filter((view) => this.nameOf(view) in scope.views);
  }

  outdatedIn(scope: { views: ProjectionStates }): Projection[] {
    return this.all.filter((view) => scope.views[this.nameOf(view)]?.version !== view.version);
  }

  isBuilt(scope: { views: ProjectionStates }, view: Pick<Projection, 'entity'>, version = 1): boolean {
    return (scope.views[this.nameOf(view)]?.version ?? 0) >= version;
  }

  /** For a query of a view that an upgrade has added, or of what came with a later version of one. */
  checkBuilt(scope: { views: ProjectionStates }, view: Pick<Projection, 'entity'>, version = 1): void {
    if (this.isBuilt(scope, view, version)) return;
    throw new Refusal(
      'unavailable',
      'This is still being worked out from the history, after an upgrade. Try again shortly.',
    );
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
