import type { Database } from '../../database/database.js';
import type { Scope } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import type { EntityClass } from '../../database/table.js';
import { chunksOf } from '../../formats/chunks.js';
import type { EventBatch, Projection } from '../projection.js';
import { GuardedWrite } from '../write/guarded-write.js';

const MOST_ROWS_OF_A_VIEW = 20_000;

/**
 * Until a transaction ends, each update of a row must step over all its earlier ones, so the cost of a player's row
 * would grow with the square of their games. This keeps such rows in memory, and writes each once for many changes.
 */
export class HeldRows {
  private readonly views = new Map<Projection, Map<string, object>>();

  constructor(
    private readonly database: Database,
    private readonly scope: Scope,
  ) {}

  /** Whether it took the view's rows for this stretch. If not, whatever the view reads has been written. */
  async take(sql: Sql, view: Projection, batch: EventBatch): Promise<boolean> {
    const { entity, onConflict, readsFamilies: families } = view;
    // A finished game leaves the cache at once, and a void reads it back.
    if (onConflict === 'fail' || view.reads || view.sources?.games) return false;
    if (families && families.heads(batch).length > 0) {
      await this.write(sql, [entity, families.entity]);
      return false;
    }
    const table = this.database.table<object>(entity);
    const held = this.views.get(view) ?? new Map<string, object>();
    this.views.set(view, held);
    for (const row of view.rows(batch, [])) {
      const key = table.keyOf(row);
      const earlier = held.get(key);
      held.set(key, earlier ? table.merge(earlier, row, onConflict) : row);
    }
    if (held.size > MOST_ROWS_OF_A_VIEW) await this.write(sql, [entity]);
    return true;
  }

  /** All of them, unless it says. */
  async write(sql: Sql, entities?: EntityClass[]): Promise<void> {
    for (const [view, held] of this.views) {
      if (entities && !entities.includes(view.entity)) continue;
      for (const rows of chunksOf(held.values()))
        await new GuardedWrite(this.database, this.scope).insert(view.entity, rows, view.onConflict).run(sql);
      held.clear();
    }
  }
}
