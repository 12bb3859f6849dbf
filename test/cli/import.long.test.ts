import { readdirSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { boardOf, fixture, folderWith, newFolder, playledger, textOf, through } from '../support/cli.js';
import { useService } from '../support/service.js';

const service = useService();
const input = (name: string) => fixture(`inputs/${name}`);
const ROWS = textOf(input('expected.tsv'))
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t') as [string, string, string]);

/** What the note in expected.tsv says that the user is told. */
function toldBy(note: string) {
  const line = /line (\d)(?: or (\d))?/.exec(note);
  if (line) return new RegExp(`line [${line[1]}${line[2] ?? ''}]:`, 'i');
  if (note.includes('character set')) return /Windows-1252/i;
  if (note.includes('column left out')) return /Email/;
  return note.includes('columns=none') ? /--columns none/ : /^$/;
}

describe('each file of expected.tsv', () => {
  it.each(ROWS)('%s gives %s, through import and play', async (file, result, note = '') => {
    const [imported, played] = [await service.newLeague(), await service.newLeague()];
    const cwd = folderWith(file);
    const [byImport, byPlay] = await Promise.all([
      playledger(['import', input(file), ...through(service, imported)]),
      playledger(['play', ...through(service, played)], { cwd }),
    ]);

    const refused = result === 'refused';
    const board = result.startsWith('expected/') ? textOf(input(result)) : '';
    expect(byImport).toMatchObject({ status: refused ? 1 : 0, stderr: expect.stringMatching(toldBy(note)) });
    expect(await boardOf(imported)).toBe(board);
    expect(byPlay.stderr).toMatch(toldBy(note));
    expect(byPlay.stdout.split('\n')[0]).toBe(
      refused ? 'ERROR: Cannot load players info.' : 'Players info successfully loaded.',
    );
    expect(textOf(cwd, 'output.txt')).toBe(board);
  });

  it.each([
    ['six-numbers.txt', 'played,won,lost,tied,points,skip', textOf(input('expected/clean.txt'))],
    ['one-number.txt', 'points', 'Ada King\n0 0 0 0 120\nBo Chen\n0 0 0 0 85\n'],
    ['class-list.txt', 'none', 'Ada King\n0 0 0 0 100\nBo Chen\n0 0 0 0 100\nCy Park\n0 0 0 0 100\n'],
  ])('%s shows its way out as a flag: --columns %s', async (file, columns, board) => {
    const league = await service.newLeague();
    const command = ['import', input(file), ...through(service, league)];
    expect((await playledger(command)).stderr).toContain(`--columns ${columns}`);
    expect((await playledger([...command, '--columns', columns])).status).toBe(0);
    expect(await boardOf(league)).toBe(board);
  });
});

describe('import', () => {
  it('reads standard input, and gives the receipt', async () => {
    const league = await service.newLeague();
    const { stdout } = await playledger(['import', '-', ...through(service, league)], {
      input: 'Ada\n0 0 0 0 7\n',
    });
    const { position, hash } = (await league.get()).head;
    expect(stdout).toBe(`Imported 1 player into ${league.slug}.\nReceipt: ${position}:${hash}\n`);
  });

  it('names a player who is already there, and skips them when told', async () => {
    const league = await service.newLeague();
    await league.addPlayer('john doe');
    const command = ['import', input('clean.txt'), ...through(service, league)];
    const refused = await playledger(command);
    expect(refused).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/--skip-existing.*Line 1: .*John Doe/s),
    });
    const rehearsed = await playledger([...command, '--skip-existing', '--dry-run']);
    expect(rehearsed.stdout).toContain('Line 3: Lisa Smith: played 16, won 13, lost 2, tied 1, points 105');
    expect((await playledger([...command, '--skip-existing'])).stdout).toMatch(
      /^Imported 2 players.*leaving out 1/,
    );
  });

  it('creates a missing league, but not for a dry run or a bad file', async () => {
    const league = service.client().league('year-9');
    const into = through(service, league);
    expect((await playledger(['import', input('clean.txt'), '--dry-run', ...into])).stdout).toMatch(
      /^Would import 3/,
    );
    expect((await playledger(['import', input('glued-lines.txt'), ...into])).status).toBe(1);
    await expect(league.get()).rejects.toMatchObject({ code: 'league-not-found' });
    await playledger(['import', input('clean.txt'), ...into]);
    expect(await league.get()).toMatchObject({ players: 3 });
  });

  it.each([
    [['missing.txt'], 1, /Cannot read missing.txt: no such file/],
    [['/dev/zero'], 1, /at most 16 MiB/],
    [[input('clean.txt'), '--columns', 'height'], 2, /height/],
    [[input('clean.txt'), '--dry-run'], 0, /^$/],
  ])('%j makes no data folder', async (args, status, told) => {
    const cwd = newFolder();
    expect(await playledger(['import', ...args], { cwd })).toMatchObject({
      status,
      stderr: expect.stringMatching(told),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });
});
