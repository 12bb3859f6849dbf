import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import iconv from 'iconv-lite';
import { readPlayerFile } from '../../src/formats/player-file/index.js';
import { LIMITS } from '../../src/domain/limits.js';

const read = (file, columns?) => readPlayerFile(Buffer.from(file), { columns });
const refusal = (file, columns?) =>
  read(file, columns).then(
    (result) => Promise.reject(new Error(`Not refused: ${JSON.stringify(result).slice(0, 500)}`)),
    (error) => error,
  );
const shown = ({ players }) =>
  players.map(
    ({ name, played, won, lost, tied, points }) => `${name}: ${played} ${won} ${lost} ${tied} ${points}`,
  );
const lines = (problems) => problems.map(({ line }) => line);

const TXT = 'Zoë Müller\n5 4 0 1 70\nChen, Bo\n3 1 2 0 1090\n';
const HEADER = 'Name,Played,Won,Lost,Tied,Points\n';
const ROWS = 'Zoë Müller,5,4,0,1,70\n"Chen, Bo",3,1,2,0,1090\n';
const CSV = HEADER + ROWS;
const separatedBy = (separator) => CSV.replaceAll('"', '').replace(/,(?! )/g, separator);
const JSON_PLAYERS = [
  { name: 'Zoë Müller', played: 5, won: 4, lost: 0, tied: 1, points: 70 },
  { name: 'Chen, Bo', played: 3, won: 1, lost: 2, tied: 0, points: 1090 },
];

describe('the same two players are read from', () => {
  // prettier-ignore
  const KINDS: [kind: string, file: string | Buffer, warningLines?: number[], columns?: string][] = [
    ['CR line ends', TXT.replaceAll('\n', '\r')],
    ['mixed line ends', 'Zoë Müller\r\r\n5 4 0 1 70\rChen, Bo\n3 1 2 0 1090\r\n\x1a'],
    ['padding and decomposed accents', ' Zoe\u0308\u00a0 Mu\u0308ller\t\n\n  5  4\u00a00 1   70 \nChen, Bo\n3 1 2 0 1090'],
    ['two files with marks, joined', '\ufeffZoë Müller\n5 4 0 1 70\n\ufeffChen, Bo\n3 1 2 0 1090\n'],
    ['UTF-16BE with a mark', iconv.encode(TXT, 'utf16be', { addBOM: true })],
    ['UTF-32LE with a mark', iconv.encode(TXT, 'utf32le', { addBOM: true })],
    ['UTF-16LE with no mark', iconv.encode(TXT, 'utf16le')],
    ['UTF-16BE with no mark', iconv.encode(CSV, 'utf16be')],
    ['Windows-1252', iconv.encode(CSV, 'windows-1252'), [2]],
    ['semicolons and bars between numbers', 'Zoë Müller\n5;4;0;1;70;\nChen, Bo\n3 | 1 | 2 | 0 | 1090\n'],
    ['players.txt saved by a spreadsheet', 'Zoë Müller,,,,\n5,4,0,1,70\n,,,,\n"Chen, Bo",,,,\n3,1,2,0,1090\n,,,,\n'],
    ['players.txt with every line quoted', TXT.replace(/.+/g, '"$&"')],
    ['titles set off by an empty line', `Room 4\nOur own little game\n\n${TXT}`, [1, 2]],
    ['a title that is worded like one', `# Leaderboard, week 3\n${TXT}`, [1]],
    ['a title that gives the order', 'Points Played Won Lost Tied\nZoë Müller\n70 5 4 0 1\nChen, Bo\n1090 3 1 2 0', [1]],
    ['another order, with columns', 'Zoë Müller\n70 9 4 0 1\nChen, Bo\n1090 9 1 2 0', [], 'Points, skip,won,lost,tied'],
    ['CSV', CSV],
    ['semicolons', separatedBy(';')],
    ["Excel's Unicode text", iconv.encode(separatedBy('\t'), 'utf16le', { addBOM: true })],
    ['a sep= line', `sep=~\n${separatedBy('~')}`],
    ['titles and empty rows', `Term 2,,,,,\n,,,,,\n${HEADER},,,,,\n${ROWS}"","",""\n`, [1]],
    ['an empty first column', CSV.replace(/^(?=.)/gm, ',')],
    ['other headings in another order', 'PTS;Draws;Player name;Games won;L\n70;1;Zoë Müller;4;0\n1090;0;Chen, Bo;1;2'],
    ["Power Query's headings", HEADER.replace(/\w+/g, 'players.$&') + ROWS],
    ['rows saved as one cell each', CSV.replaceAll('"', '""').replace(/.+/g, '"$&"')],
    ['formatted numbers', `${HEADER}Zoë Müller,5.0,+4,0.00,１,70\n"Chen, Bo",3,1,2,0,"1,090"`],
    ['numbers formatted in France', separatedBy(';').replace('1090', '1\u202f090,00')],
    ['a header that comes again', CSV.replace('"Chen', `${HEADER}"Chen`), [3]],
    ['a row of totals', `${CSV}Total,8,5,2,1,1160\n`, [4]],
    ['a column of notes', 'Name,W,L,T,Points,Note\nZoë Müller,4,0,1,70,"a\n""b"",\nc"\n"Chen, Bo",1,2,0,1090,', [1, 2]],
    ['row numbers that run on', '#,Name,W,L,T,Points\n1,Zoë Müller,4,0,1,70\n2,"Chen, Bo",1,2,0,1090\n3,,,,,', [1, 4]],
    ['a Markdown table', separatedBy(' | ').replace(/.+/g, '| $& |').replace('\n', '\n|---|--:|--:|--:|--:|--:|\n')],
    ['a Markdown code block', '```csv\n' + CSV + '```\n'],
    ['CSV with no header', ROWS, [1]],
    ['unknown headings, with columns', `Wer,A,B,C,D,E\n${ROWS}`, [1], 'played,won,lost,tied,points'],
    ['one line a player', 'Zoë Müller   5 4 0 1 70\nChen, Bo   3 1 2 0 1090\n', [1]],
    ['names typed with a colon or a dash', 'Zoë Müller: 5 4 0 1 70\nChen, Bo - 3 1 2 0 1090\n', [1]],
    ['a page of the leaderboard', JSON.stringify({ items: JSON_PLAYERS, next: 'cursor' }), [1]],
    ['a JSON list', JSON.stringify(JSON_PLAYERS)],
    ['indented JSON', JSON.stringify({ tags: ['[x]'], players: JSON_PLAYERS, position: 3 }, null, 2)],
  ];

  it.each(KINDS.map(([kind, ...rest]) => [kind, rest] as const))(
    '%s',
    async (_, [file, warningLines = [], columns]) => {
      const result = await read(file, columns);
      expect(shown(result)).toEqual(['Zoë Müller: 5 4 0 1 70', 'Chen, Bo: 3 1 2 0 1090']);
      expect(lines(result.warnings)).toEqual(warningLines);
      expect(JSON.stringify(result.warnings)).not.toMatch(/Müller|Chen|Room|week 3|Term/);
    },
  );
});

