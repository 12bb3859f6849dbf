// The Merkle tree of RFC 6962. Leaf i is the hash of the event at position i + 1. A tree of n leaves splits at the
// largest power of two below n, so its left part is complete, and stays the same however the log grows.
// A node is such a complete part: 2^level leaves, from index × 2^level on. A proof is the hashes of some spans of
// leaves, and each of those spans is a few nodes side by side.
import type { Receipt } from '../domain/event.js';
import { type Hash, HASH_PATTERN, type Primitives } from './primitives.js';

/** The leaves from `start`, up to but not including `end`. */
export type Span = readonly [start: number, end: number];

export type NodeId = readonly [level: number, index: number];

export type NodeAt = (level: number, index: number) => Hash;

/** The exponent of the largest power of two in a count. Counts pass 2^32, where bit operators stop. */
function levelOf(count: number): number {
  return count < 2 ** 32 ? 31 - Math.clz32(count) : 32 + levelOf(Math.floor(count / 2 ** 32));
}

/** Halves the tree on the way down to a leaf, until `isThere`. The halves passed by come deepest first. */
function descend(
  leaf: number,
  size: number,
  isThere: (span: Span) => boolean,
): { reached: Span; beside: Span[] } {
  const beside: Span[] = [];
  let span: Span = [0, size];
  while (!isThere(span)) {
    const [start, end]: Span = span;
    const middle = start + 2 ** levelOf(end - start - 1);
    beside.push(leaf < middle ? [middle, end] : [start, middle]);
    span = leaf < middle ? [start, middle] : [middle, end];
  }
  return { reached: span, beside: beside.reverse() };
}

export function inclusionSpans(leaf: number, size: number): Span[] {
  return descend(leaf, size, ([start, end]) => end - start === 1).beside;
}

/** The spans of a consistency proof. They leave out the older root, which the checker has already. */
export function consistencySpans(from: number, to: number): Span[] {
  const { reached, beside } = descend(from - 1, to, ([, end]) => end === from);
  return reached[0] === 0 ? beside : [reached, ...beside];
}

export function nodesOf([first, end]: Span): NodeId[] {
  const nodes: NodeId[] = [];
  for (let start = first; start < end;) {
    const level = levelOf(end - start);
    nodes.push([level, start / 2 ** level]);
    start += 2 ** level;
  }
  return nodes;
}

export function hashOfSpan(primitives: Primitives, span: Span, nodeAt: NodeAt): Hash {
  return nodesOf(span)
    .map(([level, index]) => nodeAt(level, index))
    .reduceRight((right, left) => primitives.parent(left, right));
}

/** A tree as a checkpoint gives it. */
export interface TreeHead {
  size: number;
  root: Hash;
}

function fitsSpans(hashes: readonly Hash[], spans: readonly Span[]): boolean {
  return hashes.length === spans.length && hashes.every((hash) => HASH_PATTERN.test(hash));
}

export function isIncluded(
  primitives: Primitives,
  { position, hash }: Receipt,
  path: readonly Hash[],
  tree: TreeHead,
): boolean {
  if (position < 1 || position > tree.size) return false;
  const spans = inclusionSpans(position - 1, tree.size);
  if (!fitsSpans(path, spans)) return false;
  const climb = (below: Hash, beside: Hash, step: number): Hash =>
    (spans[step]?.[0] ?? 0) < position ? primitives.parent(beside, below) : primitives.parent(below, beside);
  return path.reduce(climb, primitives.leaf(hash)) === tree.root;
}

/** Whether the older tree is the beginning of the newer. */
export function isConsistent(
  primitives: Primitives,
  older: TreeHead,
  newer: TreeHead,
  hashes: readonly Hash[],
): boolean {
  if (older.size < 1 || older.size > newer.size || !HASH_PATTERN.test(older.root)) return false;
  const spans = consistencySpans(older.size, newer.size);
  if (!fitsSpans(hashes, spans)) return false;
  let [olderRoot, newerRoot] = [older.root, older.root];
  for (const [step, [start, end]] of spans.entries()) {
    const hash = hashes[step] ?? '';
    if (end === older.size) olderRoot = newerRoot = hash;
    else if (start >= older.size) newerRoot = primitives.parent(newerRoot, hash);
    else [olderRoot, newerRoot] = [primitives.parent(hash, olderRoot), primitives.parent(hash, newerRoot)];
  }
  return olderRoot === older.root && newerRoot === newer.root;
}
