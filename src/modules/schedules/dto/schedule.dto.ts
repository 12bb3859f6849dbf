import { type Repeat, REPEATS } from '../../../domain/state.js';
import { choice, INSTANT, Shown } from '../../../http/answer-fields.js';

export class Schedule {
  @Shown('week') label!: string;
  @Shown(INSTANT) firstAt!: string;
  @Shown(choice(REPEATS)) repeat!: Repeat;
  @Shown(INSTANT, 'The time of its next snapshot.') nextAt!: string;
}

export class Schedules {
  @Shown([Schedule]) items!: Schedule[];
}
