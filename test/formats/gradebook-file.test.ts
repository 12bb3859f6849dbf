import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import readSheets from 'read-excel-file/node';
import writeWorkbook from 'write-excel-file/node';
import { fillSheet } from '../../src/formats/gradebook-file/fill-sheet.js';
import { readGradebookFile } from '../../src/formats/gradebook-file/index.js';
import { reportHeader } from '../../src/formats/gradebook-report.js';
import { fixture } from '../support/cli.js';

/** Gives the first person 2.5 and the second -7, and the others nothing. */
async function fill(bytes: Buffer, column: string, options = {}) {
  const file = await readGradebookFile(bytes, { column, ...options });
  return file.fill(new Map(file.people.slice(0, 2).map(({ line }, index) => [line, [2.5, -7][index]])));
}

it.each([
  ['a new column', 'Mark', 'Name,ID\nAda,1\r\nBo,2\rCy,3', 'Name,ID,Mark\nAda,1,2.5\r\nBo,2,-7\rCy,3,'],
  [
    'quotes, spaces and old marks',
    'mark',
    '\ufeff"Name", Mark ,Note\r\n "King, Ada" ,"9", 5\'2" tall\r\n\r\nBo, 1 ,"a\r\n""b"","\r\nCy,4,x\r\n',
    '\ufeff"Name", Mark ,Note\r\n "King, Ada" ,"2.5", 5\'2" tall\r\n\r\nBo,-7,"a\r\n""b"","\r\nCy,4,x\r\n',
  ],
  ['a cell of two lines', 'M', 'Name,Note\nAda,"a\nb"\nBo,c\n', 'Name,Note,M\nAda,"a\nb",2.5\nBo,c,-7\n'],
  ['semicolons', 'A;B', 'sep=;\nName;ID\nAda;1\n', 'sep=;\nName;ID;"A;B"\nAda;1;2,5\n'],
  ['semicolons and points', 'M', 'Name;Quiz\nAda;10.00\n', 'Name;Quiz;M\nAda;10.00;2.5\n'],
  ['tabs and commas', 'M', 'Name\tQuiz\nAda\t9,50\n', 'Name\tQuiz\tM\nAda\t9,50\t2,5\n'],
  ['short rows', '3', 'Name,ID,M\nAda\nBo,2\nCy\n', 'Name,ID,M\nAda,,2.5\nBo,2,-7\nCy\n'],
  ['a title', 'M', 'Class "7B\n\nName,ID\nAda,1\n', 'Class "7B\n\nName,ID,M\nAda,1,2.5\n'],
  ['wrapped rows', 'M', '"Name,ID"\n"""K, Ada"",1"\n', '"Name,ID,M"\n"""K, Ada"",1,2.5"\n'],
  ['a like heading', 'Quiz 1.1', 'Name,Quiz 11\nAda,4\n', 'Name,Quiz 11,Quiz 1.1\nAda,4,2.5\n'],
  ['a formula as the heading', '=1', 'Name,ID\nAda,1\n', "Name,ID,'=1\nAda,1,2.5\n"],
  [
    'Brightspace',
    'M',
    'Username,End-of-Line Indicator\n#ada,#\n',
    'Username,M,End-of-Line Indicator\n#ada,2.5,#\n',
  ],
])('changes nothing but the column, with %s', async (_, column, before, after) => {
  expect((await fill(Buffer.from(before), column)).toString()).toBe(after);
});

it.each([
  ['windows-1252', '', 'Zoë Müller'],
  ['utf-16le', '\ufeff', 'Zoë Müller'],
  ['utf-16be', '\ufeff', 'Zoë Müller'],
  ['shift_jis', '', '山田 ポール'],
])('keeps %s', async (set, mark, name) => {
  const options = set === 'shift_jis' ? { encoding: set } : {};
  expect(await fill(iconv.encode(`${mark}Name|ID\r\n${name}|1\r\n`, set), name, options)).toEqual(
    iconv.encode(`${mark}Name|ID|${name}\r\n${name}|1|2.5\r\n`, set),
  );
});

