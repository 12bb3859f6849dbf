import { RefreshCw, Webhook as WebhookIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Webhook } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { ErrorNotice } from '../ui/notice.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Ask, useQuestion } from '../ui/use-question.js';
import { figure } from '../ui/words.js';
import { NewWebhook } from './new-webhook.js';

/** A delivery is no event, so nothing tells the page of one. */
const RELOAD_MS = 3_000;
const STATUS_WORDS = { active: 'Active', failing: 'Failing', paused: 'Paused' };

function WebhookRow({ webhook, ask }: { webhook: Webhook; ask: Ask }): JSX.Element {
  const { id, url, types, externalIds, status, position, lastError } = webhook;
  const { api } = useLeague();
  const action = useAction();

  async function remove(): Promise<void> {
    const text = `Nothing more will be sent to ${new URL(url).host}, and its secret is deleted.`;
    if (await ask({ title: 'Remove this webhook?', text, yes: 'Remove it', no: 'Keep it' }))
      await api.webhooks.remove(id);
  }

  return (
    <li class="row">
      <span class="grow">
        <b>{url}</b>
        <small>
          {STATUS_WORDS[status]} · Sent up to event {figure(position)} · {types?.join(', ') ?? 'All events'}
          {externalIds && ' · With external ids'}
        </small>
        {lastError && <small>{lastError}</small>}
        <ErrorNotice error={action.error} />
      </span>
      {status !== 'active' && (
        <Button
          icon={RefreshCw}
          label="Try again now"
          disabled={action.busy}
          onClick={() => action.run(() => api.webhooks.retry(id))}
        />
      )}
      <Button disabled={action.busy} onClick={() => action.run(remove)}>
        Remove
      </Button>
    </li>
  );
}

export function WebhooksTab(): JSX.Element {
  const { api } = useLeague();
  const [question, ask] = useQuestion();
  const changes = eventsOfType('WebhookAdded', 'WebhookRetried', 'WebhookRemoved');
  const webhooks = useRead('webhooks', () => api.webhooks.list(), [], changes);

  useEffect(() => {
    if (!webhooks.data?.items.length) return;
    const timer = setInterval(webhooks.reload, RELOAD_MS);
    return () => clearInterval(timer);
  }, [webhooks]);

  return (
    <div class="split aside-first">
      <NewWebhook />
      <Card title="Webhooks">
        <Loaded query={webhooks}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={WebhookIcon} title="No webhooks yet" />
            ) : (
              <ul class="rows">
                {items.map((webhook) => (
                  <WebhookRow key={webhook.id} webhook={webhook} ask={ask} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
      {question}
    </div>
  );
}
