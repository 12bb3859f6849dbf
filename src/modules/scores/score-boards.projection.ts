import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ScoreBoard } from '../../domain/scores/records.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { latest, type Projection } from '../../event-store/projection.js';

@Entity('score_boards')
export class ScoreBoardRow extends ProjectionRow {
  @PrimaryColumn('text') board!: string;
  @Column('json') state!: ScoreBoard;
  /** The end of its open period, in a column that the scheduler's index covers. */
  @Column('timestamptz', { nullable: true }) due?: string;
}

export const SCORE_BOARD_ROWS: Projection<ScoreBoardRow> = {
  entity: ScoreBoardRow,
  version: 1,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('scoreBoards', changes).map(({ record, ...positions }) => ({
      board: record.board,
      state: record,
      due: record.open?.endsAt,
      ...positions,
    })),
  sources: { scoreBoards: { idField: 'board', recordsOf: (rows) => rows.map(({ state }) => state) } },
};
