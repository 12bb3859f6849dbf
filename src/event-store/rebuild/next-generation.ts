import { NewerStoreError } from '../database/migrate.js';
import type { Sql } from '../database/sql.js';
import type { Head } from '../ledger/heads.js';
import { eventPage, eventPages, GapInLog } from '../ledger/log.js';
import type { Projections } from '../ledger/projection.js';
import { playerIdsOf } from '../rules/events.js';
import type { ViewBuilder } from './view-builder.js';

/** The generation of views that a rebuild is filling. */
export class NextViews {
  private headSeen?: number;

  constructor(
    private readonly builder: ViewBuilder,
    private readonly projections: Projections,
  ) {}

  get position(): number {
    return this.builder.position;
  }

  /** Not if a rebuild that began later has already finished. */
  areWanted(head: Head): boolean {
    if (head.viewsVersion > this.projections.version)
      throw new NewerStoreError('it has written to this league');
    return head.generation < this.builder.building.scope.generation;
  }

  /** `head` must be locked, so that no erasure passes between the reading of a name and its writing. */
  async addPage(sql: Sql, head: Head): Promise<void> {
    await this.forgetErasedNames(sql, head);
    const events = await eventPage(sql, head, this.position, head.position);
    const missing = events.findIndex(({ position }, index) => position !== this.position + index + 1);
    if (events.length === 0 || missing >= 0) throw new GapInLog();
    await this.builder.add(sql, events);
  }

  async takeOver(sql: Sql, head: Head): Promise<void> {
    const { views, scope } = this.builder.building;
    const unnamed = this.projections.built(this.projections.builtIn(head), head.generation);
    const states = {
      ...unnamed,
      ...this.projections.statesOf(head),
      ...this.projections.built(views, scope.generation),
    };
    await sql.query('UPDATE heads SET generation = $2, views = $3, views_version = $4 WHERE league_id = $1', [
      scope.leagueId,
      scope.generation,
      JSON.stringify(states),
      this.projections.version,
    ]);
  }

  private async forgetErasedNames(sql: Sql, head: Head): Promise<void> {
    const after = this.headSeen ?? head.position;
    this.headSeen = head.position;
    for await (const erasures of eventPages(sql, head, {
      after,
      upTo: head.position,
      type: 'PlayerErased',
    })) {
      for (const playerId of erasures.flatMap(playerIdsOf)) this.builder.forgetName(playerId);
    }
  }
}
