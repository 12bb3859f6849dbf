import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, it } from '@jest/globals';
import type { LeagueClient, Receipt } from '../../src/client/index.js';
import { startProxy } from '../client/flaky-proxy.js';
import {
  launch,
  newFolder,
  playledger,
  PROGRAM,
  start,
  textOf,
  through,
  WITHOUT_SERVER,
} from '../support/cli.js';
import { useService } from '../support/service.js';

const service = useService();
const folder = newFolder();
const archive = join(folder, 'league.ndjson');
const FIRST_BOARD = 'Ada\n0 0 0 0 100\n';
let league: LeagueClient;
let receipt: Receipt;

const run = (...args: string[]) =>
  playledger([...through(service, league), ...args], { cwd: folder, env: WITHOUT_SERVER });
const verify = (...args: string[]) => playledger(['verify', ...args], { cwd: folder, env: WITHOUT_SERVER });

beforeAll(async () => {
  league = await service.newLeague();
  const { id: playerId } = await league.addPlayer('Ada');
  await league.takeSnapshot({ label: 'start' });
  service.seedSource.nextSecrets('rock');
  const game = await league.placeBid({ kind: 'rock-paper-scissors', playerId, bid: 30, debug: true });
  ({ receipt } = await league.throwHand(game.id, 'paper'));
  await league.correctPoints(playerId, { delta: -5, note: 'Late\nagain' });
  await league.placeBid({ kind: 'code-break', playerId, bid: 1 });
  expect((await run('archive', '--output', archive)).status).toBe(0);
});

describe('export', () => {
  it.each(['players.txt', 'table', 'csv', 'json'] as const)(
    "prints the service's %s, byte for byte",
    async (format) => {
      const served = Buffer.from(await (await league.exportBoard({ format })).arrayBuffer()).toString();
      expect(await run('export', '--format', format)).toMatchObject({
        status: 0,
        stdout: served,
        stderr: '',
      });
    },
  );

  it('writes a past board to a file', async () => {
    expect(await run('export', '--at', 'snapshot:start', '--output', 'past.txt')).toMatchObject({
      status: 0,
      stdout: '',
    });
    expect(textOf(folder, 'past.txt')).toBe(FIRST_BOARD);
  });

  it.each([
    [['--at', 'yesterday'], 2, /must be a position/],
    [['--at', 'snapshot:end'], 1, /no snapshot end/],
    [['--league', 'nowhere'], 1, /nowhere/],
    [['--key', 'wrong'], 1, /--key or PLAYLEDGER_KEY/],
    [['--output', 'no/such/folder'], 1, /Cannot write no\/such\/folder: no such file/],
  ])('%j fails with a cause', async (args, status, cause) => {
    expect(await run('export', ...args)).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });
});

describe('output', () => {
  it.each([
    ['export', 'break-off'],
    ['archive', 'break-off'],
    ['archive', 'end-early'],
  ] as const)('of %s leaves the older file alone after a %s', async (command, mishap) => {
    const proxy = await startProxy(service.url, ({ url }) => (url!.includes(command) ? mishap : undefined));
    const cwd = newFolder();
    writeFileSync(join(cwd, 'saved'), 'older');
    const broken = await playledger([command, '--output', 'saved', ...through(proxy, league)], { cwd });
    proxy.close();
    expect(broken).toMatchObject({ status: 1, stderr: expect.stringContaining('broke off') });
    expect(readdirSync(cwd)).toEqual(['saved']);
    expect(textOf(cwd, 'saved')).toBe('older');
  });

  it('leaves no file after Ctrl-C', async () => {
    const proxy = await startProxy(service.url, ({ url }) =>
      url!.includes('archive') ? 'stall' : undefined,
    );
    const { child, cwd, ended } = launch(['archive', '--output', 'saved', ...through(proxy, league)]);
    while (readdirSync(cwd).length === 0 && child.exitCode === null) await sleep(20);
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ signal: 'SIGINT', stderr: '' });
    proxy.close();
    expect(readdirSync(cwd)).toEqual([]);
  });

  it.each(['export', 'history', 'archive', 'audit'])(
    'of %s ends quietly when nobody reads it',
    async (command) => {
      const { child, ended } = launch([command, ...through(service, league)]);
      child.stdout.destroy();
      expect(await ended).toMatchObject({ status: 0, stderr: '' });
    },
  );
});

