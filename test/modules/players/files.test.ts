import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { LIMITS } from '../../../src/domain/limits.js';
import { useService } from '../../support/service.js';

const service = useService();

const input = (name) => readFileSync(`test/fixtures/inputs/${name}`);
const exported = async (league, format = 'players.txt') =>
  Buffer.from(await (await league.exportBoard({ format })).arrayBuffer());
const board = async (league) => (await exported(league)).toString();
const post = (league, body, query = '', headers = {}) =>
  service.request('POST', `/v1/leagues/${league.slug}/imports${query}`, { body, headers });

const ROWS = input('expected.tsv')
  .toString()
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t'))
  .map(([file, result, note = '']) => ({ file, result, note }));

describe('each file of expected.tsv', () => {
  const WARNINGS = {
    'title-line.txt': { line: 1, message: expect.stringContaining('title') },
    'windows-1252.txt': { line: 1, message: expect.stringContaining('Windows-1252') },
    'counts-do-not-add-up.txt': { line: 2, message: expect.stringContaining('add up to 5') },
    'class-list.csv': { line: 1, message: expect.stringContaining('"Email"') },
  };
  const ERRORS = {
    'six-numbers.txt': [2, /found 6.*columns=played,won,lost,tied,points,skip/],
    'one-number.txt': [2, /found 1.*columns=points/],
    'class-list.txt': [1, /No numbers.*columns=none/],
    'glued-lines.txt': [2, /"Bo Chen" runs on after the numbers/],
    'missing-numbers.txt': [3, /"Bo Chen" has no numbers/],
    'same-name-twice.txt': [3, /repeats the name on line 1/],
    'negative-points.txt': [2, /points is below 0/],
    'more-won-than-played.txt': [2, /more wins \(4\) than games/],
  };

  it('is listed there', () => {
    const files = readdirSync('test/fixtures/inputs').filter((name) => !name.startsWith('expected'));
    expect(ROWS.map(({ file }) => file).sort()).toEqual(files.sort());
  });

  it.each(ROWS.filter(({ result }) => result !== 'refused'))(
    '$file gives $result',
    async ({ file, result, note }) => {
      const league = await service.newLeague();
      const { status, body } = await post(league, input(file));
      expect(status).toBe(201);
      expect(body.warnings).toEqual(note.includes('warning') ? [WARNINGS[file]] : []);
      expect(await board(league)).toBe(result === 'no players' ? '' : input(result).toString());
    },
  );

  it.each(ROWS.filter(({ result }) => result === 'refused'))('$file is refused: $note', async ({ file }) => {
    const league = await service.newLeague();
    const before = await league.get();
    const { status, body } = await post(league, input(file));
    const [line, message] = ERRORS[file];
    expect([status, body.code]).toEqual([422, 'invalid-file']);
    expect(body.errors[0]).toEqual({ line, message: expect.stringMatching(message) });
    expect(await league.get()).toEqual(before);
  });

  it.each([
    ['six-numbers.txt', 'played,won,lost,tied,points,skip', input('expected/clean.txt').toString()],
    ['one-number.txt', 'points', 'Ada King\n0 0 0 0 120\nBo Chen\n0 0 0 0 85\n'],
    ['class-list.txt', 'none', 'Ada King\n0 0 0 0 100\nBo Chen\n0 0 0 0 100\nCy Park\n0 0 0 0 100\n'],
  ])('%s is read with columns=%s', async (file, columns, expected) => {
    const league = await service.newLeague();
    await league.importPlayers(input(file), { columns });
    expect(await board(league)).toBe(expected);
  });
});

