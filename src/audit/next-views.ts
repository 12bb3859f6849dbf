import { NewerStoreError } from '../database/migrate.js';
import type { Sql } from '../database/sql.js';
import type { Head } from '../ledger/heads.js';
import { eventPage, findEvents } from '../ledger/log.js';
import type { ViewBuilder } from '../ledger/view-builder.js';

/** The generation of views that a rebuild is filling. */
export class NextViews {
  private headSeen?: number;

  constructor(
    private readonly builder: ViewBuilder,
    private readonly version: number,
  ) {}

  get position(): number {
    return this.builder.position;
  }

  /** Not if a rebuild that began later has already finished, and so has done this one's work. */
  areWanted(head: Head): boolean {
    if (head.viewsVersion > this.version) throw new NewerStoreError('it has rebuilt the views');
    return head.generation < this.builder.scope.generation;
  }

  /** `head` must be locked, so that no erasure passes between the reading of a name and its writing. */
  async addPage(sql: Sql, head: Head): Promise<void> {
    await this.forgetErasedNames(sql, head);
    const events = await eventPage(sql, head, this.position, head.position);
    const missing = events.findIndex(({ position }, index) => position !== this.position + index + 1);
    if (events.length === 0 || missing >= 0) throw new Error('The log has a gap. Run an audit.');
    await this.builder.add(sql, events);
  }

  async takeOver(sql: Sql): Promise<void> {
    const { leagueId, generation } = this.builder.scope;
    await sql.query('UPDATE heads SET generation = $2, views_version = $3 WHERE league_id = $1', [
      leagueId,
      generation,
      this.version,
    ]);
  }

  /** An erasure blanks the name in every generation, but the builder's cache would write it back. */
  private async forgetErasedNames(sql: Sql, head: Head): Promise<void> {
    const after = this.headSeen ?? head.position;
    this.headSeen = head.position;
    if (after === head.position) return;
    const erasures = await findEvents(sql, head, {
      after,
      upTo: head.position,
      type: 'PlayerErased',
      limit: 1,
    });
    if (erasures.length > 0) this.builder.cache.state.recordsOf('players').clear();
  }
}