describe('a class list', () => {
  it.each([
    ['one name a line', 'Ada King\n\nBo Chen', 'none'],
    ['padded by a spreadsheet', 'Ada King,,\n,,\n"Bo Chen",,', 'none'],
    ['under a heading', 'Student\nAda King\nBo Chen', undefined],
    ['with first and last names apart', 'Surname;First name;Year\nKing;Ada;7\nChen;Bo;7', undefined],
    ['with numbers to leave out', 'Name,Locker\nAda King,12\nBo Chen,13', 'none'],
    ['as JSON', '["Ada King", "Bo Chen"]', undefined],
  ])('%s leaves the points to the league', async (_, file, columns) => {
    expect(shown(await read(file, columns))).toEqual([
      'Ada King: 0 0 0 0 undefined',
      'Bo Chen: 0 0 0 0 undefined',
    ]);
  });

  it('is not cut short by a name that is worded like a heading', async () => {
    const result = await read('King, Ada\nStudent, New\nChen, Bo\n', 'none');
    expect(result.players.map(({ name }) => name)).toEqual(['King, Ada', 'Student, New', 'Chen, Bo']);
  });

  it('warns of lines that may be more than a name', async () => {
    const result = await read('Class list\nAda,120\nChen, Bo\n5 4 0 1 70\n', 'none');
    expect(result.players).toHaveLength(4);
    expect(lines(result.warnings)).toEqual([1, 2, 4]);
  });
});

it('refuses a name in another character set, and reads the one that is named', async () => {
  const file = iconv.encode('Ada\n0 0 0 0 1\nИван\n0 0 0 0 1', 'windows-1251');
  expect((await refusal(file)).errors).toEqual([{ line: 3, message: expect.stringContaining('encoding') }]);
  expect(await readPlayerFile(file, { encoding: 'windows-1251' })).toMatchObject({
    players: [{ name: 'Ada' }, { name: 'Иван' }],
    warnings: [],
  });
});

