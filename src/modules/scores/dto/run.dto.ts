import type { JsonObject } from '../../../domain/fields.js';
import { ID, INSTANT, JSON_OBJECT, Maybe, nullable, Shown } from '../../../http/answer-fields.js';

const PERIOD = 'Only on a board that has periods.';

/** Where a run left its player on one board. */
export class RunOutcome {
  @Shown('level-1') board!: string;
  @Maybe('2027-W01', PERIOD) period?: string;
  @Shown(61.532, "The player's figure now.") value!: number;
  @Shown(3) rank!: number;
  @Shown(nullable(7), '`null` if they were not on the board.') previousRank!: number | null;
  @Shown(true, 'Whether their figure is their first, or better than it was.') improved!: boolean;
}

export class RecordedRun {
  @Shown(ID) id!: string;
  @Shown(ID) playerId!: string;
  @Shown([RunOutcome]) boards!: RunOutcome[];
}

export class RunScore {
  @Shown('level-1') board!: string;
  @Maybe('2027-W01', PERIOD) period?: string;
  @Shown(61.532) value!: number;
  @Maybe(3, 'Unless it is 0.') subscore?: number;
}

export class Run {
  @Shown(ID) id!: string;
  @Shown(ID) playerId!: string;
  @Shown(12) position!: number;
  @Shown(INSTANT) at!: string;
  @Shown([RunScore], 'In the order of their labels.') scores!: RunScore[];
  @Maybe(JSON_OBJECT, 'It goes when its player is erased.') metadata?: JsonObject;
  @Shown(false) voided!: boolean;
}
