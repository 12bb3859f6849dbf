import { expect, it } from '@jest/globals';
import { examplesFirst } from '../../src/formats/tables/examples-first.js';

it("brings a sparse column's first value to the top only if DuckDB would miss it, and keeps every row once", async () => {
  const rows = Array.from({ length: 20_010 }, (_, n) => ({
    n,
    early: n === 7 ? 1 : undefined,
    late: n >= 20_005 ? 0 : undefined,
  }));
  const order = [];
  for await (const { n } of examplesFirst(() => rows, ['early', 'late', 'never'])) order.push(n);
  expect(order.join()).toBe([20_005, ...rows.map(({ n }) => n).filter((n) => n !== 20_005)].join());
});
