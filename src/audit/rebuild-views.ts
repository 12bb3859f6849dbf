import { Command, CommandHandler } from '@nestjs/cqrs';
import type { Progress, RebuildReport } from '../client/contract.js';
import { Database } from '../database/database.js';
import { oneRow, type Sql } from '../database/sql.js';
import { readHead } from '../ledger/heads.js';
import { Projections } from '../ledger/projection.js';
import { MANY_ROWS, Upkeep } from '../ledger/upkeep.js';
import { ViewBuilder } from '../ledger/view-builder.js';
import { NextViews } from './next-views.js';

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
    const views = new NextViews(builder, this.projections.version);
    try {
      await this.approach(views, leagueId, onProgress);
      if (views.position >= MANY_ROWS) await this.upkeep.afterBulkWrite();
      const position = await this.database.transaction((sql) => this.switchTo(sql, views, leagueId));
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
    views: NextViews,
    leagueId: number,
    onProgress: RebuildViews['onProgress'],
  ): Promise<void> {
    for (let gapBefore = Infinity; ;) {
      const { position: total } = await readHead(this.database, leagueId);
      const gap = total - views.position;
      if (gap <= NEAR_EVENTS || gap >= gapBefore) return;
      gapBefore = gap;
      while (views.position < total) {
        if (!(await this.addPage(views, leagueId))) return;
        onProgress?.({ done: Math.min(views.position, total), total });
      }
    }
  }

  /** Whether the views are still wanted. */
  private async addPage(views: NextViews, leagueId: number): Promise<boolean> {
    try {
      return await this.database.transaction(async (sql) => {
        const head = await readHead(sql, leagueId, 'rebuild');
        if (!views.areWanted(head)) return false;
        await views.addPage(sql, head);
        return true;
      });
    } catch (error) {
      // A later rebuild that finishes meanwhile deletes this one's rows from under it.
      if (views.areWanted(await readHead(this.database, leagueId))) throw error;
      return false;
    }
  }

  private async switchTo(sql: Sql, views: NextViews, leagueId: number): Promise<number> {
    const head = await readHead(sql, leagueId, 'write');
    if (views.areWanted(head)) {
      while (views.position < head.position) await views.addPage(sql, head);
      await views.takeOver(sql);
    }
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
