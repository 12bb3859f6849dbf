import type { Database } from '../database/database.js';
import { type Sql, unnested } from '../database/sql.js';
import type { RowOf } from '../database/table.js';
import { GrowingTree } from '../proofs/growing-tree.js';
import { NODE } from '../proofs/node/node-primitives.js';
import type { Hash } from '../proofs/primitives.js';
import { hashOfSpan, type NodeAt, type NodeId, type Span } from '../proofs/tree.js';
import { TreeNodeRow } from './entities.js';
import { GapInLog } from './log.js';
import { GuardedWrite } from './write/guarded-write.js';

/** Lower nodes are worked out from the events' hashes, 32 to a node of this level. */
const LOWEST_STORED_LEVEL = 5;
/** A missing node up to this level is made from one statement's events. */
const HIGHEST_LEVEL_AT_ONCE = 12;

const BLOCKS = `
  SELECT (SELECT string_agg(hash, '' ORDER BY position) FROM events
          WHERE league_id = $1 AND position > first AND position <= last) AS hashes
  FROM ${unnested('$2::bigint[]', '$3::bigint[]')} WITH ORDINALITY AS wanted (first, last, place) ORDER BY place`;

const keyOf = (level: number, index: number): string => `${level} ${index}`;

/** Adds a node to the rows to be stored, if it is high enough to be. */
export function keepNode(rows: RowOf<TreeNodeRow>[], level: number, index: number, hash: Hash): void {
  if (level >= LOWEST_STORED_LEVEL)
    rows.push({ level, index, hash: Buffer.from(hash, 'base64').toString('hex') });
}

/**
 * Reads nodes of a league's tree, within its first `size` events. The stored nodes are only a cache of the log: one that
 * is missing, as in a league of an earlier release, is worked out and stored.
 */
export class StoredTree {
  private readonly nodes = new Map<string, Hash>();

  constructor(
    private readonly database: Database,
    private readonly sql: Sql,
    private readonly leagueId: number,
    private readonly size: number,
  ) {}

  async load(wanted: readonly NodeId[]): Promise<this> {
    const stored = new Map<string, { level: number; index: number }>();
    const blocks = new Set<number>();
    for (const [level, index] of wanted) {
      if (level >= LOWEST_STORED_LEVEL) stored.set(keyOf(level, index), { level, index });
      else blocks.add(Math.floor(index / 2 ** (LOWEST_STORED_LEVEL - level)));
    }
    await this.workOut(LOWEST_STORED_LEVEL, [...blocks]);
    await this.find([...stored.values()].filter(({ level, index }) => !this.nodes.has(keyOf(level, index))));
    return this;
  }

  readonly nodeAt: NodeAt = (level, index) => {
    const hash = this.nodes.get(keyOf(level, index));
    if (hash === undefined) throw new GapInLog();
    return hash;
  };

  hashOf(span: Span): Hash {
    return hashOfSpan(NODE, span, this.nodeAt);
  }

  private async find(wanted: { level: number; index: number }[]): Promise<void> {
    const rows = await this.database.table(TreeNodeRow).find(this.sql, { leagueId: this.leagueId }, wanted);
    for (const { level, index, hash } of rows)
      this.nodes.set(keyOf(level, index), Buffer.from(hash, 'hex').toString('base64'));
    for (const { level, index } of wanted)
      if (!this.nodes.has(keyOf(level, index))) await this.make(level, index);
  }

  private async make(level: number, index: number): Promise<void> {
    const rows: RowOf<TreeNodeRow>[] = [];
    if (level <= HIGHEST_LEVEL_AT_ONCE) await this.workOut(level, [index], rows);
    else {
      await this.find([0, 1].map((side) => ({ level: level - 1, index: 2 * index + side })));
      const hash = NODE.parent(this.nodeAt(level - 1, 2 * index), this.nodeAt(level - 1, 2 * index + 1));
      this.nodes.set(keyOf(level, index), hash);
      keepNode(rows, level, index, hash);
    }
    await new GuardedWrite(this.database, { leagueId: this.leagueId, generation: 0 })
      .insert(TreeNodeRow, rows, 'keep')
      .runUnlessBusy(this.sql, 'tree_nodes');
  }

  /** The nodes below those of one level. With `rows`, they go there, and only the top one is held. */
  private async workOut(top: number, indexes: number[], rows?: RowOf<TreeNodeRow>[]): Promise<void> {
    if (indexes.length === 0) return;
    const starts = indexes.map((index) => index * 2 ** top);
    const ends = starts.map((start) => Math.min(start + 2 ** top, this.size));
    const blocks = await this.sql.query<{ hashes: string | null }>(BLOCKS, [this.leagueId, starts, ends], {
      prepared: true,
    });
    for (const [place, { hashes }] of blocks.entries()) {
      const onNode = (level: number, within: number, hash: Hash): void => {
        const index = (starts[place] ?? 0) / 2 ** level + within;
        if (rows) keepNode(rows, level, index, hash);
        if (!rows || level === top) this.nodes.set(keyOf(level, index), hash);
      };
      const block = new GrowingTree(NODE);
      for (const hash of hashes?.match(/.{64}/g) ?? []) block.add(hash, onNode);
    }
  }
}
