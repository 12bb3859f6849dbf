import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Scope, ViewStates } from '../database/generations.js';
import type { Sql } from '../database/sql.js';
import type { EntityClass, OnConflict, RowOf } from '../database/table.js';
import { type Change, changesTo } from '../replay/journal.js';
import { Refusal } from '../rules/refusal.js';
import type { LedgerEvent } from '../rules/rulebook.js';
import type { RecordKind, Records } from '../rules/state.js';
import type { GenerationRow } from './entities.js';

/** Release 0.1.0 kept no list of a league's views. It had these, all at version 1 and in the head's generation. */
const FIRST_VIEWS = ['settings', 'keys', 'players', 'games', 'standings', 'rank_counts', 'snapshots'];

/** Consecutive events, in today's shape, and the changes that they made to the records. */
export interface Stretch {
  events: readonly LedgerEvent[];
  changes: readonly Change[];
}

/** How the write path reads one kind of record back from a view. */
export interface RecordSource<Row, Kind extends RecordKind> {
  /** The field that holds the record's id. The league's one record has none. */
  idField?: keyof Row;
  /** One for each row. A record that is read from the log is read only `upTo` that position. */
  recordsOf(
    rows: Row[],
    log: { sql: Sql; leagueId: number; upTo?: number },
  ): Records[Kind][] | Promise<Records[Kind][]>;
}

/** A view: a table that is a pure function of the log. */
export interface Projection<Entity extends GenerationRow = GenerationRow> {
  entity: EntityClass<Entity>;
  /** Raise it when `rows` changes. Each league's view is then built anew, alone, while the old one serves. */
  version: number;
  onConflict: OnConflict;
  /** Its events came with it, so in a league of an earlier release it is empty, and as good as built. */
  startsEmpty?: true;
  /** The keys of its own rows that `rows` needs, as they stood before this stretch. */
  reads?(stretch: Stretch): Partial<RowOf<Entity>>[];
  /** The rows to write for this stretch, no key twice. `earlier` holds those of `reads` that exist. */
  rows(stretch: Stretch, earlier: RowOf<Entity>[]): RowOf<Entity>[];
  sources?: { [Kind in RecordKind]?: RecordSource<RowOf<Entity>, Kind> };
  /** A view whose rows only add up has no row to compare with a replay. This says what is wrong with it. */
  audit?(sql: Sql, leagueId: number): Promise<string | undefined>;
}

@Injectable()
export class Projections {
  readonly all: Projection[] = [];

  constructor(private readonly database: Database) {}

  register<Entity extends GenerationRow>(projection: Projection<Entity>): void {
    this.all.push(projection as unknown as Projection);
  }

  /** A sum, so that any new or changed view raises it. A view that is dropped hands its share to another. */
  get version(): number {
    return this.all.reduce((sum, { version }) => sum + version, 0);
  }

  nameOf({ entity }: Pick<Projection, 'entity'>): string {
    return this.database.table(entity).name;
  }

  statesOf({ views, generation }: Scope): ViewStates {
    return views ?? Object.fromEntries(FIRST_VIEWS.map((name) => [name, { generation, version: 1 }]));
  }

  /** The states of these views once they are built in that generation. */
  built(views: readonly Projection[], generation: number): ViewStates {
    return Object.fromEntries(
      views.map((view) => [this.nameOf(view), { generation, version: view.version }]),
    );
  }

  /** Those that the league has, at whichever version. Every write keeps them up. */
  builtIn(scope: Scope): Projection[] {
    const states = this.statesOf(scope);
    return this.all.filter((view) => view.startsEmpty ?? this.nameOf(view) in states);
  }

  outdatedIn(scope: Scope): Projection[] {
    const states = this.statesOf(scope);
    return this.all.filter((view) => states[this.nameOf(view)]?.version !== view.version);
  }

  isBuilt(scope: Scope, view: Pick<Projection, 'entity'>, version = 1): boolean {
    return (this.statesOf(scope)[this.nameOf(view)]?.version ?? 0) >= version;
  }

  /** For a query of a view that an upgrade has added, or of what came with a later version of one. */
  checkBuilt(scope: Scope, view: Pick<Projection, 'entity'>, version = 1): void {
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
