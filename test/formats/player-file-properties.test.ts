import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { renderBoard } from '../../src/formats/board-export.js';
import { readPlayerFile } from '../../src/formats/player-file/index.js';
import { LIMITS } from '../../src/domain/limits.js';
import { lookupName, nameFault, tidyName } from '../../src/domain/players/names.js';
import { Refusal } from '../../src/domain/refusal.js';

const RUNS = { seed: 2026, numRuns: 1_000 };

// prettier-ignore
const TRICKY = [
  '=1+1', "'", '007', '5 4 0 1 70', '5', '0', '-', '1,000', '١٢', '{', '}', '[', ']', '"', '""', '\\', ',', ';', '|', ' ', ':',
  'Name', 'Points', 'Player', 'Total', 'Name,Points', 'name|p|w|l|t|points|rank|id|age', 'sep=;', '```', '---', '#', 'true',
  '{"players":[', '{"name":"a","points":5}', '%PDF-', '{\\rtf', '<html', 'PK', 'Leaderboard', 'é', '李', '\u200b', '\ufeff', '\ufffd',
];
const piece = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(...TRICKY) },
  fc.string({ unit: 'binary', maxLength: 3 }),
  fc.string({ maxLength: 4 }),
);
const name = fc
  .array(piece, { minLength: 1, maxLength: 4 })
  .map((pieces) => tidyName(pieces.join('')))
  .filter((text) => nameFault(text) === undefined);
const count = fc.nat({ max: 20 });
const player = fc
  .record({
    name,
    won: count,
    lost: count,
    tied: count,
    points: fc.oneof(fc.nat(2), fc.integer({ min: 0, max: LIMITS.points })),
  })
  .map((row) => ({ ...row, played: row.won + row.lost + row.tied }));
const board = fc
  .uniqueArray(player, { selector: (row) => lookupName(row.name), maxLength: 5 })
  .map((rows) => rows.sort((a, b) => b.points - a.points));

function exported(format, players) {
  const rows = players.map((row, index) => ({ ...row, id: `id-${index}`, rank: index + 1 }));
  return Buffer.from([...renderBoard(format, { league: 'main', position: 1, rows })].join(''));
}

it.each(['players.txt', 'csv', 'json'])('any board comes back from %s exactly', async (format) => {
  const roundTrip = fc.asyncProperty(board, async (players) => {
    const file = await readPlayerFile(exported(format, players));
    expect(file.players).toEqual(players.map((row) => ({ ...row, line: expect.any(Number) })));
  });
  await fc.assert(roundTrip, RUNS);
});

const looseText = fc
  .array(fc.oneof(piece, fc.constantFrom('\n', '\n', '\r', '\r\n', '\t', ',', '\n5 4 0 1 70\n')), {
    maxLength: 30,
  })
  .map((pieces) => pieces.join(''));
const damagedExport = fc
  .tuple(fc.constantFrom('players.txt', 'table', 'csv', 'json'), board, fc.nat(), fc.nat(8), looseText)
  .map(([format, players, place, cut, text]) => {
    const bytes = exported(format, players);
    const at = place % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(text.slice(0, cut)), bytes.subarray(at + cut)]);
  });
const encoded = fc
  .tuple(looseText, fc.constantFrom('utf8', 'utf8', 'utf8', 'utf16le', 'latin1' as const))
  .map(([text, encoding]) => Buffer.from(text, encoding as BufferEncoding));
const columns = fc.constantFrom(undefined, undefined, 'none', 'points', 'skip', 'won,lost,tied,skip,points');

it.each([
  ['any bytes give', fc.uint8Array({ maxLength: 200 })],
  ['any text gives', encoded],
  ['a damaged export gives', damagedExport],
])('%s sound players or a refusal', async (_, files) => {
  const soundOrRefused = fc.asyncProperty(files, columns, async (bytes, columns) => {
    const result = await readPlayerFile(bytes, { columns }).catch((error) => error);
    if (result.players === undefined) {
      expect(result).toBeInstanceOf(Refusal);
      expect(result.errors.length).toBeGreaterThan(0);
      expect(result.message).not.toMatch(/[\p{Cc}\p{Cs}]|undefined/u);
      return;
    }
    expect(new Set(result.players.map((row) => lookupName(row.name))).size).toBe(result.players.length);
    for (const { name, played, won, lost, tied, points = 0 } of result.players) {
      expect([tidyName(name), nameFault(name)]).toEqual([name, undefined]);
      expect(
        [played, won, lost, tied, points].every((n) => Number.isInteger(n) && n >= 0 && n <= LIMITS.points),
      ).toBe(true);
      expect(won).toBeLessThanOrEqual(played);
    }
  });
  await fc.assert(soundOrRefused, RUNS);
});
