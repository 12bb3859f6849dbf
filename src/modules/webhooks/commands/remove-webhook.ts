import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { Dispatcher } from '../delivery/dispatcher.js';
import { webhookNotFound } from '../webhook-rows.js';

export class RemoveWebhook extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly webhookId: string,
  ) {
    super();
  }
}

@CommandHandler(RemoveWebhook)
export class RemoveWebhookHandler implements ICommandHandler<RemoveWebhook> {
  constructor(
    private readonly ledger: Ledger,
    private readonly dispatcher: Dispatcher,
  ) {}

  execute({ context, webhookId }: RemoveWebhook): Promise<JsonResponse> {
    const run = async (batch: Batch): Promise<object> => {
      const { leagueId } = batch.head;
      await batch.commit({ context, command: { type: 'RemoveWebhook', webhookId } });
      const found = await batch.sql.query(
        'DELETE FROM webhooks WHERE league_id = $1 AND id = $2 RETURNING id',
        [leagueId, webhookId],
      );
      if (found.length === 0) throw webhookNotFound();
      this.dispatcher.interrupt(leagueId, webhookId);
      return {};
    };
    return this.ledger.runAlone({ context, lock: 'write', run });
  }
}
