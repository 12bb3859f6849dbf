import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import stringWidth from 'string-width';
import { renderBoard } from '../../src/formats/board-export.js';

const row = (name, played = 0, won = 0, lost = 0, tied = 0, points = 100) => {
  return { id: 'id', rank: 1, name, played, won, lost, tied, points };
};
const render = (format, rows) => [...renderBoard(format, { league: 'main', position: 7, rows })].join('');

const BOARD = [
  row('Lisa Smith', 16, 13, 2, 1, 105),
  row('John Doe', 5, 4, 0, 1, 70),
  row('Andrew Whittaker', 7, 0, 7, 0, 55),
].map((player, index) => ({ ...player, id: `id-${index + 1}`, rank: index + 1 }));

function firstTableOf(transcript) {
  const text = readFileSync(`test/fixtures/transcripts/${transcript}`, 'utf8');
  return /(?:^\|.*\n)+/m.exec(text)![0];
}

describe('players.txt', () => {
  it('is two lines a player, with no mark', () => {
    expect(render('players.txt', BOARD)).toBe(
      readFileSync('test/fixtures/inputs/expected/clean.txt', 'utf8'),
    );
    expect(render('players.txt', [])).toBe('');
  });
});

describe('the table', () => {
  it("is the console's, with players and without", () => {
    expect(render('table', BOARD)).toBe(firstTableOf('console.txt'));
    expect(render('table', [])).toBe(firstTableOf('console-no-file.txt'));
  });

  it('stays 61 wide for as long as everything fits', () => {
    const lines = render('table', [row('x'.repeat(30), 99, 99, 0, 0, 999_999)]).split('\n');
    expect(lines[3]).toBe('| xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx 99 99  0  0  100.0% 999999 |');
  });

  it('widens a column for all rows, and cuts nothing', () => {
    const rows = [
      row('Maria de los Angeles Fernandez Ruiz', 100, 23, 77, 0, 1_234_567),
      row('Bo', 80, 49, 31),
    ];
    expect(render('table', rows).split('\n')).toEqual([
      '|------------------------------------------------------------------|',
      '| Player Name                           P  W  L  T  W-Rate  Points |',
      '|------------------------------------------------------------------|',
      '| Maria de los Angeles Fernandez Ruiz 100 23 77  0   23.0% 1234567 |',
      '| Bo                                   80 49 31  0   61.3%     100 |',
      '|------------------------------------------------------------------|',
      '',
    ]);
  });

  it.each([
    ['李雷', 4],
    ['김민준 Kim', 10],
    ['Иван', 4],
    ['👩‍👩‍👧 🇳🇿', 5],
    ['q\u0303', 1],
  ])('gives %s a width of %d', (name, width) => {
    expect(render('table', [row(name)])).toContain(`| ${name}${' '.repeat(30 - width)}  0  0`);
  });

  it('lines up every letter that it counts without measuring', () => {
    const letters = Array.from({ length: 0xd7a4 - 0xa1 }, (_, index) => String.fromCharCode(0xa1 + index));
    const names = letters
      .filter((letter, index) => /\p{L}/u.test(letter) && (letter < '\u3400' || index % 50 === 0))
      .map((letter) => `a ${letter} a`);
    const lines = render(
      'table',
      names.map((name) => row(name)),
    )
      .trimEnd()
      .split('\n');
    expect(lines.filter((line) => stringWidth(line) !== 61)).toEqual([]);
  });
});

describe('CSV', () => {
  const HEADER = '\ufeffName,Played,Won,Lost,Tied,Points,Rank,Win rate\r\n';

  it('has the mark and the line ends that Excel expects', () => {
    expect(render('csv', BOARD)).toBe(
      `${HEADER}Lisa Smith,16,13,2,1,105,1,81.2\r\nJohn Doe,5,4,0,1,70,2,80.0\r\nAndrew Whittaker,7,0,7,0,55,3,0.0\r\n`,
    );
    expect(render('csv', [])).toBe(HEADER);
  });

  it.each([
    ['=1+1', "'=1+1"],
    ["'=1+1", "''=1+1"],
    ['+x', "'+x"],
    ['-x', "'-x"],
    ['@SUM(A1)', "'@SUM(A1)"],
    ['＝A', "'＝A"],
    ['x;=1+1', '"x;=1+1"'],
    ['007', "'007"],
    ['5 4 0 1 70', "'5 4 0 1 70"],
    ['March 5', "'March 5"],
    ['True', "'True"],
    ['Name,Points', '"Name,Points"'],
    ['Dwayne "Rock" J', '"Dwayne ""Rock"" J"'],
    ["'t Hooft", "'t Hooft"],
    ['Player 1', 'Player 1'],
    ['😀', '😀'],
  ])('writes the name %s as %s', (name, cell) => {
    expect(render('csv', [row(name)])).toBe(`${HEADER}${cell},0,0,0,0,100,1,0.0\r\n`);
  });
});

describe('JSON', () => {
  it('is one player a line', () => {
    expect(render('json', BOARD.slice(0, 2)).split('\n')).toEqual([
      '{"league":"main","position":7,"players":[',
      '{"id":"id-1","name":"Lisa Smith","rank":1,"played":16,"won":13,"lost":2,"tied":1,"winRate":81.2,"points":105},',
      '{"id":"id-2","name":"John Doe","rank":2,"played":5,"won":4,"lost":0,"tied":1,"winRate":80,"points":70}',
      ']}',
      '',
    ]);
    expect(render('json', [])).toBe('{"league":"main","position":7,"players":[\n]}\n');
  });

  it('is whole across chunks', () => {
    const names = Array.from({ length: 1_001 }, (_, index) => `Player ${index}`);
    const { players } = JSON.parse(
      render(
        'json',
        names.map((name) => row(name)),
      ),
    );
    expect(players.map(({ name }) => name)).toEqual(names);
  });
});

it.each(['players.txt', 'table', 'csv', 'json'] as const)('%s comes a chunk at a time', (format) => {
  let namesRead = 0;
  const player = Object.defineProperty(row(''), 'name', { get: () => `The player numbered ${++namesRead}` });
  const [first, second] = renderBoard(format, {
    league: 'main',
    position: 1,
    rows: Array(50_000).fill(player),
  });
  expect([typeof first, typeof second]).toEqual(['string', 'string']);
  expect(namesRead).toBeLessThan(2_000);
});
