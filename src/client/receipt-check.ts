import { isFingerprint, keyOfFile, VerifierKey } from '../proofs/checkpoint.js';
import { NOBLE } from '../proofs/noble.js';
import { PlayledgerError } from './error.js';
import type { Receipted } from './types.js';

/** Holds a league's receipts to the key that a vkey or a fingerprint names. */
export class ReceiptCheck {
  private key?: VerifierKey;

  constructor(
    private readonly wanted: string,
    private readonly readKey: () => Promise<string>,
  ) {
    this.key = VerifierKey.parse(NOBLE, wanted);
    if (!this.key && !isFingerprint(wanted))
      throw new TypeError('verifierKey must be a vkey, or a fingerprint of 32 hex digits.');
  }

  /** The key is found first, so that a league with another is refused before anything is written. */
  async around<Answer extends Receipted>(write: () => Promise<Answer>): Promise<Answer> {
    const key = this.key ?? keyOfFile(NOBLE, await this.readKey(), this.wanted);
    if ('code' in key) throw new PlayledgerError('other-key', `The league ${key.why}.`, 200);
    this.key = key;
    const answer = await write();
    const opened = key.openReceipt(answer.receipt);
    if (!('code' in opened)) return answer;
    const code = opened.code === 'other-key' ? opened.code : 'bad-signature';
    throw new PlayledgerError(code, `The write was answered, but its receipt ${opened.why}.`, 200);
  }
}
