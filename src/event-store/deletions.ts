import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database.js';
import { purge } from '../database/purge.js';
import { oneRow, type Sql } from '../database/sql.js';
import { Refusal } from '../domain/refusal.js';
import { Directory } from './directory.js';
import { DeletionRow, HeadRow } from './entities.js';
import { type Head, readHead, retire } from './heads.js';
import { Inventory } from './ownership.js';
import { PeriodicJob } from './periodic-job.js';

/** Another instance lets go of a deleted league this soon. It cannot serve that league meanwhile. */
const WATCH_MS = 1_000;
const RESUME_MS = 30_000;

/**
 * Deletes leagues. One short transaction retires the league and notes its deletion. Its rows then go a page at a time,
 * and any instance finishes a deletion that another has left.
 */
@Injectable()
export class Deletions implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly watching = new PeriodicJob('Deletions', WATCH_MS, () => this.watch());
  private readonly resuming = new PeriodicJob('Deletions', RESUME_MS, () => this.resume());
  private readonly underWay = new Map<number, Promise<void>>();
  private readonly stopping = new AbortController();
  private deletionsSeen = 0;

  constructor(
    private readonly database: Database,
    private readonly directory: Directory,
    private readonly inventory: Inventory,
  ) {}

  /** With it go the leagues that restores retired under its slug. `check` may refuse, while the league is locked. */
  async delete(slug: string, check: (sql: Sql, head: Head) => Promise<void>): Promise<void> {
    const leagueIds = await this.directory.withLeague(slug, async (leagueId) => {
      const earlier = await this.database.query<Pick<Head, 'leagueId'>>(
        'SELECT league_id AS "leagueId" FROM heads WHERE slug = $1 AND retired',
        [slug],
      );
      const all = [leagueId, ...earlier.map((head) => head.leagueId)];
      await this.database.transaction(async (sql) => {
        const head = await readHead(sql, leagueId, 'erasure');
        await check(sql, head);
        await retire(sql, head);
        await sql.query('INSERT INTO deletions (league_id) SELECT unnest($1::integer[])', [all]);
      });
      this.directory.forget(slug, leagueId);
      return all;
    });
    for (const leagueId of leagueIds) await this.finish(leagueId);
  }

  onApplicationBootstrap(): void {
    if (!this.database.isEmbedded) this.watching.start();
    this.resuming.start(0);
  }

  async onModuleDestroy(): Promise<void> {
    const reason =
      'The service is stopping. The league is deleted, and its last rows go after the next start.';
    this.stopping.abort(new Refusal('unavailable', reason));
    await Promise.allSettled([this.watching.stop(), this.resuming.stop(), ...this.underWay.values()]);
  }

  private async watch(): Promise<void> {
    const { count } = await oneRow(this.database.query<{ count: number }>('SELECT count(*) FROM deletions'));
    if (count !== this.deletionsSeen) await this.directory.forgetRetired();
    this.deletionsSeen = count;
  }

  private async resume(): Promise<void> {
    const unfinished = await this.database.query<Pick<Head, 'leagueId'>>(
      'SELECT league_id AS "leagueId" FROM deletions WHERE league_id IS NOT NULL ORDER BY id',
    );
    try {
      for (const { leagueId } of unfinished) await this.finish(leagueId);
    } catch (error) {
      if (!this.stopping.signal.aborted) throw error;
    }
  }

  private finish(leagueId: number): Promise<void> {
    const work =
      this.underWay.get(leagueId) ?? this.removeRows(leagueId).finally(() => this.underWay.delete(leagueId));
    this.underWay.set(leagueId, work);
    return work;
  }

  /** Every step may be done twice, or by two instances at once. The head goes last, so that no row is ever without one. */
  private async removeRows(leagueId: number): Promise<void> {
    const { database } = this;
    const entities = this.inventory.entities.filter((entity) => entity !== HeadRow && entity !== DeletionRow);
    for (const entity of [...entities, HeadRow]) {
      const table = database.dataSource.getMetadata(entity);
      if (table.findColumnWithDatabaseName('league_id'))
        await purge(database, table.tableName, leagueId, this.stopping.signal);
    }
    await database.transaction(async (sql) => {
      await sql.query('UPDATE deletions SET league_id = NULL WHERE league_id = $1', [leagueId]);
      if (database.isEmbedded) await sql.query('INSERT INTO pending_scrubs DEFAULT VALUES');
    });
  }
}
