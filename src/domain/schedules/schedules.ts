// A schedule takes a snapshot each day, week or month. That precedes every later command, so it must never be refused.
import { check, defineCommand, recognisedBy } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, instant, matching, oneOf } from '../fields.js';
import { DAY_MS, SLUG_PATTERN } from '../limits.js';
import { invalidField, Refusal } from '../refusal.js';
import { isOneRepeatAfter } from '../seasons/repeats.js';
import { isOfSeason, SnapshotTaken } from '../snapshots/snapshots.js';
import { changeLeague, leagueOf, type LeagueState, REPEATS, type Snapshot } from '../state.js';
import type { Schedule } from './records.js';

const MOST_SCHEDULES = 20;
/** Room is left for a date. */
const LONGEST_LABEL = 53;

const label = matching(SLUG_PATTERN);

function schedulesOf(state: LeagueState): Schedule[] {
  return leagueOf(state).schedules ?? [];
}

function setSchedules(state: LeagueState, schedules: Schedule[]): void {
  const inOrder = [...schedules].sort((a, b) => Date.parse(a.nextAt) - Date.parse(b.nextAt));
  changeLeague(state, { schedules: inOrder.length > 0 ? inOrder : undefined });
}

const ScheduleCreated = defineEvent({
  type: 'ScheduleCreated',
  shape: exactly({ label, firstAt: instant, repeat: oneOf(REPEATS) }),
  evolve: (state, plan) =>
    setSchedules(state, [...schedulesOf(state), { ...plan, nextAt: plan.firstAt, taken: 0 }]),
  sentence: ({ label, firstAt, repeat }) =>
    `The schedule "${label}" was set to take a snapshot at ${firstAt}, and ${repeat} after that.`,
});

const ScheduleEnded = defineEvent({
  type: 'ScheduleEnded',
  shape: exactly({ label }),
  evolve: (state, ended) =>
    setSchedules(
      state,
      schedulesOf(state).filter((schedule) => schedule.label !== ended.label),
    ),
  sentence: (data) => `The schedule "${data.label}" was ended.`,
});

export const ScheduleAdvanced = defineEvent({
  type: 'ScheduleAdvanced',
  shape: exactly({ label, snapshot: label, scheduledFor: instant, nextAt: instant }),
  refers: ({ snapshot }) => ({ snapshots: [snapshot] }),
  evolve(state, { label, snapshot, scheduledFor, nextAt }, { atMs }) {
    const taken = state.snapshots.get(snapshot);
    check(taken !== undefined, 'The schedule has taken no such snapshot.');
    state.snapshots.set(snapshot, { ...taken, scheduledFor });
    const { position, players, openGames, sha256 } = taken;
    const schedules = schedulesOf(state)
      .map(({ missed, ...each }) =>
        each.label === label ? { ...each, nextAt, taken: each.taken + 1 } : each,
      )
      // Nothing is dated between the two times, so the board was the same at both.
      .map((each) =>
        Date.parse(each.nextAt) < atMs ? { ...each, missed: { position, players, openGames, sha256 } } : each,
      );
    setSchedules(state, schedules);
  },
  sentence: ({ label, scheduledFor, nextAt }) =>
    `The schedule "${label}" kept the board of ${scheduledFor}, and comes next at ${nextAt}.`,
});

export type SchedulePlan = Pick<Schedule, 'label' | 'firstAt' | 'repeat'>;

const createSchedule = defineCommand<{ type: 'CreateSchedule' } & SchedulePlan>({
  type: 'CreateSchedule',
  givenBy: 'organiser',
  *decide(state, { label, firstAt, repeat }, { nowMs }) {
    const schedules = schedulesOf(state);
    if (label.length > LONGEST_LABEL)
      throw invalidField('label', `label may have ${LONGEST_LABEL} characters, since a date follows it.`);
    if (!(Date.parse(firstAt) > nowMs)) throw invalidField('firstAt', 'firstAt must be in the future.');
    if (schedules.some((schedule) => schedule.label === label))
      throw new Refusal('schedule-exists', `There is a schedule ${label}. End it, or choose another label.`);
    if (schedules.length >= MOST_SCHEDULES)
      throw new Refusal(
        'limit-exceeded',
        `A league may have at most ${MOST_SCHEDULES} schedules. End one first.`,
      );
    yield ScheduleCreated.of({ label, firstAt, repeat });
  },
  ...recognisedBy(ScheduleCreated),
});

