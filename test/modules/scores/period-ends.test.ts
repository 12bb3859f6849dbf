import { describe, expect, it } from '@jest/globals';
import { setTimeout } from 'node:timers/promises';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { useService } from '../../support/service.js';
import { scoringLeague } from './scoring.js';

const service = useService();
const BOARDS = ['daily', 'weekly', 'monthly'].map((period) => ({ board: period, period, keep: 'sum' }));
const ON_ALL = { daily: 1, weekly: 1, monthly: 1 };

const goTo = (instant: string) => service.clock.skip((Date.parse(instant) - service.clock.nowMs()) / 1000);
const figuresOf = ({ body }) => body.boards.map(({ period, value }) => `${period}: ${value}`);
const ended = (events) => events.map(({ data }) => data.period).sort();

describe("a period's end", () => {
  it('is written by the service, also if it was down at the turn, and only after a score', async () => {
    goTo('2027-01-03T22:00Z');
    const { league, run, eventsOf } = await scoringLeague(service, BOARDS, { timeZone: 'Europe/Berlin' });
    expect(figuresOf(await run('Ada', ON_ALL))).toEqual(['2027-01-03: 1', '2026-W53: 1', '2027-01: 1']);

    await service.stop();
    goTo('2027-01-07T12:00Z');
    await service.start();
    while ((await eventsOf('PeriodEnded')).length === 0) await setTimeout(50);
    expect(figuresOf(await run('Ada', ON_ALL))).toEqual(['2027-01-07: 1', '2027-W01: 1', '2027-01: 2']);
    expect(ended(await eventsOf('PeriodEnded'))).toEqual(['2026-W53', '2027-01-03']);
    expect(await problemsOfAudits(service.client().league(league.slug))).toEqual([]);
  });

  it('precedes the next run, on the short day of summer time, and a replay misses it', async () => {
    goTo('2027-03-27T23:01Z');
    const { league, run, voidRun, eventsOf } = await scoringLeague(service, BOARDS, {
      timeZone: 'Europe/Berlin',
    });
    const { id } = (await run('Ada', ON_ALL)).body;
    goTo('2027-03-28T21:59Z');
    expect(figuresOf(await run('Ada', ON_ALL))).toEqual(['2027-03-28: 2', '2027-W12: 2', '2027-03: 2']);
    goTo('2027-03-28T22:00:01Z');
    expect(figuresOf(await run('Ada', ON_ALL))).toEqual(['2027-03-29: 1', '2027-W13: 1', '2027-03: 3']);
    expect(ended(await eventsOf('PeriodEnded'))).toEqual(['2027-03-28', '2027-W12']);

    await voidRun(id);
    expect(figuresOf(await run('Ada', ON_ALL))).toEqual(['2027-03-29: 2', '2027-W13: 2', '2027-03: 3']);
    expect(await problemsOfAudits(league)).toEqual([]);
    const without = (events) =>
      events.splice(
        events.findIndex(({ type }) => type === 'PeriodEnded'),
        1,
      );
    expect((await problemsAfter(league, without)).join()).toContain('EndPeriod first');
  });
});
