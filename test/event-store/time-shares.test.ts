import { afterEach, expect, it, jest } from '@jest/globals';
import { TimeShares } from '../../src/event-store/games/time-shares.js';

afterEach(() => jest.restoreAllMocks());

/** The part of ten minutes that a game takes, if it is called whenever it may be. */
function shareOf(callMs: number, { isOverrun = false, hasNeighbour = true } = {}) {
  let [nowMs, spentMs] = [0, 0];
  jest.spyOn(performance, 'now').mockImplementation(() => nowMs);
  const shares = new TimeShares();
  while (nowMs < 600_000) {
    if (hasNeighbour) shares.notePlaying('other');
    shares.notePlaying('ours');
    nowMs += callMs;
    spentMs += callMs;
    shares.charge('ours', 'slow', callMs, isOverrun);
    expect(Math.max(shares.restOf('other', 'slow').allMs, shares.restOf('ours', 'quick').allMs)).toBeLessThan(
      0,
    );
    nowMs += Math.max(0, shares.restOf('ours', 'slow').allMs);
  }
  return spentMs / nowMs;
}

it('gives slow code a twentieth of the time while another league plays', () => {
  expect(shareOf(200)).toBeCloseTo(0.05, 2);
  expect(shareOf(250, { isOverrun: true })).toBeCloseTo(0.05, 2);
});

it('lets a league that plays alone be slow, but not fill the time with overruns', () => {
  expect(shareOf(2_000, { hasNeighbour: false })).toBe(1);
  expect(shareOf(250, { isOverrun: true, hasNeighbour: false })).toBe(0.5);
});
