import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Database } from '../../database/database.js';
import { NewerStoreError } from '../../database/migrate.js';
import { type Head, HEAD_FIELDS } from '../heads.js';
import { PeriodicJob } from '../periodic-job.js';
import { Projections } from '../projection.js';
import { RebuildProjections } from './rebuild-projections.js';

const RETRY_MS = 2_000;

/** After an upgrade, builds the projections that are new or changed in this release, once. */
@Injectable()
export class OutdatedProjections implements OnModuleDestroy {
  private readonly job = new PeriodicJob('Projections', RETRY_MS, () => this.rebuild());
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly commands: CommandBus,
  ) {}

  /** A later release that adds or removes a projection has a migration, which is refused already. */
  async refuseNewer(): Promise<void> {
    const { projections } = this;
    const isNewer = projections.all.map(
      (each) => `(views -> '${projections.nameOf(each)}' ->> 'version')::integer > ${each.version}`,
    );
    const newer = await this.database.query(
      `SELECT FROM heads WHERE (${isNewer.join(' OR ')}) AND NOT retired LIMIT 1`,
    );
    if (newer.length > 0) throw new NewerStoreError('its views are of a later version');
  }

  /** The service answers meanwhile, from the rows that it has. */
  start(): void {
    this.job.start(0);
  }

  onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    return this.job.stop();
  }

  private async rebuild(): Promise<void> {
    const { projections } = this;
    const versions = Object.fromEntries(
      projections.all.map((each) => [projections.nameOf(each), { version: each.version }]),
    );
    const heads = await this.database.query<Head>(
      `SELECT ${HEAD_FIELDS} FROM heads WHERE NOT views @> $1 AND NOT retired ORDER BY position`,
      [JSON.stringify(versions)],
    );
    const failures: unknown[] = [];
    for (const head of heads) await this.rebuildIn(head).catch((error: unknown) => failures.push(error));
    if (failures.length > 0 && !this.stopping.signal.aborted) throw failures[0];
    void this.job.stop();
  }

  private async rebuildIn(head: Head): Promise<void> {
    const goOn = (): void => this.stopping.signal.throwIfAborted();
    goOn();
    const outdated = this.projections.outdatedIn(head);
    const names = outdated.map((each) => this.projections.nameOf(each)).join(', ');
    new Logger('Projections').log(
      `Building the views of ${head.slug} that this release keeps differently: ${names}.`,
    );
    await this.commands.execute(new RebuildProjections(head.leagueId, goOn, outdated));
  }
}
