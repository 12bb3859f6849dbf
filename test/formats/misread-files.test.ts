import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { readPlayerFile } from '../../src/formats/player-file/index.js';

const roster = (name) => readFileSync(`test/fixtures/rosters/${name}`);
const read = (file, options = {}) => readPlayerFile(Buffer.from(file), options);
const column = ({ players }, field = 'name') => players.map((player) => player[field]);
const list = (names, encoding) => iconv.encode(['Name', ...names].join('\r\n'), encoding);

it.each(JSON.parse(roster('misread.json').toString()) as Record<string, never>[])('$file', async (wanted) => {
  const reading = read(roster(wanted.file), Object.fromEntries(new URLSearchParams(wanted.query ?? '')));
  if (wanted.refused) return expect(reading).rejects.toThrow(wanted.refused);
  for (const [key, field] of Object.entries({ names: 'name', ids: 'externalId', groups: 'group' }))
    if (wanted[key]) expect(column(await reading, field)).toEqual(wanted[key]);
});

describe('the check of names', () => {
  const WESTERN =
    `José Ñúñez|Mª Ángeles Peña|Mªdel Mar Ibáñez|Íñigo Argüelles|Gal·la Marçà|João Conceição|JOÃO ASSUNÇÃO|Inês Araújo|Cauã Açú
    Éloïse Lætitia Lebœuf|Anaïs L’Haÿ|Geneviève Sévère|Noël Désirée|Ève Béchêt|Jürgen Größ|Özlem Üçüncü|Käthe Süß|Niccolò D´Alò
    Sæþór Guðþórsson|Þórður Æðey|Ýr Eyþórsdóttir|Auðúlfur Þýri|Guðrún Müller|Signý Óðinsdóttir|Bjørn Ødegård|Åsa Öö|Søren Kjær|Bø Å|Jógvan á Høvdanum
    Sigrið Bjørð|Päivi Jääskeläinen|Yrjö Hääyö|Tõnu Jõeäär|Ülo Šõõr|Žanna Mägi|Seán Ó hÉigeartaigh|Róisín Ní Dhúill|Siân Llwyd|Gwenaëlañ Le Goff
    Zoë IJsselmuiden|Daniël ’t Hooft|Çelë Krasniqi|Lê Thúy Hà|Ô Ân|Adébáyò Olúwolé|N’Golo Kanté|Renée “Ré” Côté|¡Vamos Peña!|Ace™ Café|Zoé (3º A)|1ºESO Raúl`.split(
      /\||\n */,
    );
  const OTHERS = {
    'windows-1251': ['Иван Петров', 'Ян Ли', 'Олена Їжак', 'Ђорђе Јовић'],
    'koi8-r': ['Мария Иванова'],
    'windows-1253': ['Νίκος Παππάς'],
    'windows-1255': ['דן כהן'],
    'windows-1256': ['محمد علي'],
    'windows-874': ['สมชาย ใจดี'],
    'windows-1250': ['Michał Wąs', 'Łucja Wrzesień', 'Jiří Dvořák', 'Ana Petrović', 'Ştefan Pop'],
    'windows-1254': ['Ayşe Yılmaz', 'Barış Gündoğan'],
    shift_jis: ['山田太郎', 'さくら'],
    gb18030: ['王伟', '张秀英'],
    big5: ['陳美玲'],
    'euc-kr': ['김민준'],
    macintosh: ['José Müller'],
    cp850: ['José García'],
  };

  it('lets Western names in from Windows-1252', async () => {
    expect(column(await read(list(WESTERN, 'windows-1252')))).toEqual(WESTERN);
  });

  it('lets any name in from Unicode', async () => {
    const names = [
      ...WESTERN,
      ...Object.values(OTHERS).flat(),
      'Nguyễn Thị Ước',
      'Əli Şıxəliyev',
      'ǃXóõ',
      'प्रिया',
      'Èâàí',
    ];
    expect(column(await read(list(names, 'utf-8')))).toEqual(names);
  });

  it.each(Object.entries(OTHERS))(
    'refuses each name in %s, until that set is named',
    async (encoding, names) => {
      for (const name of names)
        await expect(read(list([name], encoding))).rejects.toThrow(/^Line 2: .*encoding/);
      expect(column(await read(list(names, encoding), { encoding }))).toEqual(names);
    },
  );

  it('points to the set where the headings are garbled too', async () => {
    await expect(read(iconv.encode('Имя;Баллы\nИван;5\n', 'windows-1251'))).rejects.toThrow('encoding');
  });

  it('warns of letters that were lost in saving', async () => {
    expect((await read('Name\nAda\n???? ??\n')).warnings).toMatchObject([{ line: 1 }, { line: 3 }]);
  });

  it('refuses an address, unless its column was chosen', async () => {
    const file = 'Username,Points\nada@school.example,5\n';
    await expect(read(file)).rejects.toThrow(/address.*nameColumn/);
    expect((await read(file, { nameColumn: '1' })).warnings).toMatchObject([{ line: 2 }]);
  });
});

it.each(['BMW Fan', 'OTTO MEYER', 'MZWANDILE'])(
  'reads a list that begins with %s, as other kinds of file do',
  async (name) => {
    expect(column(await read(`${name}\n0 0 0 0 1\n`))).toEqual([name]);
  },
);

it("leaves out Canvas's test student wherever the names' column is", async () => {
  const file = 'SIS User ID,Student\n,Points Possible\n880011,Odile\n,"Student, Test"\n';
  expect(column(await read(file))).toEqual(['Odile']);
});

it('says so when a roster has no column of names', async () => {
  await expect(read('Student ID,Group,Points\n00417,7A,1200\n')).rejects.toThrow(/headed Name.*nameColumn/);
});

it('reads ids that were written as decimals, and leaves out guessed ones that have lost digits', async () => {
  const file = await read('Name,Student ID\nAda,1001.0\nBo,2.0230001E7\nCy,12E3\nDi,1.23457E+11\nEd,#N/A\n');
  expect(column(file, 'externalId')).toEqual(['1001', '20230001', '12E3', undefined, undefined]);
  expect(column({ players: file.warnings }, 'line')).toEqual([1, 5, 6]);
});

it('takes unknown headings above numbers for no player', async () => {
  expect(column(await read('Nr,Kto\n004111,Odile\n004112,Bram\n', { nameColumn: '2' }))).toEqual([
    'Odile',
    'Bram',
  ]);
});

it('drops no row of errors from a workbook, and minds no formula in a column that it leaves out', async () => {
  const parts = unzipSync(roster('padded-ids.xlsx'));
  const rows =
    '<row r="4"><c r="A4" t="e"><f>Z1</f><v>#REF!</v></c><c r="C4"><f>1+1</f></c></row></sheetData>';
  const sheet = 'xl/worksheets/sheet1.xml';
  const file = await read(
    zipSync({
      ...parts,
      [sheet]: strToU8(Buffer.from(parts[sheet]!).toString().replace('</sheetData>', rows)),
    }),
  );
  expect(file.warnings).toContainEqual({ line: 4, message: expect.stringContaining('error message') });
});

it.each([
  ['Wa??sa, Lech', 1],
  ['???? ??????', 1],
  ['Why not?', 0],
  ['../x?y=1', 0],
])('%s gets %i warnings of lost letters', async (name, count) => {
  const { warnings } = await read(`${name}\n0 0 0 0 1\n`);
  expect(warnings.filter(({ message }) => message.includes('question marks'))).toHaveLength(count);
});