const endSchedule = defineCommand<{ type: 'EndSchedule'; label: string }>({
  type: 'EndSchedule',
  givenBy: 'organiser',
  *decide(state, { label }) {
    if (!schedulesOf(state).some((schedule) => schedule.label === label))
      throw new Refusal('schedule-not-found', 'This league has no schedule with this label.');
    yield ScheduleEnded.of({ label });
  },
  ...recognisedBy(ScheduleEnded),
});

/** The labels that a snapshot of that day may have, up to the first that is free. Each is loaded before it is looked up. */
function* labelsToTry(state: LeagueState, stem: string, date: string): Generator<string> {
  for (let nth = 1; ; nth++) {
    // With a letter, so that no repeating season can reserve them all.
    const suffix = nth === 1 ? '' : `-v${nth}`;
    const tried = `${stem.slice(0, LONGEST_LABEL - suffix.length)}-${date}${suffix}`;
    yield tried;
    if (!state.snapshots.get(tried) && !isOfSeason(leagueOf(state), tried)) return;
  }
}

/** Whether some zone has that date at that instant. */
function isDateOf(date: string, at: string): boolean {
  const sinceMs = Date.parse(at) - Date.parse(date);
  return sinceMs > -DAY_MS && sinceMs < 2 * DAY_MS;
}

/** It is of the schedule that comes first. Whoever gives it reads the board and the league's calendar. */
const takeScheduledSnapshot = defineCommand<{
  type: 'TakeScheduledSnapshot';
  run?: { board: Omit<Snapshot, 'label'>; date: string; nextAt: string };
}>({
  type: 'TakeScheduledSnapshot',
  givenBy: 'system',
  *thenNeeds(state, { run }) {
    const [schedule] = schedulesOf(state);
    if (!schedule || !run) return;
    for (const tried of labelsToTry(state, schedule.label, run.date)) yield { snapshots: [tried] };
  },
  due(state, nowMs) {
    const next = leagueOf(state).schedules?.[0];
    return next && Date.parse(next.nextAt) <= nowMs ? { type: 'TakeScheduledSnapshot' } : undefined;
  },
  *decide(state, { run }, { nowMs, replay }) {
    const [schedule] = schedulesOf(state);
    check(
      run !== undefined && schedule !== undefined && Date.parse(schedule.nextAt) < nowMs,
      "No schedule's time has passed.",
    );
    const { label, repeat, nextAt: scheduledFor, missed } = schedule;
    const { position, players, openGames, sha256 } = run.board;
    check(
      position === (missed?.position ?? (replay?.next?.position ?? position + 1) - 1),
      "This is not the board at the schedule's time.",
    );
    check(isDateOf(run.date, scheduledFor), "The snapshot's label has not the date of the schedule's time.");
    check(isOneRepeatAfter(scheduledFor, repeat, run.nextAt), 'The schedule does not repeat at that time.');
    const snapshot = [...labelsToTry(state, label, run.date)].at(-1) ?? '';
    yield SnapshotTaken.of({ label: snapshot, position, players, openGames, sha256 });
    yield ScheduleAdvanced.of({ label, snapshot, scheduledFor, nextAt: run.nextAt });
  },
  endsWith: [ScheduleAdvanced.type],
  recognise(events) {
    const [board, advanced] = [SnapshotTaken.dataOf(events[0]), ScheduleAdvanced.dataOf(events.at(-1))];
    if (!board || !advanced) return undefined;
    const [, date = ''] = /(\d{4}-\d\d-\d\d)(?:-v\d+)?$/.exec(board.label) ?? [];
    return { run: { board, date, nextAt: advanced.nextAt } };
  },
});

export const SCHEDULES = {
  events: [ScheduleCreated, ScheduleEnded, ScheduleAdvanced],
  commands: [createSchedule, endSchedule, takeScheduledSnapshot],
};
