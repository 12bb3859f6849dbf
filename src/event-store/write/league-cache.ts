import type { Database } from '../../database/database.js';
import type { Scope } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import {
  isOpen,
  pairingsBehind,
  playersBehind,
  RECORD_KINDS,
  type RecordKind,
  type References,
  THE_LEAGUE,
} from '../../domain/state.js';
import { TrackedState } from '../../domain/tracked-state.js';
import { SeedRow } from '../entities.js';
import type { LogAccess, Projections, RecordSource, RowCopy } from '../projection.js';
import { SideRows } from './side-rows.js';

const MOST_RECORDS_OF_A_KIND = 20_000;

const BEHIND: Partial<Record<RecordKind, typeof playersBehind>> = {
  players: playersBehind,
  pairings: pairingsBehind,
};

/** The part of one generation's records that commands or events have needed so far. */
export class LeagueCache {
  readonly state = new TrackedState('part');
  readonly seeds = new Map<string, string>();
  readonly sideRows: SideRows;
  /** Set by a writer before each batch. */
  keptGames?: Pick<LogAccess, 'folds' | 'committed'>;
  private readonly copies = new Map<unknown, RowCopy>();

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    readonly scope: Scope,
  ) {
    this.sideRows = new SideRows(database, scope);
  }

  get size(): number {
    let size = RECORD_KINDS.reduce((records, kind) => records + this.state.recordsOf(kind).size, 1);
    for (const copy of this.copies.values()) size += copy.size;
    return size;
  }

  copyOf<Copy extends RowCopy>(kind: new () => Copy): Copy {
    if (!this.copies.has(kind)) this.copies.set(kind, new kind());
    return this.copies.get(kind) as Copy;
  }

  /** Ids that were made a moment ago need no lookup. */
  assumeAbsent(kind: RecordKind, id: string): void {
    const records = this.state.recordsOf(kind);
    if (!records.has(id)) records.set(id, undefined);
  }

  /** Loads what is missing of `wanted`, and the players and pairings behind it. `upTo` is for a generation that is further on. */
  async load(sql: Sql, wanted: References, upTo?: number): Promise<void> {
    for (const kind of RECORD_KINDS) {
      const ids = BEHIND[kind]?.(this.state, wanted).concat(wanted[kind] ?? []) ?? wanted[kind];
      const missing = this.missing(kind, kind === 'league' ? [THE_LEAGUE] : ids);
      if (missing.length > 0) await this.loadKind(sql, kind, missing, upTo);
    }
  }

  async loadSeeds(sql: Sql, gameIds: readonly string[]): Promise<void> {
    const missing = gameIds.filter((id) => {
      const game = this.state.games.get(id);
      return game && isOpen(game) && !game.outside && !this.seeds.has(id);
    });
    const wanted = [...new Set(missing)].map((gameId) => ({ gameId }));
    for (const { gameId, seed } of await this.database.table(SeedRow).find(sql, this.scope, wanted)) {
      this.seeds.set(gameId, seed);
    }
  }

  /** Only between writes: a record that is dropped is read again from the views. */
  trim(): void {
    this.state.texts.clear();
    this.sideRows.trim();
    if (this.seeds.size > MOST_RECORDS_OF_A_KIND) this.seeds.clear();
    for (const kind of RECORD_KINDS) {
      const records = this.state.recordsOf(kind);
      if (records.size > MOST_RECORDS_OF_A_KIND) records.clear();
    }
  }

  private missing(kind: RecordKind, ids: readonly string[] = []): string[] {
    const records = this.state.recordsOf(kind);
    return ids.filter((id) => !records.has(id));
  }

  private async loadKind(sql: Sql, kind: RecordKind, ids: string[], upTo?: number): Promise<void> {
    const projection = this.projections.all.find(({ sources }) => sources?.[kind]);
    if (!projection) throw new Error(`No projection holds the ${kind}.`);
    const source = projection.sources?.[kind] as RecordSource<Record<string, string>, RecordKind>;
    const { idField } = source;
    const wanted = [...new Set(ids)].map((id) => (idField === undefined ? {} : { [idField]: id }));
    const rows = await this.database.table(projection.entity).find(sql, this.scope, wanted);

    const found = await source.recordsOf(rows, {
      sql,
      leagueId: this.scope.leagueId,
      upTo,
      ...this.keptGames,
    });

    const records = this.state.recordsOf(kind);
    for (const id of ids) records.set(id, undefined);
    for (const [index, row] of (rows as Record<string, string>[]).entries())
      records.set(row[idField ?? ''] ?? THE_LEAGUE, found[index]);
  }
}
