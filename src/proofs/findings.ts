import type { Receipt } from '../domain/event.js';

/** `checkpoint` is signed by the league's key, and `path` leads from `hash` to its root. */
export interface SignedReceipt extends Receipt {
  checkpoint: string;
  path: string[];
}

/** A receipt, signed or not, or a checkpoint alone. */
export type HeldReceipt = (Receipt & Partial<SignedReceipt>) | { checkpoint: string };

export interface AuditProblem {
  position?: number;
  code: string;
  message: string;
}
