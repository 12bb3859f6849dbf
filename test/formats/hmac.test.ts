import { createHmac } from 'node:crypto';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { hmacHex } from '../../src/formats/hmac.js';

it("agrees with Node's HMAC for keys and texts on both sides of a block", () => {
  const keys = fc.uint8Array({ maxLength: 80, size: 'max' });
  const texts = fc.string({ unit: 'binary', maxLength: 50, size: 'max' });
  const agrees = (key, text) => {
    expect(hmacHex(key, text)).toBe(createHmac('sha256', key).update(text).digest('hex'));
  };
  fc.assert(fc.property(keys, texts, agrees), { seed: 1, numRuns: 1_000 });
});
