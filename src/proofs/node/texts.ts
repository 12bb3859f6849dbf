import { randomBytes } from 'node:crypto';
import { sha256 } from './hashes.js';

/** A name or a note. Events hold only the digest, so the text can be erased and the chain still verifies. */
export interface SaltedText {
  digest: string;
  salt: string;
  text: string;
  /** A private text is for organisers, auditors and the players whom it concerns. The mark is no part of the digest. */
  private?: boolean;
}

export function textDigest({ salt, text }: Omit<SaltedText, 'digest'>): string {
  return sha256(Buffer.concat([Buffer.from(salt, 'hex'), Buffer.from(text)]));
}

export function saltText(text: string, isPrivate = false): SaltedText {
  const salt = randomBytes(16).toString('hex');
  return { digest: textDigest({ salt, text }), salt, text, ...(isPrivate && { private: true }) };
}

/** The note of a correction, a void, an award or a result is private unless its writer says otherwise. */
export function saltNote(note: string, isPrivate: boolean | undefined): SaltedText {
  return saltText(note, isPrivate !== false);
}
