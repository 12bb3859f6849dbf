import { counted } from '../domain/wording.js';
import { problemOfFlaw } from '../proofs/blame.js';
import {
  type Checkpoint,
  type Flaw,
  parseCheckpoint,
  type ProofCode,
  VerifierKey,
} from '../proofs/checkpoint.js';
import { evidenceOfFork, type ForkEvidence, forkFlaw } from '../proofs/forks.js';
import { NOBLE } from '../proofs/noble.js';
import type { Primitives } from '../proofs/primitives.js';
import { isConsistent } from '../proofs/tree.js';
import type { LeagueClient } from './league-client.js';
import type { AuditProblem } from './types.js';

/** What somebody keeps of a league, to hold it to its word. */
export interface Witnessed {
  verifierKey: string;
  checkpoint: string;
}

export interface Breach {
  problem: AuditProblem;
  evidence?: ForkEvidence;
  /** The latest that the league signed and cannot now stand by. As JSON, it is a file for `playledger verify`. */
  signedBefore?: Witnessed;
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

/** The checkpoints of the longest histories first, each once. */
export function longestFirst(notes: readonly string[]): string[] {
  const sized = [...new Set(notes)].map((note) => ({ note, size: parseCheckpoint(note)?.size ?? 0 }));
  return sized.sort((a, b) => b.size - a.size).map(({ note }) => note);
}

function signedBy(key: VerifierKey, notes: readonly string[]): Witnessed | undefined {
  const checkpoint = notes.find((note) => !('code' in key.open(note)));
  return checkpoint === undefined ? undefined : { verifierKey: key.text, checkpoint };
}

function breachOfKey(key: VerifierKey, { code, why }: Flaw): Breach {
  if (code === 'bad-signature') return breach(code, `The service's checkpoint ${why}.`);
  return breach(
    code,
    `The league no longer has the key ${key.fingerprint}. It was made anew, or restored without its key. This points at the operator.`,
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
  const notes = longestFirst(kept);
  if ('code' in now) return { ...breachOfKey(key, now), signedBefore: signedBy(key, notes) };
  for (const note of notes) {
    const found = await breachOf(league, key, note, now);
    if (found) return { ...found, signedBefore: signedBy(key, [note]) };
  }
  return { verifierKey, checkpoint: now.note };
}
