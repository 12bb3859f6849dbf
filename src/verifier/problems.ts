import type { ProofCode } from '../proofs/checkpoint.js';
import type { AuditProblem } from '../proofs/findings.js';

export type ProblemCode =
  | ProofCode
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

/** What a whole chain can record, and a league can live with. Any other problem is damage. */
const RULE_PROBLEMS: ProblemCode[] = [
  'time-goes-back',
  'no-right',
  'against-the-rules',
  'wrong-event',
  'wrong-seed',
  'wrong-draw',
  'wrong-snapshot',
];

const MOST_PROBLEMS = 100;

function earliest(problems: AuditProblem[]): AuditProblem[] {
  return problems.toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0)).slice(0, MOST_PROBLEMS);
}

function keep(problems: AuditProblem[], problem: AuditProblem): AuditProblem[] {
  return problems.push(problem) > 2 * MOST_PROBLEMS ? earliest(problems) : problems;
}

/** One fault often brings thousands after it, so only the earliest are kept. */
export class Problems {
  private all: AuditProblem[] = [];
  /** Kept apart too, where no flood of others can hide it. */
  private damages: AuditProblem[] = [];

  get hasDamage(): boolean {
    return this.damages.length > 0;
  }

  add(position: number | undefined, code: ProblemCode, message: string): void {
    if (RULE_PROBLEMS.includes(code)) this.all = keep(this.all, { position, code, message });
    else this.addDamage(position, code, message);
  }

  addDamage(position: number | undefined, code: ProblemCode, message: string): void {
    this.all = keep(this.all, { position, code, message });
    this.damages = keep(this.damages, { position, code, message });
  }

  list(): AuditProblem[] {
    return earliest(this.all);
  }

  damage(): AuditProblem[] {
    return earliest(this.damages);
  }
}

export function difference(expected: object, recorded: object, field: string): string {
  const shown = (data: object): string => JSON.stringify((data as Record<string, unknown>)[field] ?? null);
  return `records ${field} ${shown(recorded)} in place of ${shown(expected)}`;
}
