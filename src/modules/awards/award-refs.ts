import { Column, Entity, PrimaryColumn } from 'typeorm';
import { AWARD_RECORD } from '../../domain/awards/awards.js';
import { LeagueRow } from '../../event-store/entities.js';
import type { SideTable } from '../../event-store/side-table.js';

/** An award that has been paid.  */
@Entity('award_refs')
export class AwardRefRow extends LeagueRow {
  /** The SHA-256 of the caller's own name for it. */
  @PrimaryColumn('bytea') ref!: string;
  /** That of its player and its amount. The note is left out, since this outlasts an erasure. */
  @Column('bytea') terms!: string;
  @Column('bigint') position!: number;
}

export const AWARD_REFS: SideTable<AwardRefRow> = { entity: AwardRefRow, backup: { as: AWARD_RECORD } };