describe('history', () => {
  it('gives each event one line', async () => {
    const lines = (await run('history')).stdout.trimEnd().split('\n');
    expect(lines).toHaveLength((await league.get()).head.position);
    expect(lines[1]).toMatch(/^ 2 {2}[\dT:-]+Z {2}Ada joined the league with 100 points\. By the admin\.$/);
  });

  it('goes on past the first page', async () => {
    const large = await service.newLeague();
    const names = Array.from({ length: 1200 }, (_, number) => `Player ${number}\n`);
    await large.importPlayers(Buffer.from(names.join('')), { columns: 'none' });
    const { stdout } = await playledger(['history', ...through(service, large)]);
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => parseInt(line)),
    ).toEqual(Array.from({ length: 1201 }, (_, at) => at + 1));
  });

  it("adds up a player's statement", async () => {
    const { stdout } = await run('history', '--player', 'ada');
    expect(stdout.match(/(?<=Z) +\S+ +\d+/g)).toEqual([
      '    +100     100',
      '     +30     130',
      '      -5     125',
    ]);
    expect(stdout).toMatch(/"Late again" By the admin.\nAda: the changes add up to 125 points.\n$/);
  });

  it('says when there is no such player', async () => {
    expect(await run('history', '--player', 'Bo')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no player called "Bo"'),
    });
  });
});

describe('verify', () => {
  it('says what is proven and what is not', async () => {
    const { status, stdout } = await verify(archive);
    const { position, hash } = (await league.get()).head;
    expect(status).toBe(0);
    expect(stdout).toContain(`OK: the archive of ${league.slug}, with ${position} events`);
    expect(stdout).toMatch(
      /Not proven: .*--receipt.*\nNot proven: .*1 open game.*\nNot proven: .*1 debug game/,
    );
    expect(stdout).toContain(`${position}:${hash}`);
  });

  it('prints a past board alone on standard output', async () => {
    expect(await verify(archive, '--export', 'players.txt', '--at', 'snapshot:start')).toMatchObject({
      status: 0,
      stdout: FIRST_BOARD,
      stderr: expect.stringMatching(/^OK/),
    });
  });

  it('says when a file was the board, or that it never was', async () => {
    writeFileSync(join(folder, 'true.txt'), FIRST_BOARD);
    writeFileSync(join(folder, 'false.txt'), 'Ada\n0 0 0 0 101\n');
    expect((await verify(archive, '--board', 'true.txt')).stdout).toContain(
      'true.txt was the board at positions 2 to 5',
    );
    expect(await verify(archive, '--board', 'false.txt')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('never the board'),
    });
  });

  it('names the position of a changed event, and then prints no board', async () => {
    writeFileSync(join(folder, 'changed'), textOf(archive).replace('"bid":30', '"bid":90'));
    expect(await verify('changed', '--export', 'table')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^FAILED.*\n {2}Position 5: /),
    });
  });

  it('reads a pipe', async () => {
    const pipeline = start('sh', ['-c', 'cat "$0" | "$1" "$2" verify -', archive, process.execPath, PROGRAM]);
    expect(await pipeline.ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/^OK/) });
  });

  it.each([
    [['missing.ndjson'], 1, /Cannot use missing.ndjson: no such file/],
    [[archive, '--at', '9999'], 2, /9999/],
  ])('%j fails with one line', async (args, status, cause) => {
    expect(await verify(...args)).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringMatching(`^playledger: .*${cause.source}.*\n$`),
    });
  });
});

describe.each([
  ['verify', (...args: string[]) => verify(archive, ...args)],
  ['audit', (...args: string[]) => run('audit', ...args)],
])('%s --receipt', (_, check) => {
  it('proves the history up to a true receipt', async () => {
    expect(await check('--receipt', `${receipt.position}:${receipt.hash}`)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`Proven: nothing up to position ${receipt.position} was rewritten`),
      stderr: '',
    });
  });

  it('fails on a false one among true ones', async () => {
    const receipts = ['--receipt', `2:${receipt.hash}`, '--receipt', `${receipt.position}:${receipt.hash}`];
    expect(await check(...receipts)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^FAILED.*\n {2}Position 2: /),
    });
  });
});

it('rebuild says how far it got', async () => {
  const { position } = (await league.get()).head;
  expect((await run('rebuild')).stdout).toBe(
    `Rebuilt the views of ${league.slug} from ${position} events, up to position ${position}.\n`,
  );
});
