import type { RowOf } from '../database/table.js';
import type { LedgerEvent } from '../rules/rulebook.js';
import { EventRow, IdempotencyRow, KeyHashRow, SeedRow, TextRow, TreeNodeRow } from './entities.js';
import type { GuardedWrite } from './guarded-write.js';

/** What a batch has decided for the log and the tables beside it. */
export class Unwritten {
  readonly events: RowOf<EventRow>[] = [];
  /** The same events in today's shape, for the views and the `EventBus`. */
  readonly upcast: LedgerEvent[] = [];
  readonly nodes: RowOf<TreeNodeRow>[] = [];
  readonly texts: RowOf<TextRow>[] = [];
  readonly keyHashes: RowOf<KeyHashRow>[] = [];
  readonly answers: RowOf<IdempotencyRow>[] = [];
  readonly seeds = new Map<string, RowOf<SeedRow>>();
  readonly endedGames: string[] = [];

  endGame(gameId: string): void {
    // One part of a statement cannot delete what another inserts.
    this.seeds.delete(gameId);
    this.endedGames.push(gameId);
  }

  addTo(write: GuardedWrite): GuardedWrite {
    return write
      .insert(EventRow, this.events)
      .insert(TreeNodeRow, this.nodes)
      .insert(TextRow, this.texts)
      .insert(KeyHashRow, this.keyHashes)
      .insert(IdempotencyRow, this.answers)
      .insert(SeedRow, [...this.seeds.values()])
      .deleteSeeds(this.endedGames);
  }
}
