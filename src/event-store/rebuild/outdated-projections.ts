import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Database } from '../database/database.js';
import { NewerStoreError } from '../database/migrate.js';
import { pauseAfterHeadScanMs } from '../ledger/head-scans.js';
import { type Head, HEAD_FIELDS } from '../ledger/heads.js';
import { Projections } from '../ledger/projection.js';
import { Routine } from '../ledger/routine.js';
import { RebuildViews } from './rebuild-views.js';

const CHECK_PAUSE_MS = 2_000;

/** Builds the views that are new or changed in this release. In a rolling upgrade, older instances go on creating leagues. */
@Injectable()
export class OlderViews implements OnModuleDestroy {
  private readonly routine = new Routine('Views', CHECK_PAUSE_MS, () => this.rebuild());
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly commands: CommandBus,
  ) {}

  async refuseNewer(): Promise<void> {
    const newer = await this.database.query(
      'SELECT FROM heads WHERE views_version > $1 AND NOT retired LIMIT 1',
      [this.projections.version],
    );
    if (newer.length > 0) throw new NewerStoreError('its views are of a later version');
  }

  /** The service answers meanwhile, from the views that it has. */
  start(): void {
    this.routine.start(0);
  }

  onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    return this.routine.stop();
  }

  private async rebuild(): Promise<number> {
    const { projections } = this;
    const versions = Object.fromEntries(
      projections.all.map((view) => [projections.nameOf(view), { version: view.version }]),
    );
    const heads = await this.database.query<Head>(
      `SELECT ${HEAD_FIELDS} FROM heads
       WHERE (views @> $1) IS NOT TRUE AND views_version <= $2 AND NOT retired ORDER BY position`,
      [JSON.stringify(versions), projections.version],
    );
    const failures: unknown[] = [];
    for (const head of heads) await this.rebuildIn(head).catch((error: unknown) => failures.push(error));
    if (failures.length > 0 && !this.stopping.signal.aborted) throw failures[0];
    return pauseAfterHeadScanMs(this.database, CHECK_PAUSE_MS);
  }

  private async rebuildIn(head: Head): Promise<void> {
    const goOn = (): void => this.stopping.signal.throwIfAborted();
    goOn();
    // An instance of 0.1.0 may still be reading, and it knows only one generation for all views.
    const views = head.views ? this.projections.outdatedIn(head) : this.projections.all;
    const names = views.map((view) => this.projections.nameOf(view)).join(', ');
    new Logger('Views').log(
      `Building the views of ${head.slug} that this release keeps differently: ${names}.`,
    );
    await this.commands.execute(new RebuildViews(head.leagueId, goOn, views));
  }
}
