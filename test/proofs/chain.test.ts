import { expect, it } from '@jest/globals';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { canonicalJson } from '../../src/proofs/canonical-json.js';
import { eventHash, ZERO_HASH } from '../../src/proofs/node/hashes.js';
import { saltText } from '../../src/proofs/node/texts.js';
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

it('writes the same canonical JSON as the library and the outside checker', () => {
  const agree = fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), (value) => {
    expect(canonicalJson(value)).toBe(canonical(value));
    expect(canonicalJson(value)).toBe(canonicalize(value));
  });
  fc.assert(agree, { seed: 1, numRuns: 500 });
});

it('escapes and orders every ASCII character as the library does', () => {
  const characters = Array.from({ length: 128 }, (_, code) => String.fromCharCode(127 - code));
  for (const fields of [characters, characters.slice(66, 76)]) {
    const value = Object.fromEntries(fields.map((character) => [character, `a${character}`]));
    expect(canonicalJson(value)).toBe(canonicalize(value));
  }
});

it('hashes an event of any length and script, and a short one after it', () => {
  for (const word of ['李'.repeat(5_000), '李'.repeat(20_000), 'a']) {
    const event = { ...FIRST_EVENT, data: { word } };
    expect(eventHash(FIRST_EVENT.hash, event)).toBe(hashOf(FIRST_EVENT.hash, event));
  }
});

it('digests a text behind 16 bytes of salt, which are new each time', () => {
  const { digest, salt } = saltText('Zoë 李');
  expect(salt).toMatch(/^[0-9a-f]{32}$/);
  expect(digest).toBe(sha256(Buffer.from(salt, 'hex'), 'Zoë 李'));
  expect(saltText('Zoë 李').digest).not.toBe(digest);
});