describe('a file is refused, with the line and the way out, for', () => {
  // prettier-ignore
  const FAULTS: [fault: string, file: string | Buffer, line: number, message: RegExp, columns?: string][] = [
    ['a first player with no numbers', `Ada King\n${TXT}`, 1, /"Ada King" has no numbers.*If it is a title/],
    ['a damaged first player, who is no title', `Ada\n5 4 0 1\n\n${TXT}`, 2, /Expected 5 numbers .* found 4/],
    ['a last player with no numbers', `${TXT}\r\nCy`, 6, /"Cy" has no numbers/],
    ['numbers with no name', `${TXT}1 1 0 0 5\n`, 5, /have no name/],
    ['a thousands comma that hides a missing number', 'Ada\n5 4 1 1,070\n', 2, /found 4/],
    ['1.090', separatedBy(';').replace('1090', '1.090'), 3, /could be 1090 or a decimal/],
    ['a fraction', 'Ada\n5 4 0 1 70.5', 2, /not a whole number/],
    ['digits that a spreadsheet dropped', `${HEADER}Ada,0,0,0,0,1.23457E+14`, 2, /rounded by a spreadsheet/],
    ['points above the limit', 'Ada\n0 0 0 0 1000000000000001', 2, /limit of 10\^15/],
    ['more losses than games', 'Ada\n1 0 2 0 70', 2, /more losses/],
    ['an empty cell', `${HEADER}Ada,5,4,,1,70`, 2, /lost is missing/],
    ['a comma in a name with no quotes', `${HEADER}Chen, Bo,3,1,2,0,90`, 2, /7 cells.*double quotes/],
    ['a cell too few', 'Name,Won,Points,Rank\nAda,70,1', 2, /only 3 of the header's 4/],
    ['a quote left open', `${CSV}"Cy,1,1,0,0,5\nDi,1,1,0,0,5`, 4, /not closed/],
    ['two columns of points', 'Name,Points,Score\nAda,1,2', 1, /"Points" and "Score" mean the same/],
    ['numbers under an unknown heading', 'Name,Coins\nAda,120', 1, /"Coins".*pointsColumn=2/],
    ['P as the only number', 'Name,P\nAda,120', 1, /pointsColumn=2/],
    ['unknown headings', `Wer,A,B,C,D,E\n${ROWS}`, 1, /no column is headed Name.*nameColumn/],
    ['one number and no header', 'Ada,120\n', 1, /columns=points/],
    ['a name that may end in a number', 'Player 2 5 4 0 1 70\n', 1, /found 6/],
    ['a class list with addresses and no header', 'Ada,ada@example.org', 1, /Add a header/, 'none'],
    ['ranks first and no header', '1,Ada,5,4,0,1,70', 1, /Add a header/],
    ['columns that do not fit the table', CSV, 1, /lists 1, but the table has 5/, 'points'],
    ['a name that is too long', `${'x'.repeat(101)}\n0 0 0 0 1`, 1, /at most 100 characters.*"x{40}…"/],
    ['a control character', 'A\x1b[2J\u202e\n0 0 0 0 1', 1, /control characters.*"A\\u001b\[2J\\u202e"/],
    ['a NUL byte', `${TXT}C\0y\n0 0 0 0 1${'\n'.repeat(300)}`, 5, /control characters/],
    ['a false UTF-8 mark', Buffer.from('\xef\xbb\xbfAda\n0 0 0 0 1\nJos\xe9', 'latin1'), 3, /is not utf-8\./i],
    ['UTF-16 that is cut off', iconv.encode(TXT, 'utf16le', { addBOM: true }).subarray(0, -3), 4, /cut off/],
    ['a workbook', Buffer.from('504b030414000600', 'hex'), 1, /\.xlsx.*CSV UTF-8/],
    ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 1, /\.xls.*CSV UTF-8/],
    ['rich text', '{\\rtf1\\ansi\nAda\\\n5 4 0 1 70}', 1, /plain text/],
    ['the table export', `|${'-'.repeat(59)}|\n| Player Name`, 1, /Export as players.txt, csv or json/],
    ['JSON that is cut off', '{"players":[\n{"name":"Ada"},\n{"name":"B', 3, /cut off/],
    ['JSON with a comma too many', '[\n{"name":"Ada"},\n{"name":"Bo",}]', 3, /broken/],
    ['JSON with no players', '{"league":"main"}', 1, /no list of players/],
    ['JSON with two lists', '{"players":["Ada"],"players":["Bo"]}', 1, /goes on after/],
    ['a JSON name that is a number', '[{"name":7}]', 1, /not text/],
    ['JSON points that only some have', '[{"name":"Ada"},\n{"name":"Bo","points":5}]', 2, /no "points"/],
  ];

  it.each(FAULTS.map(([fault, ...rest]) => [fault, rest] as const))(
    '%s',
    async (_, [file, line, message, columns]) => {
      const { code, errors, message: detail } = await refusal(file, columns);
      expect({ code, errors }).toEqual({
        code: 'invalid-file',
        errors: [{ line, message: expect.stringMatching(message) }],
      });
      expect(detail).toBe(`Line ${line}: ${errors[0].message}`);
    },
  );

  it('each of several faults at once', async () => {
    const { errors } = await refusal('Ada\n1 2 0 0 5\nBo\nCy\n1 1 0 0 -5\nADA\n1 1 0 0 5\n');
    expect(lines(errors)).toEqual([2, 3, 5, 6]);
  });
});

