import type { NewEvent, Stamp } from './event.js';
import { evolve } from './events.js';
import { type LeagueState, RECORD_KINDS, type RecordKind, type RecordMap, type Records } from './state.js';

export interface Change<Kind extends RecordKind = RecordKind> {
  kind: Kind;
  id: string;
  before: Records[Kind] | undefined;
  after: Records[Kind] | undefined;
  position: number;
  /** The same for every change of one command, and for no other. */
  command: number;
}

class TrackedMap<Kind extends RecordKind> implements RecordMap<Records[Kind]> {
  /** An id that maps to nothing is known not to exist. */
  readonly records = new Map<string, Records[Kind] | undefined>();

  constructor(
    private readonly kind: Kind,
    private readonly state: TrackedState,
  ) {}

  get(id: string): Records[Kind] | undefined {
    const record = this.records.get(id);
    if (record === undefined && this.state.holds === 'part' && !this.records.has(id)) {
      throw new Error(`The rules asked for one of the ${this.kind} that was not loaded.`);
    }
    return record;
  }

  set(id: string, after: Records[Kind] | undefined): void {
    const { changes, position, command } = this.state;
    changes.push({ kind: this.kind, id, before: this.records.get(id), after, position, command });
    this.records.set(id, after);
  }
}

/** The constructor below gives it a map for each kind of record, also for those that features add. */
const WithRecordMaps = Object as unknown as new () => { readonly [Kind in RecordKind]: TrackedMap<Kind> };

/** A league's state, and the changes that events made to it. Projections are written from the changes. */
export class TrackedState extends WithRecordMaps implements LeagueState {
  changes: Change[] = [];
  position = 0;
  command = 0;

  constructor(
    readonly holds: 'all' | 'part',
    readonly texts = new Map<string, string>(),
  ) {
    super();
    Object.assign(this, Object.fromEntries(RECORD_KINDS.map((kind) => [kind, new TrackedMap(kind, this)])));
  }

  recordsOf(kind: RecordKind): Map<string, unknown> {
    return this[kind].records;
  }

  apply(event: NewEvent, stamp: Stamp, command = stamp.commandEnd ?? stamp.position): void {
    this.position = stamp.position;
    this.command = command;
    evolve(this, event, stamp);
  }

  /** Takes back every change after the first `kept`. */
  undo(kept: number): void {
    for (const { kind, id, before } of this.changes.splice(kept).reverse())
      this.recordsOf(kind).set(id, before);
  }

  takeChanges(): Change[] {
    const { changes } = this;
    this.changes = [];
    return changes;
  }
}

export function changesTo<Kind extends RecordKind>(kind: Kind, changes: readonly Change[]): Change<Kind>[] {
  return changes.filter((change): change is Change<Kind> => change.kind === kind);
}