describe('an import', () => {
  it.each([
    'text/plain; charset=iso-8859-1',
    'text/csv',
    'application/json',
    'application/x-www-form-urlencoded',
    'multipart/form-data',
    'no type at all',
  ])('goes by the bytes when the content type is "%s"', async (type) => {
    const league = await service.newLeague();
    expect((await post(league, input('utf16le.txt'), '', { 'content-type': type })).status).toBe(201);
    expect(await board(league)).toBe(input('expected/accents.txt').toString());
  });

  it.each(['players.txt', 'csv', 'json'])(
    'of a %s export gives the same board, equals in order',
    async (format) => {
      const [first, second] = [await service.newLeague(), await service.newLeague()];
      await first.importPlayers(
        Buffer.from('Zoë\n1 1 0 0 70\n李雷\n0 0 0 0 1000000000000000\nAda\n6 2 2 1 70\n'),
      );
      await first.addPlayer('Chen, "Bo"');
      const file = await exported(first, format);

      expect(await second.importPlayers(file)).toMatchObject({ imported: 4, skipped: 0 });
      expect(await board(second)).toBe(
        '李雷\n0 0 0 0 1000000000000000\nChen, "Bo"\n0 0 0 0 100\nZoë\n1 1 0 0 70\nAda\n6 2 2 1 70\n',
      );
      // JSON also holds the league, its position and its players' ids, which an import does not carry over.
      const carried = (bytes) => bytes.toString().replace(/"(?:league|id)":"[^"]*"|"position":\d+/g, '');
      expect(carried(await exported(second, format))).toBe(carried(file));
    },
  );

  it('names every bad line, and stores none of the good ones', async () => {
    const league = await service.newLeague();
    const before = await league.get();
    const { body } = await post(league, 'Ada\n1 1 0 0 5\nBo\n1 2 0 0 5\nCy\nDi\n1 1 0 0 5\nada\n1 1 0 0 5\n');
    expect(body.errors.map(({ line }) => line)).toEqual([4, 5, 8]);
    expect(await league.get()).toEqual(before);
    expect(
      await service.sql('SELECT FROM texts WHERE league_id = $1', [await service.leagueId(league)]),
    ).toEqual([]);
  });

  it("gives a class list the league's starting points", async () => {
    const league = await service.newLeague({ startingPoints: 20 });
    await league.importPlayers(input('class-list.csv'));
    expect(await board(league)).toBe('Ada King\n0 0 0 0 20\nChen, Bo\n0 0 0 0 20\n');
  });

  it('shows what a dry run would do, and stores nothing', async () => {
    const league = await service.newLeague();
    const before = await league.get();
    const { status, body } = await post(league, input('title-line.txt'), '?dryRun=true');
    expect(status).toBe(200);
    expect(body).toMatchObject({ imported: 3, skipped: 0, warnings: [{ line: 1 }] });
    expect(body.preview[0]).toEqual({
      line: 3,
      name: 'John Doe',
      played: 5,
      won: 4,
      lost: 0,
      tied: 1,
      points: 70,
    });
    expect(await league.get()).toEqual(before);
  });

  it('refuses a name that the league has, unless told to skip it', async () => {
    const league = await service.newLeague();
    await league.addPlayer('LISA SMITH');
    for (const query of ['', '?dryRun=true']) {
      const { status, body } = await post(league, input('clean.txt'), query);
      expect([status, body.code, body.errors[0].line]).toEqual([409, 'player-exists', 3]);
    }
    expect((await league.get()).players).toBe(1);

    expect(await league.importPlayers(input('clean.txt'), { skipExisting: true })).toMatchObject({
      imported: 2,
      skipped: 1,
    });
    expect(await board(league)).toBe(
      'LISA SMITH\n0 0 0 0 100\nJohn Doe\n5 4 0 1 70\nAndrew Whittaker\n7 0 7 0 55\n',
    );
  });

  it.each(['players.txt', 'csv', 'json'])(
    "of an empty league's %s carries the head as its receipt",
    async (format) => {
      const league = await service.newLeague();
      const { head } = await league.get();
      const result = await league.importPlayers(await exported(league, format));
      expect(result).toEqual({
        imported: 0,
        skipped: 0,
        warnings: [],
        receipt: expect.objectContaining(head),
      });
    },
  );

  it('refuses columns that it does not know', async () => {
    const { status, body } = await post(await service.newLeague(), input('clean.txt'), '?columns=score');
    expect([status, body.errors[0].field]).toEqual([400, 'columns']);
  });
});

describe('the limits of an import', () => {
  const padded = (size) => Buffer.concat([input('clean.txt'), Buffer.alloc(size, '\n')], size);
  const names = (count) => Array.from({ length: count }, (_, index) => `P${index}\n`).join('');

  it('take 16 MiB, and not a byte more', async () => {
    const league = await service.newLeague();
    const { status, body } = await post(league, padded(LIMITS.importBytes + 1));
    expect([status, body.code, body.detail]).toEqual([413, 'too-large', expect.stringContaining('16 MiB')]);
    expect((await post(league, padded(LIMITS.importBytes))).body.imported).toBe(3);
  });

  it('refuse a player more than 200,000', async () => {
    const league = await service.newLeague();
    const { status, body } = await post(league, names(200_001), '?columns=none');
    expect([status, body.code, body.detail]).toEqual([
      422,
      'limit-exceeded',
      expect.stringContaining('200,000'),
    ]);
    expect((await league.get()).players).toBe(0);
  });
});
