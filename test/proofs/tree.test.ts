import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { NODE } from '../../src/proofs/node/node-primitives.js';
import { Signer } from '../../src/proofs/node/signer.js';
import { VerifierKey } from '../../src/proofs/checkpoint.js';
import { evidenceOfFork } from '../../src/proofs/forks.js';
import { GrowingTree } from '../../src/proofs/growing-tree.js';
import { NOBLE } from '../../src/proofs/noble.js';
import { parseProofFile } from '../../src/proofs/proof-files.js';
import {
  consistencySpans,
  hashOfSpan,
  inclusionSpans,
  isConsistent,
  isIncluded,
} from '../../src/proofs/tree.js';
import { sha256 } from '../support/outside-checker.js';

const MOST = 200;
const ORIGIN = 'playledger/main/0123456789abcdef';

/** A log with every node kept. It parts from the usual one after `shared` events. */
function logOf(size: number, shared = size) {
  const [tree, nodes] = [new GrowingTree(NODE), new Map<string, string>()];
  const hashes = Array.from({ length: size }, (_, n) => sha256(`${n < shared ? '' : 'other '}${n}`));
  for (const hash of hashes) tree.add(hash, (level, index, node) => nodes.set(`${level} ${index}`, node));
  const nodeAt = (level, index) => nodes.get(`${level} ${index}`)!;
  const hashOf = (span) => hashOfSpan(NODE, span, nodeAt);
  return {
    nodeAt,
    hashes,
    head: (size: number) => ({ size, root: hashOf([0, size]) }),
    receipt: (position: number) => ({ position, hash: hashes[position - 1]! }),
    path: (position: number, size: number) => inclusionSpans(position - 1, size).map(hashOf),
    proof: (from: number, to: number) => consistencySpans(from, to).map(hashOf),
  };
}

function flipped(hash: string, bit: number, encoding: BufferEncoding = 'base64') {
  const bytes = Buffer.from(hash, encoding);
  bytes[(bit >> 3) % bytes.length]! ^= 1 << (bit & 7);
  return bytes.toString(encoding);
}

const log = logOf(MOST);
const sizes = fc
  .integer({ min: 1, max: MOST })
  .chain((to) => fc.tuple(fc.integer({ min: 1, max: to }), fc.constant(to)));

describe('the tree', () => {
  it('proves every pair of sizes', () => {
    const failed = [];
    const heads = Array.from({ length: MOST }, (_, n) => log.head(n + 1));
    for (const newer of heads) {
      for (const older of heads.slice(0, newer.size)) {
        const holds =
          isConsistent(NODE, older, newer, log.proof(older.size, newer.size)) &&
          isIncluded(NODE, log.receipt(older.size), log.path(older.size, newer.size), newer);
        if (!holds) failed.push([older.size, newer.size]);
      }
    }
    expect(failed).toEqual([]);
  });

  it('lets no changed bit pass, with either set of primitives', () => {
    const property = fc.property(
      sizes,
      fc.nat(255),
      fc.constantFrom(NODE, NOBLE),
      ([from, to], bit, primitives) => {
        const [older, newer, receipt] = [log.head(from), log.head(to), log.receipt(from)];
        const spoilt = (hashes: string[]) => [
          ...hashes.map((hash, at) => hashes.with(at, flipped(hash, bit))),
          [...hashes, older.root],
        ];
        const [path, proof] = [log.path(from, to), log.proof(from, to)];
        const other = (head) => ({ ...head, root: flipped(head.root, bit) });
        expect([
          isIncluded(primitives, receipt, path, newer),
          isConsistent(primitives, older, newer, proof),
        ]).toEqual([true, true]);
        expect([
          ...spoilt(path).map((hashes) => isIncluded(primitives, receipt, hashes, newer)),
          ...spoilt(proof).map((hashes) => isConsistent(primitives, older, newer, hashes)),
          isIncluded(primitives, { ...receipt, hash: flipped(receipt.hash, bit, 'hex') }, path, newer),
          isIncluded(primitives, receipt, path, other(newer)),
          isConsistent(primitives, other(older), newer, proof),
          isConsistent(primitives, older, other(newer), proof),
        ]).not.toContain(true);
      },
    );
    fc.assert(property, { seed: 15 });
  });

  it('goes on from its edge alone, and proves the leaves from there on', () => {
    const property = fc.property(sizes, ([from, to]) => {
      const tree = new GrowingTree(NODE, from, log.nodeAt);
      for (const hash of log.hashes.slice(from, to)) tree.add(hash);
      expect([tree.root, tree.pathOf(from)]).toEqual([log.head(to).root, log.path(from, to)]);
      tree.trim();
      expect(tree.pathOf(to)).toEqual(log.path(to, to));
    });
    fc.assert(property, { seed: 15 });
  });
});

