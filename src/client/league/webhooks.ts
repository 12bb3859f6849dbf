import type { LeagueCalls } from './calls.js';

export class WebhooksClient {
  constructor(private readonly calls: LeagueCalls) {}
}
