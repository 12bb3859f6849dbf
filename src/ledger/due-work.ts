import { Injectable } from '@nestjs/common';
import type { Command } from '../rules/rulebook.js';
import type { Batch } from './batch.js';

/** For a due command that has steps: what takes them, and then gives it, while the league is locked. */
@Injectable()
export class DueWork {
  readonly runners = new Map<Command['type'], (batch: Batch) => Promise<void>>();
}
