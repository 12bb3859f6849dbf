import { expect, it } from '@jest/globals';
import blossom from 'edmonds-blossom-fixed';
import { leastMatching } from '../../../src/domain/tournaments/matching.js';
import { seeded } from './paper-tournament.js';

it('finds a matching as cheap as a library does, or none where that finds none', () => {
  const below = seeded(1);
  for (let run = 0; run < 1500; run++) {
    const [size, dearest, gaps] = [2 + 2 * below(20), [2, 5, 30, 1e6][run % 4]!, below(10)];
    const costs = Array.from({ length: size }, (_, a) =>
      Float64Array.from({ length: a }, () => (below(10) < gaps ? Infinity : below(dearest))),
    );
    const edges = costs.flatMap((row, a) =>
      [...row].flatMap((cost, b) => (cost < Infinity ? [[a, b, dearest - cost]] : [])),
    );
    const total = (mates?: number[]) =>
      mates?.length === size && mates.every((b, a) => mates[b] === a)
        ? mates.reduce((sum, b, a) => sum + (b < a ? costs[a]![b]! : 0), 0)
        : undefined;
    expect([run, total(leastMatching(costs))]).toEqual([run, total(blossom(edges, true))]);
  }
});
