import type { Sql } from '../../database/sql.js';
import type { RowOf } from '../../database/table.js';
import type { Receipt } from '../../domain/event.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { originOf } from '../../proofs/checkpoint.js';
import { edgeOf, GrowingTree } from '../../proofs/growing-tree.js';
import { NODE } from '../../proofs/node/node-primitives.js';
import type { Signer } from '../../proofs/node/signer.js';
import type { TreeNodeRow } from '../entities.js';
import type { Head } from '../heads.js';
import { keepNode, StoredTree } from '../stored-tree.js';
import type { LedgerServices } from './services.js';

/** A league's tree as its writer holds it: it grows with each batch, whose receipts share one signature. */
export class BatchSigning {
  private checkpoint?: { size: number; json: string };

  private constructor(
    private readonly signer: Signer,
    private readonly tree: GrowingTree,
    private origin?: string,
  ) {}

  static async at(
    head: Head,
    signer: Signer,
    sql: Sql,
    { database, checkpoints }: LedgerServices,
  ): Promise<BatchSigning> {
    const { leagueId, position: size } = head;
    const { nodeAt } = await new StoredTree(database, sql, leagueId, size).load(edgeOf(size));
    return new BatchSigning(
      signer,
      new GrowingTree(NODE, size, nodeAt),
      size > 0 ? await checkpoints.originOf(head, sql) : undefined,
    );
  }

  get verifierKey(): string {
    return this.signer.verifierKey(this.origin ?? '').text;
  }

  add({ league, hash }: LedgerEvent, rows: RowOf<TreeNodeRow>[]): void {
    this.origin ??= originOf(league, hash);
    this.tree.add(hash, (level, index, node) => keepNode(rows, level, index, node));
  }

  /** As JSON, against the tree as it stands. It must not leave the process until the batch has committed. */
  receiptJson({ position, hash }: Receipt): string {
    const { size } = this.tree;
    if (this.checkpoint?.size !== size)
      this.checkpoint = {
        size,
        json: JSON.stringify(this.signer.checkpoint(this.origin ?? '', size, this.tree.root)),
      };
    return `{"position":${position},"hash":"${hash}","checkpoint":${this.checkpoint.json},"path":${JSON.stringify(this.tree.pathOf(position))}}`;
  }

  /** From now on, only the head and what follows it can be given a receipt. */
  trim(): void {
    this.tree.trim();
  }
}
