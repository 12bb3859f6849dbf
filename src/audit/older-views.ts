import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Database } from '../database/database.js';
import { NewerStoreError } from '../database/migrate.js';
import { Projections } from '../ledger/projection.js';
import { Routine } from '../ledger/routine.js';
import { RebuildViews } from './rebuild-views.js';

const CHECK_PAUSE_MS = 2_000;

/** Rebuilds the views that an earlier release made. In a rolling upgrade, its instances go on creating leagues. */
@Injectable()
export class OlderViews implements OnModuleDestroy {
  private readonly routine = new Routine('Views', CHECK_PAUSE_MS, () => this.rebuild());

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly commands: CommandBus,
  ) {}

  async atStart(): Promise<void> {
    const newer = await this.database.query('SELECT FROM heads WHERE views_version > $1 AND NOT retired', [
      this.projections.version,
    ]);
    if (newer.length > 0) throw new NewerStoreError('its views are of a later version');
    await this.rebuild();
    this.routine.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }

  private async rebuild(): Promise<void> {
    const leagues = await this.database.query<{ leagueId: number; slug: string }>(
      'SELECT league_id AS "leagueId", slug FROM heads WHERE views_version < $1 AND NOT retired',
      [this.projections.version],
    );
    for (const { leagueId, slug } of leagues) {
      new Logger('Views').log(`Rebuilding the views of ${slug}, which an earlier version made.`);
      await this.commands.execute(new RebuildViews(leagueId));
    }
  }
}
