import { problemOfFlaw } from '../proofs/blame.js';
import { type Checkpoint, type ProofCode, VerifierKey } from '../proofs/checkpoint.js';
import { evidenceOfFork, type ForkEvidence, forkFlaw } from '../proofs/forks.js';
import { NOBLE } from '../proofs/noble.js';
import type { Primitives } from '../proofs/primitives.js';
import { isConsistent } from '../proofs/tree.js';
import { counted } from '../rules/wording.js';
import type { AuditProblem } from './contract.js';
import type { LeagueClient } from './league-client.js';

/** What somebody keeps of a league, to hold it to its word. */
export interface Witnessed {
  verifierKey: string;
  checkpoint: string;
}

export interface Breach {
  problem: AuditProblem;
  evidence?: ForkEvidence;
}

const breach = (code: ProofCode, message: string, evidence?: ForkEvidence): Breach => ({
  problem: { code, message },
  evidence,
});

async function breachOf(
  league: LeagueClient,
  key: VerifierKey,
  note: string,
  now: Checkpoint,
): Promise<Breach | undefined> {
  const earlier = key.open(note);
  if ('code' in earlier) return { problem: problemOfFlaw('What was kept', earlier) };
  if (earlier.size > now.size) {
    const lost = `The league signed ${counted(earlier.size, 'event')}, and now has only ${now.size}`;
    return breach(
      'rolled-back',
      `${lost}. It was restored from an old backup, or cut short. This points at the operator.`,
    );
  }
  const { hashes, root } =
    earlier.size === now.size
      ? { hashes: [], root: now.root }
      : await league.consistency(earlier.size, now.size);
  if (isConsistent(key.primitives, earlier, now, hashes)) return undefined;
  const evidence = evidenceOfFork(key, { smaller: note, larger: now.note, root, hashes });
  if (evidence) return { problem: problemOfFlaw('The service', forkFlaw(earlier.size)), evidence };
  return breach(
    'bad-signature',
    'The service gave a proof that does not hold. That is no evidence of a fork, but nothing shows that there was none.',
  );
}

/** The league's newest checkpoint, once it is proven to go on from each of those `kept`. They must be in hand beforehand. */
export async function witness(
  league: LeagueClient,
  verifierKey: string,
  kept: readonly string[],
  primitives: Primitives = NOBLE,
): Promise<Witnessed | Breach> {
  const key = VerifierKey.parse(primitives, verifierKey);
  if (!key) return breach('bad-signature', 'The key that was kept is damaged.');
  const now = key.open(await league.checkpoint());
  if ('code' in now) {
    if (now.code === 'bad-signature') return breach(now.code, `The service's checkpoint ${now.why}.`);
    return breach(
      now.code,
      `The league no longer has the key ${key.fingerprint}. It was made anew, or restored without its key. This points at the operator.`,
    );
  }
  for (const note of new Set(kept)) {
    const found = await breachOf(league, key, note, now);
    if (found) return found;
  }
  return { verifierKey, checkpoint: now.note };
}
