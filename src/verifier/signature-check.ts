import type { Receipt } from '../domain/event.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { counted } from '../domain/wording.js';
import { problemOfFlaw, signerText } from '../proofs/blame.js';
import {
  type Checkpoint,
  type Flaw,
  keyOfFile,
  originOf,
  parseCheckpoint,
  type VerifierKey,
} from '../proofs/checkpoint.js';
import type { HeldReceipt } from '../proofs/findings.js';
import { evidenceOfFork, type ForkEvidence, forkFlaw } from '../proofs/forks.js';
import { GrowingTree } from '../proofs/growing-tree.js';
import { NODE } from '../proofs/node/node-primitives.js';
import type { Hash } from '../proofs/primitives.js';
import { consistencySpans, hashOfSpan, nodesOf, type Span } from '../proofs/tree.js';
import type { Problems } from './problems.js';

/** What the league's key says of the history that is being replayed. */
export interface Signing {
  verifierKey: string;
  checkpoint: string;
}

export interface SignatureOptions {
  signing?: Signing;
  /** A vkey or a fingerprint that came from somewhere other than the history. */
  verifierKey?: string;
  receipts?: readonly HeldReceipt[];
  /** The caller checks the chain's hashes and the checkpoint's root, and drops this replay's verdict if they fail. */
  trustsHashes?: boolean;
}

interface Held {
  checkpoint: Checkpoint;
  receipt?: Receipt;
}

const HISTORY = 'The history';

/** Grows the tree along with a replay, and holds it against the history's own checkpoint and those of receipts. */
export class SignatureCheck {
  /** Receipts that are only somebody's word, and are checked by the chain alone. */
  readonly unsigned: Receipt[] = [];
  readonly key?: VerifierKey;
  evidence?: ForkEvidence;
  /** The history's own, once it is known to cover it. */
  checkpoint?: Checkpoint;
  private readonly claimed?: Checkpoint;
  private readonly held: Held[] = [];
  private readonly tree = new GrowingTree(NODE);
  /** Of the whole tree, only the nodes that the checks will need. For each level, by index. */
  private readonly wanted: (Map<number, Hash> | undefined)[] = [];
  private origin?: string;

  constructor(
    private readonly options: SignatureOptions,
    private readonly problems: Problems,
  ) {
    const { signing, verifierKey, receipts = [] } = options;
    if (signing) {
      const key = keyOfFile(NODE, signing.verifierKey, verifierKey);
      const claimed = 'code' in key ? key : (this.key = key).open(signing.checkpoint);
      if ('code' in claimed) this.report(HISTORY, claimed);
      else this.claimed = claimed;
    } else if (verifierKey !== undefined)
      this.report(HISTORY, { code: 'bad-signature', why: 'is not signed' });
    for (const receipt of receipts) this.take(receipt);
  }

  push({ league, hash }: LedgerEvent): void {
    if (!this.claimed && this.held.length === 0) return;
    this.origin ??= originOf(league, hash);
    if (this.trustsRoot) return;
    this.tree.add(hash, this.held.length > 0 ? this.keep : undefined);
    if (this.tree.size % 1_024 === 0) this.tree.trim();
  }

  /** `onMisfit` is for a checkpoint that is not of this history, though the key signed it. */
  finish(onMisfit?: () => void): void {
    const { claimed, tree } = this;
    const isItsRoot =
      claimed && (this.trustsRoot || (claimed.size === tree.size && claimed.root === tree.root));
    if (isItsRoot && claimed.origin === this.origin) this.checkpoint = claimed;
    else if (claimed && onMisfit) onMisfit();
    else if (claimed) {
      const why = `is not what its checkpoint covers, which is a history of ${counted(claimed.size, 'event')}`;
      this.report(HISTORY, { code: 'bad-signature', why });
    }
    for (const held of this.held) this.compare(held);
  }

  private get trustsRoot(): boolean {
    return this.options.trustsHashes === true && this.held.length === 0;
  }

  private take(given: HeldReceipt): void {
    const receipt =
      'hash' in given ? { position: given.position, hash: given.hash.toLowerCase() } : undefined;
    const note = given.checkpoint;
    if (receipt && (note === undefined || !this.key)) return void this.unsigned.push(receipt);
    const opened = receipt ? this.key?.openReceipt({ ...given, ...receipt }) : this.key?.open(note ?? '');
    const checkpoint = opened ?? parseCheckpoint(note ?? '');
    if (!checkpoint) return;
    if ('code' in checkpoint) return this.report('A receipt', checkpoint, receipt?.position);
    this.held.push({ checkpoint, receipt });
    const spans: Span[] = [[0, checkpoint.size]];
    if (receipt) spans.push([receipt.position - 1, receipt.position]);
    if (this.claimed && checkpoint.size <= this.claimed.size)
      spans.push(...consistencySpans(checkpoint.size, this.claimed.size));
    for (const [level, index] of spans.flatMap(nodesOf)) (this.wanted[level] ??= new Map()).set(index, '');
  }

  private readonly keep = (level: number, index: number, hash: Hash): void => {
    if (this.wanted[level]?.has(index)) this.wanted[level].set(index, hash);
  };

  private hashOf(span: Span): Hash {
    return hashOfSpan(NODE, span, (level, index) => this.wanted[level]?.get(index) ?? '');
  }

  private compare({ checkpoint: { size, root, note }, receipt }: Held): void {
    const { checkpoint: own, key, tree } = this;
    const isReached = size <= tree.size;
    if (isReached && this.hashOf([0, size]) === root) return;
    const position = receipt?.position ?? size;
    if (!own || !key)
      return this.problems.add(
        position,
        'wrong-receipt',
        'This history is not the one that the receipt was given for.',
      );
    const differs =
      receipt && position <= tree.size && this.hashOf([position - 1, position]) !== NODE.leaf(receipt.hash);
    if (!isReached && !differs) {
      const why = `is signed for position ${size}, past the end of this history at ${tree.size}`;
      return this.report('A receipt', { code: 'rolled-back', why }, position);
    }
    this.report('A receipt', forkFlaw(isReached ? size : position), position);
    if (!isReached) return;
    const hashes = consistencySpans(size, own.size).map((span) => this.hashOf(span));
    this.evidence ??= evidenceOfFork(key, {
      smaller: note,
      larger: own.note,
      root: this.hashOf([0, size]),
      hashes,
    });
  }

  private report(subject: string, flaw: Flaw, position?: number): void {
    const signer = this.key && signerText(this.key, this.options.verifierKey !== undefined);
    this.problems.add(position, flaw.code, problemOfFlaw(subject, flaw, signer).message);
  }
}
