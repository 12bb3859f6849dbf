import type { LeagueCalls } from './calls.js';

export class TablesClient {
  constructor(private readonly calls: LeagueCalls) {}
}
