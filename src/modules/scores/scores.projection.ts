import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RowOf } from '../../database/table.js';
import { ALL_TIME } from '../../domain/scores/records.js';
import { type Score, ScoreRecorded } from '../../domain/scores/runs.js';
import { ScoreVoided } from '../../domain/scores/voids.js';
import { ProjectionRow } from '../../event-store/entities.js';
import type { EventBatch, Projection } from '../../event-store/projection.js';

/** One value of a run, in units. */
@Entity('scores')
export class ScoreRow extends ProjectionRow {
  /** The position of the run. */
  @PrimaryColumn('bigint') run!: number;
  @PrimaryColumn('text') board!: string;
  @Column('text') period!: string;
  @Column('uuid', { name: 'score_id' }) scoreId!: string;
  @Column('uuid', { name: 'player_id' }) playerId!: string;
  @Column('bigint') value!: number;
  @Column('bigint') subscore!: number;
  @Column('timestamptz') at!: string;
  @Column('bytea', { name: 'metadata_digest', nullable: true }) metadataDigest?: string | null;
  /** The position of its void. */
  @Column('bigint', { nullable: true }) voided?: number | null;
}

type RunFields = Omit<RowOf<ScoreRow>, 'board' | 'period' | 'value' | 'subscore'>;

function scoreRows({ events }: EventBatch): RowOf<ScoreRow>[] {
  const rows = new Map<string, RowOf<ScoreRow>>();
  const add = (scores: readonly Score[], run: RunFields): void => {
    for (const { board, period = ALL_TIME, value, subscore = 0 } of scores) {
      const key = `${run.run} ${board}`;
      rows.set(key, { board, period, value, subscore, since: rows.get(key)?.since, ...run });
    }
  };
  for (const event of events) {
    const [recorded, voided, { position }] = [ScoreRecorded.dataOf(event), ScoreVoided.dataOf(event), event];
    if (recorded) {
      const { scores, scoreId, playerId, metadataDigest } = recorded;
      add(scores, {
        run: position,
        scoreId,
        playerId,
        at: event.at,
        metadataDigest,
        position,
        since: position,
      });
    } else if (voided) {
      const { scores, scoreId, playerId, run } = voided;
      add(scores, { ...run, run: run.position, scoreId, playerId, position, voided: position });
    }
  }
  return [...rows.values()];
}

export const SCORE_ROWS: Projection<ScoreRow> = {
  entity: ScoreRow,
  version: 1,
  onConflict: 'replace',
  rows: scoreRows,
};
