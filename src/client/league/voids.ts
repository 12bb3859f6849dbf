import type { LeagueCalls } from './calls.js';

export class VoidsClient {
  constructor(private readonly calls: LeagueCalls) {}
}
