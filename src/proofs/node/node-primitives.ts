import { createPublicKey, hash, verify } from 'node:crypto';
import type { Primitives } from '../primitives.js';

const leafBytes = Buffer.alloc(33, 0);
const parentBytes = Buffer.alloc(65, 1);

export const NODE: Primitives = {
  sha256: (bytes) => hash('sha256', bytes, 'buffer'),
  verifyEd25519(publicKey, message, signature) {
    const key = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey).toString('base64url') };
    return verify(null, message, createPublicKey({ key, format: 'jwk' }), signature);
  },
  leaf(eventHash) {
    leafBytes.write(eventHash, 1, 'hex');
    return hash('sha256', leafBytes, 'base64');
  },
  parent(left, right) {
    parentBytes.write(left, 1, 'base64');
    parentBytes.write(right, 33, 'base64');
    return hash('sha256', parentBytes, 'base64');
  },
};
