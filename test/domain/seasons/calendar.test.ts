import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { checkRepeatsIn, repeatedAt } from '../../../src/formats/zones.js';
import { leagueOf } from '../../../src/domain/state.js';
import { GivenHistory } from '../../support/given-history.js';
import { givenLeague, GivenLeague, refusalOf } from '../../support/given.js';

describe('a monthly series', () => {
  it.each([
    ['2027-02-28T16:00Z', 'UTC', ['2027-03-31T16:00', '2027-04-30T16:00', '2027-05-31T16:00']],
    ['2027-11-30T16:00Z', 'UTC', ['2027-12-31T16:00', '2028-01-31T16:00', '2028-02-29T16:00']],
    ['2028-02-28T16:00Z', 'UTC', ['2028-03-28T16:00', '2028-04-28T16:00', '2028-05-28T16:00']],
    ['2027-01-30T16:00Z', 'UTC', ['2027-02-28T16:00', '2027-03-30T16:00', '2027-04-30T16:00']],
    ['2027-03-01T00:00+01:00', 'Europe/Berlin', ['2027-03-31T22:00', '2027-04-30T22:00', '2027-05-31T22:00']],
    // Berlin has no 02:30 on 28 March.
    ['2027-02-28T02:30+01:00', 'Europe/Berlin', ['2027-03-31T00:30', '2027-04-30T00:30', '2027-05-31T00:30']],
  ])('from %s in %s goes on at %j', (first, zone, later) => {
    expect([1, 2, 3].map((count) => repeatedAt(first, 'monthly', count, zone).slice(0, 16))).toEqual(later);
  });

  it('goes on by the rules though it had left the last day, or its league changes zone', () => {
    const zone = fc.constantFrom(
      'UTC',
      'BST',
      'Europe/Berlin',
      'Australia/Sydney',
      'Pacific/Kiritimati',
      'America/Adak',
    );
    const aboutAMonthsEnd = fc
      .tuple(fc.integer({ min: 0, max: 23 }), fc.integer({ min: -96, max: 24 }))
      .map(([month, hour]) => new Date(Date.UTC(2027, month, 1, hour)).toISOString());
    const ends = fc.array(fc.tuple(zone, fc.boolean()), { minLength: 13, maxLength: 13 });
    fc.assert(
      fc.property(aboutAMonthsEnd, ends, (first, steps) => {
        const league = givenLeague();
        league.when({
          type: 'ScheduleSeason',
          label: 'm',
          endsAt: first,
          then: 'continue',
          repeat: 'monthly',
        });
        league.wait(Date.parse('2031-01-01') / 1000);
        const drifted = steps.filter(([, hasDrifted]) => hasDrifted).length;
        for (const [index, [name]] of steps.entries()) {
          const snapshot = { label: `m-${index + 1}`, position: 0, players: 4, openGames: 0, sha256: '' };
          league.when({ type: 'SnapshotSeason', snapshot }, 'system');
          const nextEndsAt =
            index < drifted
              ? DateTime.fromISO(first, { zone: name })
                  .plus({ months: index + 1 })
                  .toJSDate()
                  .toISOString()
              : repeatedAt(first, 'monthly', index + 1, name);
          league.when({ type: 'EndSeason', nextEndsAt }, 'system');
        }
        expect(leagueOf(league.state).season?.label).toBe('m-14');
      }),
      { seed: 22, numRuns: 100 },
    );
  });
});

it('keeps a weekly series to its weekday, though it begins on a month’s last day', () => {
  expect(repeatedAt('2027-02-28T16:00Z', 'weekly', 1, 'UTC')).toBe('2027-03-07T16:00:00.000Z');
});

it.each([
  ['2027-03-01T00:00+01:00', 'UTC', 'invalid-request'],
  ['2027-07-01T00:00+01:00', 'Europe/Berlin', 'invalid-request'],
  ['2027-03-01T00:00+00:00', 'Europe/Berlin', 'invalid-request'],
  ['2027-03-01T00:00+0100', 'Europe/Berlin', 'accepted'],
  ['2027-07-01T00:00+02', 'Europe/Berlin', 'accepted'],
  ['2027-03-01t00:00z', 'Europe/Berlin', 'accepted'],
  ['2027-03-01T00:00+00:00', 'UTC', 'accepted'],
  ['2027-03-01T00:00-03:30', 'America/St_Johns', 'accepted'],
])('a repeat from %s in %s is %s', (written, zone, outcome) => {
  expect(refusalOf(() => checkRepeatsIn(zone, written, 'endsAt'))).toBe(outcome);
});

describe('a league’s zone', () => {
  it.each(['BST', 'EST', 'CET', 'GMT', 'Japan', 'EST5EDT', 'Etc/GMT+1', 'US/Eastern', 'Europe/Atlantis'])(
    'cannot be %s',
    (timeZone) => {
      expect(() => givenLeague({ timeZone })).toThrow('UTC or a known Area/City name');
      expect(() => givenLeague().when({ type: 'ConfigureLeague', settings: { timeZone } })).toThrow(
        'Area/City',
      );
    },
  );

  it.each(['UTC', 'Europe/London', 'Asia/Kolkata', 'America/Argentina/Buenos_Aires'])(
    'can be %s',
    (timeZone) => {
      expect(leagueOf(givenLeague({ timeZone }).state).timeZone).toBe(timeZone);
    },
  );

  it('verifies and can be posted back, if an earlier release took it', () => {
    const league = new GivenLeague();
    league.isReplay = true;
    league.when({ type: 'CreateLeague', settings: { timeZone: 'BST' } });
    league.isReplay = false;
    league.when({ type: 'ConfigureLeague', settings: { timeZone: 'BST', maxBid: 5 } });
    expect(new GivenHistory(league).problems()).toEqual([]);
  });
});
