import { Command, CommandHandler } from '@nestjs/cqrs';
import type { Progress, RebuildReport } from '../client/contract.js';
import { Database } from '../database/database.js';
import { NewerStoreError } from '../database/migrate.js';
import { oneRow, type Sql } from '../database/sql.js';
import { type Head, readHead } from '../ledger/heads.js';
import { eventPage } from '../ledger/log.js';
import { Projections } from '../ledger/projection.js';
import { MANY_ROWS, Upkeep } from '../ledger/upkeep.js';
import { ViewBuilder } from '../ledger/view-builder.js';

/** The head is locked once the new views are this close to it, or once they stop gaining on it. */
const NEAR_EVENTS = 2_000;

export class RebuildViews extends Command<RebuildReport> {
  constructor(
    readonly leagueId: number,
    readonly onProgress?: (progress: Progress) => void,
  ) {
    super();
  }
}

/** Fills the next generation of views while writes go on, catches up under the lock, and switches the head to it. */
@CommandHandler(RebuildViews)
export class RebuildViewsHandler {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly upkeep: Upkeep,
  ) {}

  async execute({ leagueId, onProgress }: RebuildViews): Promise<RebuildReport> {
    const generation = await this.claimGeneration(leagueId);
    const builder = new ViewBuilder(this.database, this.projections, { leagueId, generation });
    try {
      await this.approach(builder, leagueId, onProgress);
      if (builder.position >= MANY_ROWS) await this.upkeep.afterBulkWrite();
      const position = await this.database.transaction((sql) => this.switchTo(sql, builder, leagueId));
      return { events: position, position };
    } finally {
      await this.dropUnused(leagueId, generation);
    }
  }

  private async claimGeneration(leagueId: number): Promise<number> {
    const claimed = this.database.query<{ generation: number }>(
      'UPDATE heads SET last_generation = last_generation + 1 WHERE league_id = $1 RETURNING last_generation AS generation',
      [leagueId],
    );
    return (await oneRow(claimed)).generation;
  }

  private async approach(
    builder: ViewBuilder,
    leagueId: number,
    onProgress: RebuildViews['onProgress'],
  ): Promise<void> {
    for (let gapBefore = Infinity; ;) {
      const { position: total } = await readHead(this.database, leagueId);
      const gap = total - builder.position;
      if (gap <= NEAR_EVENTS || gap >= gapBefore) return;
      gapBefore = gap;
      while (builder.position < total) {
        // The lock keeps an erasure from passing between the reading of a name and its writing.
        const goesOn = await this.database.transaction(async (sql) =>
          this.addPage(sql, builder, await readHead(sql, leagueId, 'rebuild')),
        );
        if (!goesOn) return;
        onProgress?.({ done: Math.min(builder.position, total), total });
      }
    }
  }

  /** Adds nothing if a rebuild that began later has already finished, and so has done this one's work. */
  private async addPage(sql: Sql, builder: ViewBuilder, head: Head): Promise<boolean> {
    if (head.viewsVersion > this.projections.version) throw new NewerStoreError('it has rebuilt the views');
    if (head.generation > builder.scope.generation) return false;
    const events = await eventPage(sql, head, builder.position, head.position);
    if (events[0]?.position !== builder.position + 1) throw new Error('The log has a gap. Run an audit.');
    await builder.add(sql, events);
    return true;
  }

  private async switchTo(sql: Sql, builder: ViewBuilder, leagueId: number): Promise<number> {
    const head = await readHead(sql, leagueId, 'write');
    while (builder.position < head.position) if (!(await this.addPage(sql, builder, head))) break;
    await sql.query(
      'UPDATE heads SET generation = $2, views_version = $3 WHERE league_id = $1 AND generation < $2',
      [leagueId, builder.scope.generation, this.projections.version],
    );
    return head.position;
  }

  /** Generations older than the one in use, and this rebuild's own if it did not get to be. */
  private async dropUnused(leagueId: number, own: number): Promise<void> {
    // The lock waits out a switch whose commit was sent and not answered.
    const { generation } = await this.database.transaction((sql) => readHead(sql, leagueId, 'write'));
    for (const { entity } of this.projections.all) {
      const drop = `DELETE FROM ${this.database.table(entity).name} WHERE league_id = $1 AND generation BETWEEN $2 AND $3`;
      const range = own > generation ? [own, own] : [0, generation - 1];
      await this.database.transaction((sql) => sql.query(drop, [leagueId, ...range]), { patient: true });
    }
  }
}
