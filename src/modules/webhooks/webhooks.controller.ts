import { Body, Controller, Delete, Get, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type CallerContext,
  CurrentContext,
  CurrentLeague,
  IdParam,
  type OpenLeague,
} from '../../http/caller.js';
import { itemsOf } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { AddWebhook, WebhookDto } from './commands/add-webhook.js';
import { RemoveWebhook } from './commands/remove-webhook.js';
import { RetryWebhook, WebhookRetryDto } from './commands/retry-webhook.js';
import { AddedWebhook, Webhook } from './dto/webhook.dto.js';
import { ListWebhooks } from './queries/list-webhooks.js';

@ApiTags('Webhooks')
@Controller('v1/leagues/:slug/webhooks')
export class WebhooksController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post()
  @Operation(
    'organise',
    'Have events sent to another program, signed with a secret that is shown this once',
    {
      writes: AddedWebhook,
      refusals: ['limit-exceeded'],
    },
  )
  addWebhook(@CurrentContext() context: CallerContext, @Body() terms: WebhookDto): Promise<JsonResponse> {
    return this.commands.execute(new AddWebhook(context, terms));
  }

  @Get()
  @Operation('organise', 'The webhooks, and how far each has been delivered', { answer: itemsOf(Webhook) })
  listWebhooks(@CurrentLeague() league: OpenLeague): Promise<{ items: Webhook[] }> {
    return this.queries.execute(new ListWebhooks({ league }));
  }

  @Post(':id/retries')
  @Operation('organise', 'Have a webhook go on at once, from its position or from another', {
    writes: true,
    refusals: ['webhook-not-found'],
  })
  retryWebhook(
    @CurrentContext() context: CallerContext,
    @IdParam('webhook') id: string,
    @Body() { after }: WebhookRetryDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new RetryWebhook(context, id, after));
  }

  @Delete(':id')
  @Operation('organise', 'Remove a webhook, with its address and its secret', {
    writes: true,
    refusals: ['webhook-not-found'],
  })
  removeWebhook(
    @CurrentContext() context: CallerContext,
    @IdParam('webhook') id: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new RemoveWebhook(context, id));
  }
}
