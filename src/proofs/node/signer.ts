import { createPrivateKey, createPublicKey, type KeyObject, sign } from 'node:crypto';
import { VerifierKey } from '../checkpoint.js';
import type { Hash } from '../primitives.js';
import { NODE } from './node-primitives.js';

/** What PKCS #8 puts before the 32 bytes of an Ed25519 secret. */
const PKCS8_START = '302e020100300506032b657004220420';

/** The secret half of a league's key. */
export class Signer {
  private readonly privateKey: KeyObject;
  private readonly publicKey: Uint8Array;
  private named?: VerifierKey;

  constructor(secret: string) {
    this.privateKey = createPrivateKey({
      key: Buffer.from(PKCS8_START + secret, 'hex'),
      format: 'der',
      type: 'pkcs8',
    });
    this.publicKey = Buffer.from(
      createPublicKey(this.privateKey).export({ format: 'jwk' }).x ?? '',
      'base64url',
    );
  }

  verifierKey(origin: string): VerifierKey {
    if (this.named?.origin !== origin) this.named = new VerifierKey(NODE, origin, this.publicKey);
    return this.named;
  }

  checkpoint(origin: string, size: number, root: Hash): string {
    const text = `${origin}\n${size}\n${root}\n`;
    const signature = Buffer.concat([
      this.verifierKey(origin).id,
      sign(null, Buffer.from(text), this.privateKey),
    ]);
    return `${text}\n— ${origin} ${signature.toString('base64')}\n`;
  }
}
