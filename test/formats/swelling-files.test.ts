// Small files that stand for a great deal of text or work.
import { expect, it } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { separatedRows } from '../../src/formats/player-file/cut-rows.js';
import { readPlayerFile } from '../../src/formats/player-file/index.js';
import { linesOf } from '../../src/formats/player-file/lines.js';

const SHEET = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet';

const times = (count: number, make: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index + 1)).join('');

/** A row whose one cell holds a shared string. */
const row = (number: number, column = 'A', string = 0) =>
  `<row r="${number}"><c r="${column}${number}" t="s"><v>${string}</v></c></row>`;

function workbook(rows: string, strings = ['Name'], sheets = 1) {
  const names = times(sheets, (number) => `<sheet name="S${number}" sheetId="${number}" r:id="one"/>`);
  return zipSync({
    'xl/workbook.xml': strToU8(`<workbook xmlns:r="r"><sheets>${names}</sheets></workbook>`),
    'xl/_rels/workbook.xml.rels': strToU8(
      `<Relationships><Relationship Id="one" Type="${SHEET}" Target="sheet.xml"/></Relationships>`,
    ),
    'xl/sharedStrings.xml': strToU8(
      `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
    ),
    'xl/sheet.xml': strToU8(`<worksheet><sheetData>${rows}</sheetData></worksheet>`),
  });
}

it.each([
  ['one long text in 60,000 cells', () => workbook(times(60_000, row), ['x'.repeat(30_000)])],
  ['a cell in the far corner', () => workbook(row(1) + row(1_048_576, 'XFD'))],
  ['a cell in a column that no sheet has', () => workbook(row(1, 'ZZZZZZZ'))],
  ['one sheet under many names', () => workbook(times(100, row), ['x'.repeat(1_000)], 500)],
  ['too many sheets', () => workbook(row(1), ['Name'], 1_001)],
  ['a part that unpacks to over 16 MiB', () => workbook(row(1) + ' '.repeat(2 ** 24))],
])('refuses a workbook with %s', async (_, make) => {
  await expect(readPlayerFile(make())).rejects.toMatchObject({
    code: 'invalid-file',
    errors: [{ line: 1, message: expect.stringMatching(/holds too much.*CSV UTF-8/) }],
  });
});

it('reads a workbook whose last row is formatted and empty, and trims its cells', async () => {
  const file = workbook(`${row(1)}${row(3, 'A', 1)}<row r="1048576"/>`, ['Name', ' Ada\nKing ']);
  expect((await readPlayerFile(file)).players).toMatchObject([{ line: 3, name: 'Ada King' }]);
});

it('can pause in a million empty rows, and reads the player after them', async () => {
  const text = `Name,Points\n${',\n'.repeat(1_000_000)}Ada,5\n`;
  expect([...separatedRows(linesOf(text), ',')].length).toBeGreaterThan(100);
  expect((await readPlayerFile(Buffer.from(text))).players).toMatchObject([{ name: 'Ada', points: 5 }]);
});

it('gives up on a long row whose quote closes and opens again on every line', async () => {
  const text = `Name,Points\n${'a,'.repeat(9_000)}"x\n${'","\n'.repeat(98)}"\n`;
  await expect(readPlayerFile(Buffer.from(text))).rejects.toThrow('Line 2: A quoted cell is not closed');
});
