import { DAY_MS } from '../limits.js';
import type { League, Repeat, Snapshot } from '../state.js';

export interface Schedule {
  label: string;
  /** Each time is counted from the first, so that none drifts. */
  firstAt: string;
  repeat: Repeat;
  nextAt: string;
  /** How many snapshots it has taken. */
  taken: number;
  /** The board at `nextAt`, if that had passed when the last scheduled snapshot was taken. */
  missed?: Omit<Snapshot, 'label'>;
}

declare module '../state.js' {
  interface League {
    /** The next to come is the first. */
    schedules?: Schedule[];
  }
}

/** Whether a schedule has yet to take a snapshot with this label, in whichever zone. Earlier dates are free. */
export function isScheduled({ schedules = [] }: League, label: string): boolean {
  const [, stem, date = ''] = /^(.*)-(\d{4}-\d\d-\d\d)$/.exec(label) ?? [];
  return schedules.some(
    (schedule) => schedule.label === stem && Date.parse(date) > Date.parse(schedule.nextAt) - 1.5 * DAY_MS,
  );
}
