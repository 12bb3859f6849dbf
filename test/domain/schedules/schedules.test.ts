import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { leagueOf, REPEATS } from '../../../src/domain/state.js';
import { dateIn, nextRepeat } from '../../../src/formats/zones.js';
import { givenLeague, refusalOf } from '../../support/given.js';

const BOARD = { position: 0, players: 4, openGames: 0, sha256: '' };
const WEEK = {
  type: 'CreateSchedule',
  label: 'week',
  firstAt: '2027-01-08T16:00:00.000Z',
  repeat: 'weekly',
} as const;

function scheduled(changes = {}) {
  const league = givenLeague();
  league.when({ ...WEEK, ...changes });
  return league;
}

/** Gives the snapshot's label. */
function takeNext(league, zone = 'UTC') {
  const { firstAt, repeat, taken, nextAt: lastAt } = leagueOf(league.state).schedules![0]!;
  const nextAt = nextRepeat({ firstAt, repeat, count: taken + 1, lastAt }, zone);
  const run = { board: BOARD, date: dateIn(zone, lastAt), nextAt };
  return league.when({ type: 'TakeScheduledSnapshot', run }, 'system')[0].data.label;
}

it.each([
  [{}, 'schedule-exists'],
  [{ label: 'a'.repeat(53) }, 'accepted'],
  [{ label: 'a'.repeat(54) }, 'invalid-request'],
  [{ label: 'past', firstAt: '1970-01-01T00:00:00.000Z' }, 'invalid-request'],
  [{ type: 'EndSchedule' }, 'accepted'],
  [{ type: 'EndSchedule', label: 'day' }, 'schedule-not-found'],
])('beside a weekly schedule, %j is %s', (changes, outcome) => {
  expect(refusalOf(() => scheduled().when({ ...WEEK, ...changes } as never))).toBe(outcome);
});

it('gives a league twenty schedules', () => {
  const league = scheduled();
  for (let nth = 2; nth <= 20; nth++) league.when({ ...WEEK, label: `week${nth}` });
  expect(refusalOf(() => league.when({ ...WEEK, label: 'more' }))).toBe('limit-exceeded');
});

it.each([
  ['week-2027-01-08', 'snapshot-exists'],
  ['week-2030-06-07', 'snapshot-exists'],
  ['week-2027-01-01', 'accepted'],
  ['week-1', 'accepted'],
])('a snapshot or a season with the label %s is %s', (label, outcome) => {
  const season = { type: 'ScheduleSeason', label, endsAt: WEEK.firstAt, then: 'continue' } as const;
  const snapshot = { type: 'TakeSnapshot', snapshot: { ...BOARD, label } } as const;
  for (const command of [season, snapshot]) expect(refusalOf(() => scheduled().when(command))).toBe(outcome);
});

it('leaves a season its labels, and takes nothing early', () => {
  const [league, label] = [givenLeague(), 'a'.repeat(50)];
  league.when({
    type: 'ScheduleSeason',
    label: `${label}-2027-01`,
    endsAt: '2099-01-01T00:00:00.000Z',
    then: 'continue',
    repeat: 'daily',
  });
  league.when({ ...WEEK, label });
  league.wait(Date.parse(WEEK.firstAt) / 1000);
  expect(() => takeNext(league)).toThrow("No schedule's time has passed.");
  league.wait(1);
  expect(takeNext(league)).toBe(`${label}-2027-01-08-v2`);
});

it('goes on with new labels through any changes of zone, and past a day that a zone skipped', () => {
  const zone = fc.constantFrom(
    'UTC',
    'Pacific/Apia',
    'Antarctica/Troll',
    'America/Nuuk',
    'Australia/Sydney',
    'America/Adak',
  );
  const first = fc
    .integer({ min: -240, max: 2400 })
    .map((hour) => new Date(Date.UTC(2011, 11, 28, hour)).toISOString());
  const zones = fc.array(zone, { minLength: 12, maxLength: 12 });
  fc.assert(
    fc.property(first, fc.constantFrom(...REPEATS), zones, (firstAt, repeat, names) => {
      const league = scheduled({ firstAt, repeat, label: 'a'.repeat(53) });
      league.wait(Date.parse('2031-01-01') / 1000);
      const labels = names.map((name) => takeNext(league, name));
      expect(new Set(labels.filter(({ length }) => length <= 64)).size).toBe(12);
    }),
    {
      seed: 27,
      numRuns: 100,
      examples: [['2011-12-28T22:00:00.000Z', 'daily', Array(12).fill('Pacific/Apia')]],
    },
  );
});
