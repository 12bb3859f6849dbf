// The client loads this, and starts faster for not loading TypeBox.
import type { Static } from '@sinclair/typebox';
import type { Flaw, VerifierKey } from './checkpoint.js';
import type { FORK_EVIDENCE } from './shapes.js';
import { isConsistent } from './tree.js';

export type ForkEvidence = Static<typeof FORK_EVIDENCE>;

/** Evidence, only if both are signed by the key, and the proof shows that they contradict each other. */
export function evidenceOfFork(
  key: VerifierKey,
  given: Omit<ForkEvidence, 'format' | 'version' | 'verifierKey'>,
): ForkEvidence | undefined {
  const { root, hashes } = given;
  const [smaller, larger] = [key.open(given.smaller), key.open(given.larger)];
  if ('code' in smaller || 'code' in larger || root === smaller.root) return undefined;
  if (!isConsistent(key.primitives, { size: smaller.size, root }, larger, hashes)) return undefined;
  return {
    format: 'playledger-fork-evidence',
    version: 1,
    verifierKey: key.text,
    smaller: smaller.note,
    larger: larger.note,
    root,
    hashes,
  };
}

export function forkFlaw(size: number): Flaw {
  return {
    code: 'forked',
    why: `shows that the league's key signed two different histories up to position ${size}`,
  };
}
