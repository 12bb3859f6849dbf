import type { Hash, Primitives } from './primitives.js';
import { hashOfSpan, type NodeAt, type NodeId } from './tree.js';

/** The last two nodes of each level. They are enough to go on from a tree of this size, and to prove its last leaf. */
export function edgeOf(size: number): NodeId[] {
  const edge: NodeId[] = [];
  for (let level = 0, count = size; count > 0; level++, count = Math.floor(count / 2)) {
    if (count > 1) edge.push([level, count - 2]);
    edge.push([level, count - 1]);
  }
  return edge;
}

/** A tree's right edge, and what has been added to it since the last `trim`. */
export class GrowingTree {
  /** Each level's last nodes. */
  private readonly levels: Hash[][] = [];

  constructor(
    private readonly primitives: Primitives,
    public size = 0,
    nodeAt?: NodeAt,
  ) {
    if (nodeAt)
      for (const [level, index] of edgeOf(size)) (this.levels[level] ??= []).push(nodeAt(level, index));
  }

  get root(): Hash {
    return this.hashFrom(0);
  }

  /** `onNode` is given each node that this leaf completes. */
  add(eventHash: string, onNode?: (level: number, index: number, hash: Hash) => void): void {
    let hash = this.primitives.leaf(eventHash);
    for (let level = 0, index = this.size++; ; level++, index = (index - 1) / 2) {
      const nodes = (this.levels[level] ??= []);
      nodes.push(hash);
      onNode?.(level, index, hash);
      if (index % 2 === 0) return;
      hash = this.primitives.parent(nodes[nodes.length - 2] ?? '', hash);
    }
  }

  /** The hashes of `inclusionSpans`, found from the leaf up: every receipt needs one. */
  pathOf(position: number): Hash[] {
    const path: Hash[] = [];
    for (let level = 0, width = 1; width < this.size; level++, width *= 2) {
      const own = Math.floor((position - 1) / width);
      const beside = own % 2 === 0 ? own + 1 : own - 1;
      if ((beside + 1) * width <= this.size) path.push(this.nodeAt(level, beside));
      else if (beside * width < this.size) path.push(this.hashFrom(beside * width));
    }
    return path;
  }

  trim(): void {
    for (const nodes of this.levels) nodes.splice(0, nodes.length - 2);
  }

  private hashFrom(start: number): Hash {
    return hashOfSpan(this.primitives, [start, this.size], this.nodeAt);
  }

  private readonly nodeAt: NodeAt = (level, index) => {
    const hash = this.levels[level]?.at(index - Math.floor(this.size / 2 ** level));
    if (hash === undefined) throw new Error(`The tree no longer holds node ${index} of level ${level}.`);
    return hash;
  };
}
