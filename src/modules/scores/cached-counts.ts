import { inUse } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import type { RowOf } from '../../database/table.js';
import { type Mark, sortKey } from '../../domain/scores/figures.js';
import type { Entry } from '../../domain/scores/records.js';
import type { RowCopy } from '../../event-store/projection.js';
import type { Applied } from '../../event-store/submission.js';
import { BITS, OFFSET, type ScoreCountRow, TOP, VALUES } from './counts.js';

const WIDTH = 2 ** BITS;
/** How many buckets of level 0 each bucket of a level covers. */
const SPANS = Array.from({ length: TOP + 1 }, (_, level) => WIDTH ** level);
const MOST_NODES = 30_000;

/** The buckets of one level that have one parent. */
interface Node {
  /** Players, by the bucket's place among them. There are none until they have been read. */
  counts?: number[];
  /** The node under each bucket. Under a value lies the top of its tree of subscores. */
  below: (Node | undefined)[];
}

/** One level of the way down to a key. */
interface Step extends Pick<ScoreCountRow, 'board' | 'period' | 'tie' | 'level' | 'bucket'> {
  node: Node;
}

const READ_NODES = `SELECT (
    SELECT json_object_agg(bucket - first, players) FROM score_counts counts
    WHERE ${inUse('score_counts')} AND counts.board = wanted.board AND counts.period = wanted.period
      AND counts.tie = wanted.tie AND counts.level = wanted.level AND bucket BETWEEN first AND first + ${WIDTH - 1}) AS counts
  FROM ROWS FROM (json_to_recordset($2::json) AS (board text, period text, tie bigint, level smallint, first bigint))
    WITH ORDINALITY AS wanted (board, period, tie, level, first, place) ORDER BY place`;

async function readNodes(sql: Sql, leagueId: number, steps: Step[]): Promise<undefined[]> {
  const distinct = [...new Map(steps.map((step) => [step.node, step])).values()];
  const wanted = distinct.map(({ node, bucket, ...tree }) => ({ ...tree, first: bucket - (bucket % WIDTH) }));
  const rows = await sql.query<{ counts: object | null }>(READ_NODES, [leagueId, JSON.stringify(wanted)], {
    prepared: true,
  });
  for (const [index, { node }] of distinct.entries()) node.counts = Object.assign([], rows[index]?.counts);
  return [];
}

function sumBelow({ counts = [] }: Node, end: number): number {
  let sum = 0;
  for (let place = Math.min(end, counts.length) - 1; place >= 0; place--) sum += counts[place] ?? 0;
  return sum;
}

/** The part of `score_counts` that a league's runs have needed. With it, most ranks take no statement. */
export class CachedCounts implements RowCopy<ScoreCountRow> {
  size = 0;
  private readonly tops = new Map<string, Node>();

  /** How many of the stored entries of that board and period rank above a mark. */
  async ahead(entry: Entry, { value, subscore }: Mark, stored: Applied['stored']): Promise<number> {
    const [valueKey, subscoreKey] = [
      sortKey(entry.order, value) + OFFSET,
      sortKey(entry.order, subscore) + OFFSET,
    ];
    const steps: Step[] = [];
    this.descend(steps, entry, VALUES, valueKey, 0);
    // A subscore of 0 comes first in its bucket on every level but the top.
    this.descend(steps, entry, valueKey, subscoreKey, subscore === 0 ? TOP : 0);
    const unread = steps.filter(({ node }) => !node.counts);
    if (unread.length > 0) await Promise.all(unread.map((step) => stored.one(readNodes, step)));

    let ahead = 0;
    for (const { node, bucket } of steps) ahead += sumBelow(node, bucket % WIDTH);
    const [values, subscores] = [steps[TOP]?.node, steps[TOP + 1]?.node];
    if (subscoreKey <= OFFSET || !subscores) return ahead;
    return ahead + (values?.counts?.[valueKey % WIDTH] ?? 0) - sumBelow(subscores, WIDTH);
  }

  add(rows: readonly RowOf<ScoreCountRow>[]): void {
    if (this.size > MOST_NODES) {
      this.tops.clear();
      this.size = 0;
    }
    for (const { board, period, tie, level, bucket, players } of rows) {
      let node = this.tops.get(`${board} ${period}`);
      if (tie !== VALUES) node = nodeAbove(node, tie, 0)?.below[tie % WIDTH];
      const counts = nodeAbove(node, bucket, level)?.counts;
      if (counts) counts[bucket % WIDTH] = (counts[bucket % WIDTH] ?? 0) + players;
    }
  }

  /** Goes on from the last step. A node under a bucket that is known to be empty needs no reading. */
  private descend(steps: Step[], { board, period }: Entry, tie: number, key: number, lowest: number): void {
    for (let level = TOP; level >= lowest; level--) {
      const above = steps.at(-1);
      const node = above ? this.nodeBelow(above) : this.topOf(`${board} ${period}`);
      steps.push({ board, period, tie, level, bucket: Math.floor(key / (SPANS[level] ?? 1)), node });
    }
  }

  private nodeBelow({ node, bucket }: Step): Node {
    const place = bucket % WIDTH;
    return (node.below[place] ??= this.newNode(node.counts && !node.counts[place] ? [] : undefined));
  }

  private topOf(key: string): Node {
    const node = this.tops.get(key) ?? this.newNode(undefined);
    this.tops.set(key, node);
    return node;
  }

  private newNode(counts: number[] | undefined): Node {
    this.size++;
    return { counts, below: [] };
  }
}

/** The node that holds a bucket, in the tree with this top. */
function nodeAbove(top: Node | undefined, bucket: number, level: number): Node | undefined {
  let node = top;
  for (let at = TOP; node && at > level; at--)
    node = node.below[Math.floor(bucket / (SPANS[at - level] ?? 1)) % WIDTH];
  return node;
}
