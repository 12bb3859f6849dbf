import { describe, expect, it } from '@jest/globals';
import { outline, ticksFor } from '../../web/src/player/chart-scale.js';

describe('the chart of points', () => {
  it('draws every line of a short statement', () => {
    expect(outline([100, 90, 90, 120])).toEqual([0, 1, 2, 3]);
  });

  it('thins 100,000 lines, and keeps the ends, the peak and the trough', () => {
    const points = Array.from({ length: 100_000 }, (_, line) => 100 + (line % 7));
    [points[31_415], points[77_777]] = [900, 0];
    const drawn = outline(points);
    expect(drawn.length).toBeLessThan(1_000);
    expect(drawn).toEqual(expect.arrayContaining([0, 31_415, 77_777, 99_999]));
  });

  it('labels its axis with round numbers, also for a flat line', () => {
    expect(ticksFor(85, 265)).toEqual([50, 100, 150, 200, 250, 300]);
    expect(ticksFor(100, 100)).toEqual([100, 101]);
  });
});
