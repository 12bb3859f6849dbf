// Standard Webhooks: an HMAC-SHA256 of "ID.TIMESTAMP.BODY", keyed with the bytes that the secret holds in base64.
import { createHmac, randomBytes } from 'node:crypto';

const PREFIX = 'whsec_';

export interface Message {
  id: string;
  body: string;
}

export function newSecret(): string {
  return PREFIX + randomBytes(32).toString('base64');
}

export function signedHeaders(secret: string, { id, body }: Message, nowMs: number): Record<string, string> {
  const timestamp = String(Math.floor(nowMs / 1000));
  const signature = createHmac('sha256', Buffer.from(secret.slice(PREFIX.length), 'base64'))
    .update(`${id}.${timestamp}.${body}`)
    .digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}
