import { randomBytes } from 'node:crypto';
import { sha256 } from './hashes.js';

/** A name or a note. Events hold only the digest, so the text can be erased and the chain still verifies. */
export interface SaltedText {
  digest: string;
  salt: string;
  text: string;
  /** For organisers, auditors and the players whom it concerns. The mark is no part of the digest. */
  private?: boolean;
}

export function textDigest({ salt, text }: Omit<SaltedText, 'digest'>): string {
  return sha256(Buffer.concat([Buffer.from(salt, 'hex'), Buffer.from(text)]));
}

export function saltText(text: string, isPrivate = false): SaltedText {
  const salt = randomBytes(16).toString('hex');
  return { digest: textDigest({ salt, text }), salt, text, ...(isPrivate && { private: true }) };
}
