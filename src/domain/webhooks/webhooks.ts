// The log says who added, retried or removed a webhook. All else about it lies beside the log, where players cannot read it.
import { Type } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, flag, matching, orNull, uuid, whole } from '../fields.js';

export const MOST_WEBHOOKS = 10;
export const URL_CHARACTERS = 2_000;

export const WEBHOOK_RECORD = {
  record: 'webhook',
  fields: {
    id: uuid,
    url: Type.String({ maxLength: URL_CHARACTERS }),
    secret: matching(/^whsec_[A-Za-z0-9+/]+=*$/),
    types: orNull(Type.Array(matching(/^\w+$/)), 'the types of event that it is sent'),
    externalIds: flag,
    delivered: whole(),
  },
};

const aWebhook = (id: string): string => `A webhook (${id.slice(0, 8)})`;

const WebhookAdded = defineEvent({
  type: 'WebhookAdded',
  shape: exactly({ webhookId: uuid, externalIds: flag }),
  evolve: () => undefined,
  sentence: ({ webhookId, externalIds }) =>
    `${aWebhook(webhookId)} was added${externalIds ? ', which is sent external ids' : ''}.`,
});

const WebhookRetried = defineEvent({
  type: 'WebhookRetried',
  shape: exactly({ webhookId: uuid, after: Type.Optional(whole()) }),
  evolve: () => undefined,
  sentence: ({ webhookId, after }) =>
    `${aWebhook(webhookId)} was told to go on${after === undefined ? '' : ` after event ${after}`}.`,
});

const WebhookRemoved = defineEvent({
  type: 'WebhookRemoved',
  shape: exactly({ webhookId: uuid }),
  evolve: () => undefined,
  sentence: ({ webhookId }) => `${aWebhook(webhookId)} was removed.`,
});

const addWebhook = defineCommand<{ type: 'AddWebhook'; webhookId: string; externalIds: boolean }>({
  type: 'AddWebhook',
  givenBy: 'organiser',
  decide: (_state, { webhookId, externalIds }) => [WebhookAdded.of({ webhookId, externalIds })],
  ...recognisedBy(WebhookAdded),
});

const retryWebhook = defineCommand<{ type: 'RetryWebhook'; webhookId: string; after?: number }>({
  type: 'RetryWebhook',
  givenBy: 'organiser',
  decide: (_state, { webhookId, after }) => [WebhookRetried.of({ webhookId, after })],
  ...recognisedBy(WebhookRetried),
});

const removeWebhook = defineCommand<{ type: 'RemoveWebhook'; webhookId: string }>({
  type: 'RemoveWebhook',
  givenBy: 'organiser',
  decide: (_state, { webhookId }) => [WebhookRemoved.of({ webhookId })],
  ...recognisedBy(WebhookRemoved),
});

export const WEBHOOKS = {
  events: [WebhookAdded, WebhookRetried, WebhookRemoved],
  commands: [addWebhook, retryWebhook, removeWebhook],
  backupRecords: [WEBHOOK_RECORD],
};
