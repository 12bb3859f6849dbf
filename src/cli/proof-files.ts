import { open, readFile } from 'node:fs/promises';
import type { HeldReceipt, Receipt } from '../client/index.js';
import type { ForkEvidence } from '../proofs/forks.js';
import { MOST_PROOF_BYTES, parseProofFile, type ProofFile } from '../proofs/proof-files.js';
import { withRereadable } from '../verifier/archive-file.js';
import { UsageError } from './failure.js';
import { saveText } from './files.js';

const START_BYTES = 256;

/** Nothing, if it is none. An archive is never read whole. */
export async function readProofFile(path: string): Promise<ProofFile | undefined> {
  const file = await open(path);
  try {
    const { buffer } = await file.read({ buffer: Buffer.alloc(START_BYTES), position: 0 });
    if (buffer.includes('"record"') || (await file.stat()).size > MOST_PROOF_BYTES) return undefined;
    return parseProofFile(await readFile(file, 'utf8'));
  } finally {
    await file.close();
  }
}

/** Reads those that were given as files. A game's or an event's proof counts for its checkpoint. */
export async function readReceipts(given: readonly (Receipt | string)[] = []): Promise<HeldReceipt[]> {
  const read = async (path: string): Promise<HeldReceipt> => {
    const file = await withRereadable(path, readProofFile);
    if (!file || file.is === 'fork')
      throw new UsageError(`${path} holds neither a receipt's JSON nor a checkpoint.`);
    return file.is === 'receipt' ? file.proof : { checkpoint: file.proof.checkpoint };
  };
  return Promise.all(given.map(async (receipt) => (typeof receipt === 'string' ? read(receipt) : receipt)));
}

/** Gives a line that says what became of it. */
export async function saveEvidence(
  evidence: ForkEvidence | undefined,
  path: string | undefined,
): Promise<string[]> {
  if (!evidence) return [];
  if (path === undefined) return ['Add --evidence FILE to save the evidence of the fork.'];
  await saveText(path, [`${JSON.stringify(evidence, undefined, 2)}\n`]);
  return [`The evidence is in ${path}. Anybody can check it with playledger verify.`];
}
