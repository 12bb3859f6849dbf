import { Column, Entity, PrimaryColumn } from 'typeorm';
import { SCORE_REF_RECORD } from '../../domain/scores/runs.js';
import { LeagueRow } from '../../event-store/entities.js';
import type { SideTable } from '../../event-store/side-table.js';
import type { RunOutcome } from './dto/run.dto.js';

/** A run that came with a `ref`, and how it was answered. */
@Entity('score_refs')
export class ScoreRefRow extends LeagueRow {
  /** The SHA-256 of the caller's own name for it. */
  @PrimaryColumn('bytea') ref!: string;
  /** That of its player and its values. The metadata is left out, since this outlasts an erasure. */
  @Column('bytea') terms!: string;
  @Column('uuid', { name: 'score_id' }) scoreId!: string;
  @Column('json') boards!: RunOutcome[];
  @Column('bigint') position!: number;
}

export const SCORE_REFS: SideTable<ScoreRefRow> = { entity: ScoreRefRow, backup: { as: SCORE_REF_RECORD } };
