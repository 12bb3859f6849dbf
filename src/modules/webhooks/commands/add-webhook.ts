import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { invalidField, Refusal } from '../../../domain/refusal.js';
import { EVENT_TYPES, type EventType } from '../../../domain/rulebook.js';
import { MOST_WEBHOOKS, URL_CHARACTERS } from '../../../domain/webhooks/webhooks.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { Field, Flag, unless } from '../../../http/fields.js';
import { HttpSettings } from '../../../http/http-settings.js';
import { addressFault } from '../addresses.js';
import type { AddedWebhook } from '../dto/webhook.dto.js';
import { newSecret } from '../signature.js';
import { insertWebhook } from '../webhook-rows.js';
import { After, checkAfter } from './after.js';

function isUrl(text: unknown): boolean {
  if (typeof text !== 'string' || !/^https?:\/\/[^\s\p{C}]+$/iu.test(text) || !URL.canParse(text))
    return false;
  return new URL(text).href.length <= URL_CHARACTERS;
}

function typesFault(types: unknown): string | undefined {
  if (!Array.isArray(types) || types.length === 0) return 'must list at least one type of event';
  const unknown = types.findIndex((type) => !EVENT_TYPES.includes(type as EventType));
  return unknown === -1
    ? undefined
    : `has an unknown type as item ${unknown + 1}. Use ${EVENT_TYPES.join(', ')}`;
}

export class WebhookDto {
  @Field(
    {
      description: 'It must be `https`, and lead to a public address.',
      example: 'https://example.org/playledger',
    },
    {
      schema: { type: 'string', maxLength: URL_CHARACTERS },
      fault: unless(
        isUrl,
        `must be like https://example.org/playledger, in up to ${URL_CHARACTERS} characters`,
      ),
    },
  )
  url!: string;

  @Field(
    {
      description: 'The types of event that it is sent: all by default.',
      optional: true,
      example: ['SeasonEnded'],
    },
    {
      schema: { type: 'array', items: { type: 'string', enum: EVENT_TYPES }, minItems: 1 },
      fault: typesFault,
    },
  )
  types?: EventType[];

  @After('the head')
  after?: number;

  @Flag({
    description: 'Each delivery then has the external ids of the players whom it names.',
    optional: true,
  })
  externalIds?: boolean;
}

export class AddWebhook extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly terms: WebhookDto,
  ) {
    super();
  }
}

@CommandHandler(AddWebhook)
export class AddWebhookHandler implements ICommandHandler<AddWebhook> {
  constructor(
    private readonly ledger: Ledger,
    private readonly settings: HttpSettings,
  ) {}

  execute({ context, terms }: AddWebhook): Promise<JsonResponse> {
    const { types, after, externalIds = false } = terms;
    const url = new URL(terms.url);
    const fault = addressFault(url, this.settings.webhookHosts);
    if (fault !== undefined) throw invalidField('url', fault);

    const [id, secret] = [randomUUID(), newSecret()];
    const run = async (batch: Batch): Promise<AddedWebhook> => {
      const { leagueId } = batch.head;
      checkAfter(after, batch.head);
      const others = await batch.sql.query('SELECT FROM webhooks WHERE league_id = $1', [leagueId]);
      if (others.length >= MOST_WEBHOOKS)
        throw new Refusal(
          'limit-exceeded',
          `A league has up to ${MOST_WEBHOOKS} webhooks. Remove one first.`,
        );
      await batch.commit({ context, command: { type: 'AddWebhook', webhookId: id, externalIds } });
      const { position } = batch.head;
      await insertWebhook(batch.sql, leagueId, {
        id,
        position,
        url: url.href,
        secret,
        types: types ? [...new Set(types)] : null,
        externalIds,
        delivered: after ?? position,
        status: 'active',
        lastError: null,
      });
      return { id };
    };
    return this.ledger.runAlone({ context, lock: 'write', run, shownOnce: { secret } });
  }
}
