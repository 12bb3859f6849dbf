// A snapshot's table keeps its bytes for good, and its padding comes from two packages.
import { hash } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { eastAsianWidth } from 'get-east-asian-width';
import { renderBoard } from '../../src/formats/board-export.js';

const CELLS = {
  'Ada King': 8,
  山田太郎: 8,
  ﾊﾟﾝﾀﾞ: 5,
  Ｗｉｄｅ: 8,
  '\u1100\u1161\u11a8': 2,
  'Zo\u0308e\u0301': 3,
  किताब: 5,
  น้ำ: 1,
  مُحَمَّد: 4,
  '① ☰ ±': 6,
  '❤ ❤\ufe0f': 4,
  '👩\u200d👩\u200d👧 👍🏽': 5,
  '🇳🇿 1\u20e3': 5,
};

it.each(Object.entries(CELLS))('pads %s as 0.1.0 did', (name, cells) => {
  const rows = [{ id: 'id', rank: 1, name, played: 3, won: 2, lost: 1, tied: 0, points: 110 }];
  const table = [...renderBoard('table', { league: 'main', position: 7, rows })].join('');
  expect(table).toContain(`\n| ${name}${' '.repeat(30 - cells)}  3  2  1  0   66.7%    110 |\n`);
});

it('gives every code point the width that 0.1.0 did', () => {
  const widths = Uint8Array.from({ length: 0x110000 }, (_, codePoint) => eastAsianWidth(codePoint));
  expect(hash('sha256', widths)).toBe('87db8b73d01d904e76c9f7712a52c49ea587e7c4b40b50cbcf695339c3f82842');
});
