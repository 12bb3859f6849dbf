import type { AuditProblem } from '../client/contract.js';

export type ProblemCode =
  | 'bad-archive'
  | 'cut-off'
  | 'too-old'
  | 'malformed-event'
  | 'wrong-position'
  | 'broken-chain'
  | 'broken-command'
  | 'time-goes-back'
  | 'wrong-head'
  | 'wrong-receipt'
  | 'no-right'
  | 'against-the-rules'
  | 'wrong-event'
  | 'wrong-seed'
  | 'wrong-draw'
  | 'wrong-text'
  | 'missing-text'
  | 'wrong-snapshot'
  | 'wrong-view';

const MOST_PROBLEMS = 100;

/** One fault often brings thousands after it, so only the earliest are kept. */
export class Problems {
  private kept: AuditProblem[] = [];

  add(position: number | undefined, code: ProblemCode, message: string): void {
    this.kept.push({ position, code, message });
    if (this.kept.length > 2 * MOST_PROBLEMS) this.kept = this.list();
  }

  list(): AuditProblem[] {
    return this.kept.toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0)).slice(0, MOST_PROBLEMS);
  }
}
