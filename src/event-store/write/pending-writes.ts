import type { EntityClass, RowOf } from '../../database/table.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { EventRow, IdempotencyRow, SeedRow, TextRow, TreeNodeRow } from '../entities.js';
import type { GuardedWrite } from './guarded-write.js';

/** What a batch has decided for the log and the tables beside it. */
export class PendingWrites {
  readonly events: RowOf<EventRow>[] = [];
  /** The same events in today's shape, for the views and the `EventBus`. */
  readonly upcast: LedgerEvent[] = [];
  readonly nodes: RowOf<TreeNodeRow>[] = [];
  readonly texts: RowOf<TextRow>[] = [];
  readonly rows = new Map<EntityClass, object[]>();
  readonly answers: RowOf<IdempotencyRow>[] = [];
  readonly seeds = new Map<string, RowOf<SeedRow>>();
  readonly endedGames: string[] = [];

  addRow(entity: EntityClass, row: object): void {
    if (!this.rows.get(entity)?.push(row)) this.rows.set(entity, [row]);
  }

  endGame(gameId: string): void {
    // One part of a statement cannot delete what another inserts.
    this.seeds.delete(gameId);
    this.endedGames.push(gameId);
  }

  addTo(write: GuardedWrite): GuardedWrite {
    for (const [entity, rows] of this.rows) write.insert(entity, rows);
    return write
      .insert(EventRow, this.events)
      .insert(TreeNodeRow, this.nodes)
      .insert(TextRow, this.texts)
      .insert(IdempotencyRow, this.answers)
      .insert(SeedRow, [...this.seeds.values()])
      .deleteSeeds(this.endedGames);
  }
}
