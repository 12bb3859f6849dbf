import { describe, expect, it } from '@jest/globals';
import { receiptsIn } from '../../web/src/audit/receipts.js';

const hash = 'ab'.repeat(32);

describe('pasted receipts', () => {
  it.each([
    `12:${hash}`,
    `  12:${hash.toUpperCase()}\r\n`,
    JSON.stringify({ position: 12, hash }),
    JSON.stringify({ receipt: { hash, position: 12 } }, undefined, 2),
  ])('reads %j', (text) => {
    expect(receiptsIn(text)).toEqual([{ position: 12, hash }]);
  });

  it('reads several, and none', () => {
    expect(receiptsIn(`1:${hash}\n2:${hash}`).map(({ position }) => position)).toEqual([1, 2]);
    expect(receiptsIn(' \n')).toEqual([]);
  });

  it.each([`12:${hash.slice(1)}`, `12:${hash}0`, hash, `-12:${hash}`, `1:${hash}\n2:cut`])(
    'refuses %j',
    (text) => {
      expect(() => receiptsIn(text)).toThrow('is not a receipt');
    },
  );
});
