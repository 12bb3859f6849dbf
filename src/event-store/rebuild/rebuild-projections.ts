import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../database/database.js';
import type { Scope } from '../../database/generations.js';
import { oneRow, type Sql } from '../../database/sql.js';
import type { Progress, RebuildReport } from '../../proofs/reports.js';
import { readHead } from '../heads.js';
import { Maintenance, MANY_ROWS } from '../maintenance.js';
import { type Projection, Projections } from '../projection.js';
import { NextGeneration } from './next-generation.js';
import { ProjectionBuilder } from './projection-builder.js';

/** The head is locked once the new views are this close to it, or once they stop gaining on it. */
const NEAR_EVENTS = 2_000;

export class RebuildProjections extends Command<RebuildReport> {
  constructor(
    readonly leagueId: number,
    readonly onProgress?: (progress: Progress) => void,
    /** All of them, unless it says. */
    readonly views?: readonly Projection[],
  ) {
    super();
  }
}

/** Fills the next generation of views while writes go on, catches up under the lock, and switches the head to it. */
@CommandHandler(RebuildProjections)
export class RebuildProjectionsHandler implements ICommandHandler<RebuildProjections> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly maintenance: Maintenance,
  ) {}

  /** A rebuild that began later may finish first. This one then starts again on any views that it left out. */
  async execute({ leagueId, onProgress, views: chosen }: RebuildProjections): Promise<RebuildReport> {
    let views = chosen ?? this.projections.all;
    // A new release cannot answer without its views, so only a repair refuses a log that was changed.
    const isRepair = chosen === undefined;
    for (;;) {
      const generation = await this.claimGeneration(leagueId);
      await this.build(views, { leagueId, generation }, isRepair, onProgress);
      const head = await readHead(this.database, leagueId);
      views = views.filter(
        (view) => (head.views[this.projections.nameOf(view)]?.generation ?? 0) < generation,
      );
      if (views.length > 0) continue;
      if (isRepair) await this.emptyTree(leagueId);
      return { events: head.position, position: head.position };
    }
  }

  /** Its nodes are made again as they are asked for. */
  private async emptyTree(leagueId: number): Promise<void> {
    await this.database.transaction(
      (sql) => sql.query('DELETE FROM tree_nodes WHERE league_id = $1', [leagueId]),
      { patient: true },
    );
  }

  private async build(
    views: readonly Projection[],
    scope: Scope,
    isRepair: boolean,
    onProgress: RebuildProjections['onProgress'],
  ): Promise<void> {
    const { leagueId } = scope;
    const inUse =
      views.length < this.projections.all.length ? await readHead(this.database, leagueId) : undefined;
    const next = new NextGeneration(
      new ProjectionBuilder(this.database, this.projections, { views, scope, inUse }),
      this.projections,
      isRepair,
    );
    try {
      await this.approach(next, leagueId, onProgress);
      if (next.position >= MANY_ROWS) await this.maintenance.afterBulkWrite();
      await this.database.transaction((sql) => this.switchTo(sql, next, leagueId));
    } finally {
      await this.dropUnused(views, scope);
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
    views: NextGeneration,
    leagueId: number,
    onProgress: RebuildProjections['onProgress'],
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
  private async addPage(views: NextGeneration, leagueId: number): Promise<boolean> {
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

  private async switchTo(sql: Sql, views: NextGeneration, leagueId: number): Promise<void> {
    const head = await readHead(sql, leagueId, 'write');
    if (!views.areWanted(head)) return;
    while (views.position < head.position) await views.addPage(sql, head);
    await views.takeOver(sql, head);
  }

  /** Generations older than the one in use, and this rebuild's own if it did not get to be. */
  private async dropUnused(
    views: readonly Projection[],
    { leagueId, generation: own }: Scope,
  ): Promise<void> {
    // The lock waits out a switch whose commit was sent and not answered.
    const { views: states } = await this.database.transaction((sql) => readHead(sql, leagueId, 'write'));
    for (const name of views.map((view) => this.projections.nameOf(view))) {
      const used = states[name]?.generation ?? 0;
      const drop = `DELETE FROM ${name} WHERE league_id = $1 AND generation BETWEEN $2 AND $3`;
      const range = own > used ? [own, own] : [0, used - 1];
      await this.database.transaction((sql) => sql.query(drop, [leagueId, ...range]), { patient: true });
    }
  }
}
