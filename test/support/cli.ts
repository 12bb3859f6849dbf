import { spawn, spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import type { LeagueClient } from '../../src/client/index.js';
import { ADMIN_KEY } from './service.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PROGRAM = join(ROOT, 'dist/src/cli/main.js');

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
}

export interface Outcome {
  status: number | null;
  signal: string | null;
  stdout: string;
  stderr: string;
}

const scratch = mkdtempSync(join(tmpdir(), 'playledger-cli-'));
const running = new Set<ReturnType<typeof spawn>>();

afterAll(() => {
  for (const child of running) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

export function newFolder() {
  return mkdtempSync(join(scratch, 'folder-'));
}

export function fixture(path: string) {
  return join(ROOT, 'test/fixtures', path);
}

export function textOf(...path: string[]) {
  return readFileSync(join(...path), 'utf8');
}

/** A child has only the settings that its test gives it, never the suite's. */
function environment(settings = {}) {
  const isSetting = /^(DATABASE_URL|HOST|PORT|NODE_OPTIONS|PLAYLEDGER_.*)$/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting.test(name))),
    ...settings,
  };
}

/** Starts any program, to be typed at and watched. */
export function start(command: string, args: string[], { cwd = newFolder(), env }: RunOptions = {}) {
  const child = spawn(command, args, { cwd, env: environment(env) });
  running.add(child);
  const seen = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (seen.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (seen.stderr += text));
  child.stdin.on('error', () => undefined);
  const ended = new Promise<Outcome>((resolve, reject) => {
    child.on('error', reject).on('close', (status, signal) => {
      running.delete(child);
      resolve({ status, signal, ...seen });
    });
  });

  let read = 0;
  return {
    child,
    cwd,
    ended,
    type: (...lines: string[]) => void child.stdin.write(typed(...lines)),
    /** Waits for this text on standard output, and gives what came since the last wait. */
    async shows(text: string) {
      while (!seen.stdout.includes(text, read)) {
        if (!running.has(child)) throw new Error(`Ended before "${text}":\n${seen.stdout}\n${seen.stderr}`);
        await Promise.race([new Promise((resolve) => child.stdout.once('data', resolve)), ended]);
      }
      return seen.stdout.slice(read, (read = seen.stdout.indexOf(text, read) + text.length));
    },
  };
}

/** Optimising PGlite's code in the background costs a short run a third of its processor time, and gains it nothing. */
const NODE_FLAGS = ['--liftoff-only'];

export function launch(args: string[], options?: RunOptions) {
  return start(process.execPath, [...NODE_FLAGS, PROGRAM, ...args], options);
}

/** Runs the built program to its end. */
export function playledger(args: string[], options: RunOptions = {}) {
  const { child, ended } = launch(args, options);
  child.stdin.end(options.input);
  return ended;
}

export function typed(...lines: string[]) {
  return lines.map((line) => `${line}\n`).join('');
}

/** util-linux's `script` lends a program a real terminal. Other systems' takes other flags. */
export const canLendTerminal = /util-linux/.test(
  spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '',
);

export function launchOnTerminal(args: string[], options: RunOptions = {}) {
  const words = [process.execPath, ...NODE_FLAGS, PROGRAM, ...args].map(
    (word) => `'${word.replaceAll("'", `'\\''`)}'`,
  );
  const env = { TERM: 'xterm', SHELL: '/bin/sh', ...options.env };
  return start('script', ['-qec', `exec ${words.join(' ')}`, '/dev/null'], { ...options, env });
}

export const asModule = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;

// An import hook would cost every child a thread. This sees only CommonJS, so it knows Nest by reflect-metadata.
const refuseServer = asModule(`import { Module } from 'node:module';
const compile = Module.prototype._compile;
Module.prototype._compile = function (source, path, ...rest) {
  if (/node_modules.(reflect-metadata|typeorm|pg|fastify)\\b/.test(path)) throw new Error('Loaded the server');
  return compile.call(this, source, path, ...rest);
};`);

/** With these settings, a child fails as soon as it loads the server's packages. */
export const WITHOUT_SERVER = { NODE_OPTIONS: `--import=${refuseServer}` };

/** The flags that reach a test's service, as its admin unless another key is given. */
export function through({ url }: { url: string }, league?: { slug: string }, key = ADMIN_KEY) {
  return ['--url', url, '--key', key, ...(league ? ['--league', league.slug] : [])];
}

/** A new folder that holds one of the input fixtures as players.txt. */
export function folderWith(input: string, name = 'players.txt') {
  const folder = newFolder();
  copyFileSync(fixture(`inputs/${input}`), join(folder, name));
  return folder;
}

export async function boardOf(league: LeagueClient) {
  return (await league.exportBoard()).text();
}
