import { CreateLedger1798156800000 } from './1798156800000-create-ledger.js';

/** In order. A released migration is never changed: a new one follows it. */
export const MIGRATIONS = [CreateLedger1798156800000];
