import { randomUUID } from 'node:crypto';
import type { Database } from '../../../database/database.js';
import type { RowOf } from '../../../database/table.js';
import { WebhookRow } from '../webhook-rows.js';
import type { Health } from './back-off.js';
import { ANSWER_MS } from './courier.js';

/** The position is stored this often, so a kill repeats no more than so many milliseconds' deliveries. */
const RENEW_MS = 2_000;
/** It outlasts a try that begins just before a renewal. The database's clock times it, because instances' may differ. */
const LEASE = `interval '${RENEW_MS + ANSWER_MS + 3_000} milliseconds'`;

/** The webhooks that may be tried at the instant `$1`. */
export const IS_DUE = `status <> 'paused' AND due <= $1 AND (leased_until IS NULL OR leased_until < now())`;

export interface WebhookKey {
  leagueId: number;
  id: string;
}

/** The right to deliver one webhook, which one instance holds at a time. It lapses if that instance dies or freezes. */
export class Lease {
  private constructor(
    private readonly database: Database,
    readonly leagueId: number,
    /** As it was when the lease was taken. */
    readonly webhook: RowOf<WebhookRow>,
    private renewedMs: number,
  ) {}

  static async take(
    database: Database,
    { leagueId, id }: WebhookKey,
    nowMs: number,
  ): Promise<Lease | undefined> {
    const askedMs = Date.now();
    const [webhook] = await database.query<RowOf<WebhookRow>>(
      `UPDATE webhooks SET lease = $4, leased_until = now() + ${LEASE}
       WHERE league_id = $2 AND id = $3 AND ${IS_DUE} RETURNING ${database.table(WebhookRow).fields}`,
      [new Date(nowMs).toISOString(), leagueId, id, randomUUID()],
      { prepared: true },
    );
    return webhook && new Lease(database, leagueId, webhook, askedMs);
  }

  /** Renews it if that is due. It is lost once the webhook has been retried, removed or taken over. */
  async holds(delivered: number, health: Health): Promise<boolean> {
    if (Math.abs(Date.now() - this.renewedMs) < RENEW_MS) return true;
    this.renewedMs = Date.now();
    return this.store(delivered, health, `now() + ${LEASE}`);
  }

  async release(delivered: number, health: Health): Promise<void> {
    await this.store(delivered, health, 'NULL');
  }

  private async store(delivered: number, health: Health, leasedUntil: string): Promise<boolean> {
    const { status, lastError, failures, failingSince, due } = health;
    const { id, lease } = this.webhook;
    const stored = await this.database.query(
      `UPDATE webhooks SET delivered = $4, status = $5, last_error = $6, failures = $7, failing_since = $8, due = $9,
         leased_until = ${leasedUntil}
       WHERE league_id = $1 AND id = $2 AND lease = $3 RETURNING id`,
      [this.leagueId, id, lease, delivered, status, lastError, failures, failingSince, due],
      { prepared: true },
    );
    return stored.length > 0;
  }
}