it.each([
  ['Name', 'Name,ID\nAda,1\n', 'holds the names'],
  ['2', 'Name,ID\nAda,1\n', 'holds the ids'],
  ['2', 'Name,ID,SIS User ID\nAda,1,S1\n', 'holds the ids'],
  ['Section', 'Name,Section\nAda,Morning\nBo,Evening\n', 'text in every row'],
  ['3', 'Name,ID\nAda,1\n', 'from 1 to 2'],
  ['Quiz', 'Name,Quiz (1),Quiz (2)\nAda,,\n', 'both number 2 and number 3'],
  ['a\nb', 'Name,ID\nAda,1\n', 'one line'],
  ['Балл', 'Name,ID\nZo\xeb M\xfcller,1\n', 'character set'],
  ['M', 'Name\nAda\nBo\n', 'no row of headings'],
])('refuses the column %j of %j', async (column, text, cause) => {
  await expect(fill(Buffer.from(text, 'latin1'), column)).rejects.toThrow(cause);
});

it('changes one sheet of a workbook, and none of its other parts', async () => {
  const rows = [[], [null, 'Name', 'Mark', 'ID'], [null, 'Ada', null, '007'], [], [null, 'Bo', 'EX', '008']];
  const written = await writeWorkbook([
    { sheet: 'Notes', data: [['Keep this']] },
    { sheet: 'R&D', data: rows },
  ]).toBuffer();
  const parts = { ...unzipSync(written), 'xl/media/logo.png': strToU8('a picture') };
  const after = await fill(Buffer.from(zipSync(parts)), 'Mark', { sheet: '2' });

  expect((await readSheets(after))[1].data.filter((row) => row.some(Boolean))).toEqual([
    [null, 'Name', 'Mark', 'ID'],
    [null, 'Ada', 2.5, '007'],
    [null, 'Bo', -7, '008'],
  ]);
  const others = (all) =>
    Object.entries(all).flatMap(([name, part]) =>
      name.endsWith('sheet2.xml') ? [] : [name, strFromU8(part)],
    );
  expect(others(unzipSync(after))).toEqual(others(parts));
});

it('adds a column to a workbook', async () => {
  const before = readFileSync(fixture('rosters/padded-ids.xlsx'));
  const [[{ data: old }], [{ data }]] = [
    await readSheets(before),
    await readSheets(await fill(before, 'Größe <&>')),
  ];
  expect(data.map((row) => row.slice(0, -1))).toEqual(old);
  expect(data.flatMap((row) => row.at(-1) ?? [])).toEqual(['Größe <&>', 2.5, -7]);
});

it("keeps a cell's style, has formulas worked out again, and overwrites none", async () => {
  const sheet = (cell, end = '') =>
    `<x:dimension ref="A1:C2"/><x:sheetData><x:row/><x:row><x:c/>${cell}<x:c><x:f>B2</x:f></x:c></x:row></x:sheetData>${end}`;
  const filling = { headerLine: 1, column: 1, marks: new Map([[2, 5]]) };
  expect(await fillSheet(sheet('<x:c s="3" t="s"><x:v>0</x:v></x:c>'), filling)).toBe(
    sheet('<x:c r="B2" s="3"><x:v>5</x:v></x:c>', '<x:sheetCalcPr fullCalcOnLoad="1"/>'),
  );
  await expect(fillSheet(sheet('<x:c/>'), { ...filling, column: 2 })).rejects.toThrow('holds a formula');
});

it('fits the report into a header, with whole counts', () => {
  const many = {
    count: 5_000,
    first: Array.from({ length: 5_000 }, (_, line) => ({ name: '山田 太郎', line })),
  };
  const one = { count: 1, first: [{ name: 'Zoë' }] };
  const header = reportHeader({
    column: 1,
    added: true,
    filled: 0,
    unmatched: many,
    unranked: many,
    missing: one,
  });
  expect(header).toMatch(/^[ -~]{2800,3000}$/);
  expect(JSON.parse(header)).toMatchObject({ unmatched: { count: 5_000 }, missing: one });
});
