import { bodyOf } from '../shorthand.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { type LeagueCalls, segment, type Written } from './calls.js';

/** The programs to which the league's events are sent. For organisers. */
export class WebhooksClient {
  constructor(private readonly calls: LeagueCalls) {}

  /** Only the first answer has the `secret`. */
  add(webhook: string | Api.WebhookDto, options?: CallOptions): Written<Api.AddedWebhook> {
    return this.calls.write('POST', '/webhooks', bodyOf('url', webhook), options);
  }

  list(): Promise<{ items: Api.Webhook[] }> {
    return this.calls.read('/webhooks');
  }

  /** It goes on at once, from its position or from `after`. */
  retry(id: string, from: Api.WebhookRetryDto = {}, options?: CallOptions): Written {
    return this.calls.write('POST', `/webhooks/${segment(id)}/retries`, from, options);
  }

  remove(id: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', `/webhooks/${segment(id)}`, undefined, options);
  }
}
