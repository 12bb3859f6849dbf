import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RowOf } from '../../database/table.js';
import { sortKey } from '../../domain/scores/figures.js';
import { type Entry, entryId, type Figure } from '../../domain/scores/records.js';
import { ProjectionRow } from '../../event-store/entities.js';

/** A player's figure on one board in one period. A board's order is `sort_value, sort_subscore, reached`, over the rows that are `shown`. */
@Entity('score_entries')
export class EntryRow extends ProjectionRow {
  /** Its `entryId`, which begins with the player's id. So a player's entries lie together. */
  @PrimaryColumn('text') id!: string;
  @Column('text') board!: string;
  @Column('text') period!: string;
  @Column('uuid', { name: 'player_id' }) playerId!: string;
  @Column('text', { name: 'board_order' }) order!: Entry['order'];
  /** It has a run that is not voided, and its player is neither removed nor banned. */
  @Column('boolean') shown!: boolean;
  /** The `sortKey` of the value, which gives the value back too. */
  @Column('bigint', { name: 'sort_value' }) sortValue!: number;
  @Column('bigint', { name: 'sort_subscore' }) sortSubscore!: number;
  @Column('bigint') reached!: number;
  /** 0 once all its runs have been voided. */
  @Column('bigint') count!: number;
  @Column('uuid', { name: 'score_id', nullable: true }) scoreId?: string | null;
  @Column('timestamptz', { nullable: true }) at?: string | null;
  @Column('bytea', { name: 'metadata_digest', nullable: true }) metadataDigest?: string | null;
}

export function figureOfRow(row: RowOf<EntryRow>): Figure | undefined {
  const { order, count, reached, scoreId, at } = row;
  if (!scoreId || !at) return undefined;
  const [value, subscore] = [sortKey(order, row.sortValue), sortKey(order, row.sortSubscore)];
  return { value, subscore, count, reached, scoreId, at, metadataDigest: row.metadataDigest ?? undefined };
}

export function entryOfRow(row: RowOf<EntryRow>): Entry {
  const { board, period, playerId, order } = row;
  return { board, period, playerId, order, figure: figureOfRow(row) };
}

export function rowOfEntry(
  entry: Entry,
  isPlayerShown: boolean,
  position: number,
  since?: number,
): RowOf<EntryRow> {
  const { board, period, playerId, order, figure } = entry;
  return {
    id: entryId(board, period, playerId),
    board,
    period,
    playerId,
    order,
    shown: isPlayerShown && figure !== undefined,
    sortValue: sortKey(order, figure?.value ?? 0),
    sortSubscore: sortKey(order, figure?.subscore ?? 0),
    reached: figure?.reached ?? 0,
    count: figure?.count ?? 0,
    scoreId: figure?.scoreId,
    at: figure?.at,
    metadataDigest: figure?.metadataDigest,
    position,
    since,
  };
}
