import type { LeagueCalls } from './calls.js';

export class SchedulesClient {
  constructor(private readonly calls: LeagueCalls) {}
}
