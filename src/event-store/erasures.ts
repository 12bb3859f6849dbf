import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import { Ledger } from './ledger.js';
import { Inventory } from './ownership.js';
import { PeriodicJob } from './periodic-job.js';

/** Erasures within a pause share one scrub, and the rest of their minute is left for the scrub itself. */
const PAUSE_MS = 15_000;

/** Clears a player from every table, and later takes what was deleted out of the embedded store's files. A server's files are not ours to touch. */
@Injectable()
export class Erasures implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly periodicJob = new PeriodicJob('Erasures', PAUSE_MS, () => this.scrubIfPending());

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly inventory: Inventory,
  ) {}

  /** In the erasure's own transaction, so that a crash cannot lose the scrub. */
  async erase(transaction: Sql, leagueId: number, playerId: string): Promise<void> {
    for (const table of this.inventory.all) await table.erase?.(transaction, leagueId, playerId);
    if (this.database.isEmbedded) await transaction.query('INSERT INTO pending_scrubs DEFAULT VALUES');
  }

  async onApplicationBootstrap(): Promise<void> {
    if (this.database.isEmbedded) await this.periodicJob.startNow();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.periodicJob.stop();
    if (!this.database.isEmbedded || this.database.crash?.aborted) return;
    await this.ledger.drained();
    await this.periodicJob.startNow();
  }

  private async scrubIfPending(): Promise<void> {
    const [latest] = await this.database.query<{ id: number }>(
      'SELECT id FROM pending_scrubs ORDER BY id DESC LIMIT 1',
    );
    if (!latest) return;
    const personal = this.inventory.all.filter((table) => 'erase' in table);
    await this.database.scrub(personal.map(({ entity }) => this.database.table(entity).name));
    // An erasure that came meanwhile may have missed its table's turn, so it waits for the next scrub.
    await this.database.query('DELETE FROM pending_scrubs WHERE id <= $1', [latest.id]);
  }
}
