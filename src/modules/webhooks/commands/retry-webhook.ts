import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { Dispatcher } from '../delivery/dispatcher.js';
import { webhookNotFound } from '../webhook-rows.js';
import { After, checkAfter } from './after.js';

export class WebhookRetryDto {
  @After('its own')
  after?: number;
}

export class RetryWebhook extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly webhookId: string,
    readonly after?: number,
  ) {
    super();
  }
}

@CommandHandler(RetryWebhook)
export class RetryWebhookHandler implements ICommandHandler<RetryWebhook> {
  constructor(
    private readonly ledger: Ledger,
    private readonly dispatcher: Dispatcher,
  ) {}

  /** It ends the lease, so that no sender can store its own position over this one. */
  execute({ context, webhookId, after }: RetryWebhook): Promise<JsonResponse> {
    const run = async (batch: Batch): Promise<object> => {
      const { leagueId } = batch.head;
      checkAfter(after, batch.head);
      await batch.commit({ context, command: { type: 'RetryWebhook', webhookId, after } });
      const found = await batch.sql.query(
        `UPDATE webhooks SET delivered = coalesce($3::bigint, delivered), status = 'active', last_error = NULL,
           failures = 0, failing_since = NULL, due = 'epoch', lease = NULL, leased_until = NULL
         WHERE league_id = $1 AND id = $2 RETURNING id`,
        [leagueId, webhookId, after ?? null],
      );
      if (found.length === 0) throw webhookNotFound();
      this.dispatcher.interrupt(leagueId, webhookId);
      return {};
    };
    return this.ledger.runAlone({ context, lock: 'write', run });
  }
}
