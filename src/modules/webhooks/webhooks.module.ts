import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { LeaderboardModule } from '../leaderboard/index.js';
import { AddWebhookHandler } from './commands/add-webhook.js';
import { RemoveWebhookHandler } from './commands/remove-webhook.js';
import { RetryWebhookHandler } from './commands/retry-webhook.js';
import { Courier } from './delivery/courier.js';
import { Dispatcher } from './delivery/dispatcher.js';
import { Honours } from './delivery/honours.js';
import { Outbox } from './delivery/outbox.js';
import { Pace } from './delivery/pace.js';
import { Sender } from './delivery/sender.js';
import { ListWebhooksHandler } from './queries/list-webhooks.js';
import { WEBHOOK_ROWS } from './webhook-rows.js';
import { WebhooksController } from './webhooks.controller.js';

@Module({
  imports: [LeaderboardModule],
  controllers: [WebhooksController],
  providers: [
    AddWebhookHandler,
    RetryWebhookHandler,
    RemoveWebhookHandler,
    ListWebhooksHandler,
    Dispatcher,
    Sender,
    Outbox,
    Honours,
    Pace,
    Courier,
  ],
})
@Owns({ tables: [WEBHOOK_ROWS] })
export class WebhooksModule {}
