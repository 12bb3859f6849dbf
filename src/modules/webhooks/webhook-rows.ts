import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Sql } from '../../database/sql.js';
import { Refusal } from '../../domain/refusal.js';
import type { EventType } from '../../domain/rulebook.js';
import { WEBHOOK_RECORD } from '../../domain/webhooks/webhooks.js';
import { LeagueRow } from '../../event-store/entities.js';
import type { SideTable } from '../../event-store/side-table.js';

export const STATUSES = ['active', 'failing', 'paused'] as const;
export type Status = (typeof STATUSES)[number];

@Entity('webhooks')
export class WebhookRow extends LeagueRow {
  @PrimaryColumn('uuid') id!: string;
  /** Of the event that added it. */
  @Column('bigint') position!: number;
  @Column('text') url!: string;
  @Column('text') secret!: string;
  /** All, if it is null. */
  @Column('text', { array: true, nullable: true }) types!: EventType[] | null;
  @Column('boolean', { name: 'external_ids' }) externalIds!: boolean;
  /** Every event up to this position has been delivered, or was not wanted. */
  @Column('bigint') delivered!: number;
  @Column('text') status!: Status;
  @Column('text', { name: 'last_error', nullable: true }) lastError!: string | null;
  /** How many tries in a row have failed, and when the first did. */
  @Column('integer') failures!: number;
  @Column('timestamptz', { name: 'failing_since', nullable: true }) failingSince!: string | null;
  /** It is not tried before this. */
  @Column('timestamptz') due!: string;
  /** See `Lease`. */
  @Column('uuid', { nullable: true }) lease!: string | null;
  @Column('timestamptz', { name: 'leased_until', nullable: true }) leasedUntil!: string | null;
}

type NewWebhook = Pick<WebhookRow, 'position' | 'status' | 'lastError' | keyof typeof WEBHOOK_RECORD.fields>;

export async function insertWebhook(sql: Sql, leagueId: number, webhook: NewWebhook): Promise<void> {
  const { id, position, url, secret, types, externalIds, delivered, status, lastError } = webhook;
  await sql.query(
    `INSERT INTO webhooks (league_id, id, position, url, secret, types, external_ids, delivered, status, last_error)
     VALUES ($1, $2, $3, $4, $5, $6::text[], $7, $8, $9, $10)`,
    [leagueId, id, position, url, secret, types, externalIds, delivered, status, lastError],
  );
}

export function webhookNotFound(): Refusal {
  return new Refusal('webhook-not-found', 'There is no such webhook. GET /webhooks lists them.');
}

export const WEBHOOK_ROWS: SideTable<WebhookRow> = {
  entity: WebhookRow,
  backup: {
    as: WEBHOOK_RECORD,
    // Deliveries go on during a backup, and the restored league will give later positions to other events.
    asOf: (rows, _sql, head) =>
      rows
        .filter(({ position }) => position <= head.position)
        .map((row) => ({ ...row, delivered: Math.min(row.delivered, head.position) })),
    // A copy that was restored for a trial must not talk to the real receivers.
    restore: (row, sql, leagueId) =>
      insertWebhook(sql, leagueId, {
        ...row,
        position: 0,
        status: 'paused',
        lastError: 'The league was restored from a backup.',
      }),
  },
};
