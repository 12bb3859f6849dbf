import { Column, Entity, PrimaryColumn } from 'typeorm';
import { LeagueRow } from '../ledger/entities.js';

/** An award that has been paid. It lies beside the log, and is written only under the head's lock. */
@Entity('award_refs')
export class AwardRefRow extends LeagueRow {
  /** The SHA-256 of the caller's own name for it. */
  @PrimaryColumn('bytea') ref!: string;
  /** That of its player and its amount. The note is left out, since this outlasts an erasure. */
  @Column('bytea') terms!: string;
  @Column('bigint') position!: number;
}
