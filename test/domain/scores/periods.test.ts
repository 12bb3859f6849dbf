import { describe, expect, it } from '@jest/globals';
import { DateTime } from 'luxon';
import { isPossibleAt, spanOf } from '../../../src/domain/scores/periods.js';
import { currentPeriod, periodAt, previousPeriod } from '../../../src/formats/score-periods.js';

describe('periods', () => {
  it.each([
    ['daily', 'Europe/London', '2027-03-28T00:30Z', '2027-03-28', '2027-03-28T23:00'],
    ['daily', 'Europe/London', '2027-10-30T23:00Z', '2027-10-31', '2027-11-01T00:00'],
    ['daily', 'America/Santiago', '2027-09-04T12:00Z', '2027-09-04', '2027-09-05T04:00'],
    ['weekly', 'Europe/Berlin', '2027-03-22T00:00Z', '2027-W12', '2027-03-28T22:00'],
    ['weekly', 'UTC', '2027-01-03T23:59Z', '2026-W53', '2027-01-04T00:00'],
    ['weekly', 'Pacific/Auckland', '2027-01-03T11:00Z', '2027-W01', '2027-01-10T11:00'],
    ['weekly', 'UTC', '2029-12-31T00:00Z', '2030-W01', '2030-01-07T00:00'],
    ['monthly', 'America/New_York', '2027-01-01T04:59Z', '2026-12', '2027-01-01T05:00'],
  ] as const)('%s in %s at %s is %s', (kind, zone, at, period, end) => {
    expect(periodAt(kind, zone, Date.parse(at))).toEqual({ period, endsAt: `${end}:00.000Z` });
  });

  it.each(['Pacific/Kiritimati', 'Pacific/Pago_Pago', 'America/Havana', 'Australia/Lord_Howe'])(
    'follow each other for a year in %s, within the bounds of a replay',
    (zone) => {
      const formats = { daily: 'yyyy-MM-dd', weekly: "kkkk-'W'WW", monthly: 'yyyy-MM' } as const;
      for (const kind of ['daily', 'weekly', 'monthly'] as const) {
        for (let ms = Date.UTC(2026, 11, 1); ms < Date.UTC(2028, 0, 10);) {
          const period = periodAt(kind, zone, ms);
          const endsMs = Date.parse(period.endsAt);
          const label = (at: number) => DateTime.fromMillis(at, { zone }).toFormat(formats[kind]);
          expect([label(ms), label(endsMs - 1), previousPeriod(kind, label(endsMs))]).toEqual(
            Array(3).fill(period.period),
          );
          expect([ms, endsMs - 1, endsMs].map((at) => isPossibleAt(kind, period, at))).toEqual([
            true,
            true,
            false,
          ]);
          ms = endsMs;
        }
      }
    },
  );

  it('have no label that the calendar lacks', () => {
    expect([
      spanOf('weekly', '2027-W53'),
      spanOf('daily', '2027-02-29'),
      spanOf('monthly', '2027-W01'),
    ]).toEqual(Array(3).fill(undefined));
  });

  it('do not come back when the league moves west', () => {
    const board = { period: 'daily', ended: '2027-01-08' } as const;
    expect(currentPeriod(board, 'America/New_York', Date.parse('2027-01-09T01:00Z'))).toEqual({
      period: '2027-01-09',
      endsAt: '2027-01-10T05:00:00.000Z',
    });
  });
});
