import { expect, it } from '@jest/globals';
import { parseAt } from '../../src/formats/at.js';

it('reads a position, and a snapshot by its label', () => {
  expect(['0', '120', '2026'].map(parseAt)).toEqual([{ position: 0 }, { position: 120 }, { position: 2026 }]);
  expect(parseAt('snapshot:week-3')).toEqual({ label: 'week-3' });
});

it.each([
  ['2026-12-25T10:00:00Z', '2026-12-25T10:00:00.000Z'],
  ['2026-12-25T10:00Z', '2026-12-25T10:00:00.000Z'],
  ['2026-12-25t10:00:00.123456z', '2026-12-25T10:00:00.123Z'],
  ['2026-12-25T10:00:00+05:30', '2026-12-25T04:30:00.000Z'],
  ['2026-12-25T10:00:00 05:30', '2026-12-25T04:30:00.000Z'],
  ['2026-12-25T20:00:00-0800', '2026-12-26T04:00:00.000Z'],
  ['2026-12-25T10:00:00+01', '2026-12-25T09:00:00.000Z'],
  ['2026-12-25', '2026-12-25T23:59:59.999Z'],
  ['2028-02-29', '2028-02-29T23:59:59.999Z'],
])('reads %s as %s', (at, instant) => {
  expect(parseAt(at)).toEqual({ instantMs: Date.parse(instant), isDate: at.length === 10 });
});

it.each([
  '',
  '-1',
  '1.5',
  '1e3',
  '9'.repeat(20),
  'yesterday',
  '25/12/2026',
  '2026-02-30',
  '2026-13-01',
  '2026-12-25T10:00:00',
  '2026-12-25T25:00:00Z',
  '2026-12-25T10:61:00Z',
  '2026-12-25T10:00:00+25:00',
  'snapshot:',
  'snapshot:Week 3',
])('refuses %j, and says what it takes', (at) => {
  expect(() => parseAt(at)).toThrow(/must be a position .* an instant .* a date or snapshot:LABEL/);
});
