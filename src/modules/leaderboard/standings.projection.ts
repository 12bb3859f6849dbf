import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RowOf } from '../../database/table.js';
import { tallyOf } from '../../domain/players/standing.js';
import { isOnBoard, type Player } from '../../domain/state.js';
import { changesTo } from '../../domain/tracked-state.js';
import { GenerationRow } from '../../event-store/entities.js';
import type { EventBatch, Projection } from '../../event-store/projection.js';

/** A player's row of the board from `position` on. The board at P is each player's latest row up to P. */
@Entity('standings')
export class StandingRow extends GenerationRow {
  @PrimaryColumn('uuid', { name: 'player_id' }) playerId!: string;
  @PrimaryColumn('bigint') position!: number;
  @Column('bigint', { nullable: true }) since?: number;
  /** Neither removed nor banned. */
  @Column('boolean') active!: boolean;
  @Column('bytea', { name: 'name_digest' }) nameDigest!: string;
  @Column('bytea', { name: 'group_digest', nullable: true }) groupDigest?: string;
  @Column('bigint') played!: number;
  @Column('bigint') won!: number;
  @Column('bigint') lost!: number;
  @Column('bigint') tied!: number;
  @Column('bigint') points!: number;
  /** Equal to `position` in a row that moved points: those rows are the player's statement. */
  @Column('bigint') reached!: number;
}

function showsOnBoard(before: Player | undefined, after: Player): boolean {
  if (before?.reached !== after.reached || before.played !== after.played) return true;
  if (before.groupDigest !== after.groupDigest) return true;
  return before.nameDigest !== after.nameDigest || isOnBoard(before) !== isOnBoard(after);
}

/** No board shows half a command, so within one a row gives way to the next, unless the statement needs it. */
function standingRows({ changes }: EventBatch): RowOf<StandingRow>[] {
  const rows: RowOf<StandingRow>[] = [];
  const replaceable = new Map<string, { command: number; index: number }>();
  for (const { id, before, after, position, command } of changesTo('players', changes)) {
    if (!after || !showsOnBoard(before, after)) continue;
    const earlier = replaceable.get(id);
    const index = earlier?.command === command ? earlier.index : rows.length;
    const { nameDigest, groupDigest, reached } = after;
    rows[index] = {
      playerId: id,
      position,
      since: position,
      active: isOnBoard(after),
      nameDigest,
      groupDigest,
      reached,
      ...tallyOf(after),
    };
    if (reached === position) replaceable.delete(id);
    else replaceable.set(id, { command, index });
  }
  return rows;
}

export const STANDINGS: Projection<StandingRow> = {
  entity: StandingRow,
  version: 1,
  onConflict: 'fail',
  rows: standingRows,
};
