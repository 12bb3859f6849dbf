import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { canonicalJson, eventHash, ZERO_HASH } from '../../src/formats/chain.js';
import { saltText } from '../../src/formats/texts.js';
import { canonical, hashOf, NO_HASH, sha256 } from '../support/outside-checker.js';

const FIRST_EVENT = {
  league: 'main',
  position: 1,
  commandEnd: 1,
  at: '2026-12-25T00:00:00.000Z',
  actor: 'system',
  type: 'LeagueCreated',
  version: 1,
  data: { public: false, closed: false, startingPoints: 100, turnSeconds: 86400 },
  hash: '8643c0b30c99b9ef5c46ac0e943c1690dc3fabc7b5bd47e3a4718d13c4c13538',
} as const;

it("gives the format's example event its hash, as the outside checker does", () => {
  expect(eventHash(ZERO_HASH, FIRST_EVENT)).toBe(FIRST_EVENT.hash);
  expect(hashOf(NO_HASH, FIRST_EVENT)).toBe(FIRST_EVENT.hash);
});

it('ties the hash to the one before, and not to the order of fields', () => {
  const reversed = Object.fromEntries(Object.entries(FIRST_EVENT).reverse());
  expect(eventHash(ZERO_HASH, reversed)).toBe(FIRST_EVENT.hash);
  expect(eventHash(FIRST_EVENT.hash, FIRST_EVENT)).not.toBe(FIRST_EVENT.hash);
});

it('writes the same canonical JSON as the outside checker', () => {
  const agree = fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), (value) => {
    expect(canonicalJson(value)).toBe(canonical(value));
  });
  fc.assert(agree, { seed: 1 });
});

it('digests a text behind 16 bytes of salt, which are new each time', () => {
  const { digest, salt } = saltText('Zoë 李');
  expect(salt).toMatch(/^[0-9a-f]{32}$/);
  expect(digest).toBe(sha256(Buffer.from(salt, 'hex'), 'Zoë 李'));
  expect(saltText('Zoë 李').digest).not.toBe(digest);
});