describe('evidence of a fork', () => {
  const [signer, stranger] = [new Signer(sha256('ours')), new Signer(sha256('theirs'))];
  const key = signer.verifierKey(ORIGIN);
  const signed = ({ size, root }, by = signer, origin = ORIGIN) => by.checkpoint(origin, size, root);
  const other = logOf(MOST, 0);

  it('is made from two histories that the key signed', () => {
    const property = fc.property(sizes, ([from, to]) => {
      const given = {
        smaller: signed(other.head(from)),
        larger: signed(log.head(to)),
        root: log.head(from).root,
        hashes: log.proof(from, to),
      };
      expect(evidenceOfFork(key, given)).toMatchObject(given);
    });
    fc.assert(property, { seed: 15, numRuns: 30 });
  });

  it('cannot be made without the secret key', () => {
    const small = fc.integer({ min: 1, max: 9 });
    const note = fc.tuple(small, fc.nat(9)).map(([size, sort]) => {
      const [honest, foreign] = [signed(log.head(size)), signed(other.head(size), stranger)];
      const forgeries = [
        foreign,
        signed(other.head(size), signer, 'playledger/other/0123456789abcdef'),
        honest.replace(log.head(size).root, other.head(size).root),
        honest.replace(`\n${size}\n`, `\n${size + 1}\n`),
        foreign + honest.split('\n\n')[1],
      ];
      return forgeries[sort] ?? honest;
    });
    const sizeOf = (text: string) => Number(text.split('\n')[1]);
    // The last digit of a hash has two bits to spare.
    const respelt = (hash: string) => `${hash.slice(0, 42)}${String.fromCharCode(hash.charCodeAt(42) + 1)}=`;
    const property = fc.property(
      note,
      note,
      fc.constantFrom(log, other),
      fc.nat(3),
      (smaller, larger, source, change) => {
        const [from, to] = [sizeOf(smaller), sizeOf(larger)];
        const { root } = source.head(from);
        const hashes = source.proof(Math.min(from, to), to);
        const roots = [root, respelt(root), flipped(root, 0), hashes[0] ?? root];
        expect(evidenceOfFork(key, { smaller, larger, root: roots[change]!, hashes })).toBeUndefined();
      },
    );
    fc.assert(property, { seed: 15, numRuns: 1_500 });
  });

  it('has a checkpoint that others may sign too, and that no changed character survives', () => {
    const note = signed(log.head(7));
    expect(key.open(`${note}— witness.example AAAAAAAA\n`)).toMatchObject({ size: 7 });
    for (const each of [key, VerifierKey.parse(NOBLE, key.text)!]) {
      expect(each.open(note)).toMatchObject({ size: 7 });
      const changed = Array.from(
        note,
        (character, at) => note.slice(0, at) + (character === 'A' ? 'B' : 'A') + note.slice(at + 1),
      );
      expect(changed.filter((text) => !('code' in each.open(text)))).toEqual([]);
    }
  });

  it('is refused when nested too deeply, without a crash', () => {
    expect(parseProofFile(`{"receipt":${'['.repeat(200_000)}${']'.repeat(200_000)}}`)).toBeUndefined();
  });
});