describe('columns', () => {
  it.each(['', 'score', 'points,points', 'none,points', 'points,'])('cannot be "%s"', async (columns) => {
    expect(await refusal(TXT, columns)).toMatchObject({
      code: 'invalid-request',
      errors: [{ field: 'columns' }],
    });
  });

  it('outranks a header, and says so', async () => {
    const result = await read('Name,Email,Score\nAda,ada@example.org,3', 'won');
    expect(shown(result)).toEqual(['Ada: 3 3 0 0 undefined']);
    expect(result.warnings[1].message).toMatch(/headed as points was read as won/);
  });
});

describe('warnings', () => {
  it('do not quote a heading that is a name', async () => {
    const { warnings } = await read('Name,Points,Ada,Bo,Room\nAda,3,x,won,4\nBo,0,lost,x,4');
    expect(warnings).toEqual([{ line: 1, message: 'Columns number 3, number 4, "Room" were left out.' }]);
  });

  it('point out a name that may have swallowed a line', async () => {
    expect(lines((await read('Ada\n5 4 0 1 70\nBo 3 1 2 0 90\n1 1 0 0 4')).warnings)).toEqual([3]);
  });

  it('and errors stop at 50, and say how many more there are', async () => {
    const file = (numbers) => Array.from({ length: 80 }, (_, index) => `P${index}\n${numbers}\n`).join('');
    const { warnings } = await read(file('9 1 1 1 5'));
    const { errors } = await refusal(file('1 9 1 1 5'));
    expect(warnings.slice(50)).toEqual([{ line: 102, message: '30 more warnings from this line on.' }]);
    expect(errors.slice(50)).toEqual([{ line: 102, message: '30 more problems from this line on.' }]);
  });
});

describe('our CSV, opened and saved again by LibreOffice Calc 7.4', () => {
  it.each(['libreoffice-commas.csv', 'libreoffice-utf16-semicolons.csv'])(
    'as %s keeps every name',
    async (file) => {
      const expected = await read(readFileSync('test/fixtures/variants/libreoffice-expected.txt'));
      expect(shown(expected)).toContain('007: 16 13 2 1 11450');
      expect(shown(await read(readFileSync(`test/fixtures/variants/${file}`)))).toEqual(shown(expected));
    },
  );
});

describe('a large file', () => {
  const players = (count) => Array.from({ length: count }, (_, index) => `P${index}\n1 1 0 0 5\n`).join('');

  it('is read up to 200,000 players, while other work goes on', async () => {
    let turns = 0;
    const other = setInterval(() => turns++, 0);
    const result = await read(players(LIMITS.importPlayers)).finally(() => clearInterval(other));
    expect(result.players).toHaveLength(200_000);
    expect(turns).toBeGreaterThan(0);
  });

  it('is refused past either limit', async () => {
    expect(await refusal(players(200_001))).toMatchObject({
      code: 'limit-exceeded',
      message: expect.stringContaining('200,000'),
    });
    expect(await refusal(Buffer.alloc(LIMITS.importBytes + 1, '\n'))).toMatchObject({
      code: 'limit-exceeded',
      message: expect.stringContaining('16 MiB'),
    });
  });

  it.each(['a', '1 ', ',', '"', '[', '{"a":', '\u0301\u0323'])(
    'that is one line of %j is refused',
    async (unit) => {
      expect(await refusal(Buffer.alloc(LIMITS.importBytes, unit))).toMatchObject({
        code: 'invalid-file',
        errors: [{ line: 1 }],
      });
    },
  );
});
