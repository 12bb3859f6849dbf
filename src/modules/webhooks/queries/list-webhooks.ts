import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import type { Webhook } from '../dto/webhook.dto.js';
import { WebhookRow } from '../webhook-rows.js';

export class ListWebhooks extends queryOf<{ items: Webhook[] }, { league: OpenLeague }>() {}

@QueryHandler(ListWebhooks)
export class ListWebhooksHandler implements IQueryHandler<ListWebhooks> {
  constructor(@InjectRepository(WebhookRow) private readonly webhooks: Repository<WebhookRow>) {}

  async execute({ league: { leagueId } }: ListWebhooks): Promise<{ items: Webhook[] }> {
    const rows = await this.webhooks.find({ where: { leagueId }, order: { position: 'ASC', id: 'ASC' } });
    return {
      items: rows.map(({ id, url, types, externalIds, status, delivered, lastError }) => ({
        id,
        url,
        types,
        externalIds,
        status,
        position: delivered,
        lastError: lastError ?? undefined,
      })),
    };
  }
}
