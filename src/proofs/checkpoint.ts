// A checkpoint is a signed note (C2SP's signed-note and tlog-checkpoint): the origin, the tree's size and its root, a
// line each; an empty line; and a line for each signature, which is a dash, the key's name, and in base64 the key's
// four-byte id and the signature of the three lines. Others may add signatures of their own.
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Receipt } from '../domain/event.js';
import { fromBase64, type Hash, HASH_PATTERN, type Primitives, toBase64 } from './primitives.js';
import { isIncluded, type TreeHead } from './tree.js';

export const MOST_CHECKPOINT_CHARACTERS = 16 * 1024;

const ED25519 = 1;
const CHECKPOINT = /^(([^\s+]+)\n([1-9]\d{0,14})\n(\S{44})\n)\n((?:— [^\s+]+ \S+\n)*)$/;
const VKEY = /^(playledger\/[a-z0-9-]{1,64}\/[0-9a-f]{16})\+[0-9a-f]{8}\+(\S{44})$/;

export interface Checkpoint extends TreeHead {
  origin: string;
  /** The signed note, as it was given out. */
  note: string;
  signed: string;
  signatures: { name: string; bytes?: Uint8Array }[];
}

export type ProofCode = 'bad-signature' | 'other-key' | 'incomplete-proof' | 'forked' | 'rolled-back';

/** What is wrong with something signed, worded to follow its name. */
export interface Flaw {
  code: ProofCode;
  why: string;
}

export function originOf(slug: string, firstHash: string): string {
  return `playledger/${slug}/${firstHash.slice(0, 16)}`;
}

/** Reads a checkpoint, without checking its signature. */
export function parseCheckpoint(note: string): Checkpoint | undefined {
  const parts = note.length <= MOST_CHECKPOINT_CHARACTERS && CHECKPOINT.exec(note);
  const [, signed = '', origin = '', size, root = '', lines = ''] = parts || [];
  if (!HASH_PATTERN.test(root)) return undefined;
  const signatures = lines
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      const [, name = '', base64 = ''] = line.split(' ');
      return { name, bytes: fromBase64(base64) };
    });
  return { origin, size: Number(size), root, note, signed, signatures };
}

/** The public half of a league's key. Its name is the league's origin. */
export class VerifierKey {
  readonly id: Uint8Array;
  /** The key, written as a vkey. */
  readonly text: string;
  /** A batch's receipts share one checkpoint, and a signature takes a browser milliseconds. */
  private lastOpened?: Checkpoint;

  constructor(
    readonly primitives: Primitives,
    readonly origin: string,
    private readonly publicKey: Uint8Array,
  ) {
    const typed = concatBytes(Uint8Array.of(ED25519), publicKey);
    this.id = primitives.sha256(concatBytes(utf8ToBytes(`${origin}\n`), typed)).slice(0, 4);
    this.text = `${origin}+${bytesToHex(this.id)}+${toBase64(typed)}`;
  }

  static parse(primitives: Primitives, vkey: string): VerifierKey | undefined {
    const [, origin = '', base64 = ''] = VKEY.exec(vkey) ?? [];
    const typed = fromBase64(base64);
    const key = typed?.length === 33 ? new VerifierKey(primitives, origin, typed.slice(1)) : undefined;
    return key?.text === vkey ? key : undefined;
  }

  get fingerprint(): string {
    return bytesToHex(this.primitives.sha256(utf8ToBytes(this.text))).slice(0, 32);
  }

  get league(): string {
    return this.origin.split('/')[1] ?? '';
  }

  /** Whether it is the key that a vkey or a fingerprint names. A printed fingerprint has spaces. */
  is(named: string): boolean {
    return named === this.text || named.replaceAll(' ', '').toLowerCase() === this.fingerprint;
  }

  /** The checkpoint, if this key signed it. */
  open(note: string): Checkpoint | Flaw {
    if (note === this.lastOpened?.note) return this.lastOpened;
    const checkpoint = parseCheckpoint(note);
    if (!checkpoint) return { code: 'bad-signature', why: 'has no well-formed checkpoint' };
    if (checkpoint.origin !== this.origin) return { code: 'other-key', why: 'is of another league' };
    const named = checkpoint.signatures.filter(({ name }) => name === this.origin);
    const own = named.filter(({ bytes }) => !bytes || this.id.every((byte, at) => bytes[at] === byte));
    if (own.length === 0 && named.length > 0) return { code: 'other-key', why: 'is signed by another key' };
    if (own.length === 0) return { code: 'bad-signature', why: "lacks the league's signature" };
    const isTrue = ({ bytes }: (typeof own)[number]): boolean =>
      bytes?.length === 68 &&
      this.primitives.verifyEd25519(this.publicKey, utf8ToBytes(checkpoint.signed), bytes.slice(4));
    return own.every(isTrue)
      ? (this.lastOpened = checkpoint)
      : { code: 'bad-signature', why: 'has a false signature' };
  }

  /** The checkpoint, if this key signed it and it covers the hash. */
  openReceipt({
    checkpoint: note = '',
    path = [],
    ...receipt
  }: Receipt & { checkpoint?: string; path?: readonly Hash[] }): Checkpoint | Flaw {
    const checkpoint = this.open(note);
    if ('code' in checkpoint || isIncluded(this.primitives, receipt, path, checkpoint)) return checkpoint;
    return { code: 'bad-signature', why: 'has a hash that its checkpoint does not cover' };
  }
}

export function isFingerprint(text: string): boolean {
  return /^[0-9a-f]{32}$/i.test(text.replaceAll(' ', ''));
}

/** The key that a file names, if it is the one that was asked for. */
export function keyOfFile(
  primitives: Primitives,
  named: string | undefined,
  wanted: string | undefined,
): VerifierKey | Flaw {
  const key = VerifierKey.parse(primitives, named ?? wanted ?? '');
  if (!key)
    return {
      code: 'bad-signature',
      why: named === undefined ? 'names no key, and no whole vkey was given' : 'names a malformed key',
    };
  return key.is(wanted ?? key.text)
    ? key
    : { code: 'other-key', why: `has the key ${key.fingerprint}, and not the one asked for` };
}
