import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { reasonOf } from '../failure.js';

const KEPT_CHARACTERS = 16_000;
const SHOWN = { lines: 10, characters: 300 };
const GRACE_MS = 1_000;

/**
 * Runs the command in $1 beside a watchdog, which waits on a pipe that only we hold open. So the process group ends even
 * if we are killed outright, and its id is not given to another program while we may still signal it.
 */
const SHELL_SCRIPT = `(trap '' TERM; read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &
exec sh -c "$1" 2>&1 3<&-`;

/** The process group of a bot, and those that its descendants have made for themselves. */
function groupsUnder(leader: number): number[] {
  const { output } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], {
    encoding: 'utf8',
  });
  const rows = [...String(output).matchAll(/(\d+) +(\d+) +(\d+)/g)].map((row) => row.slice(1).map(Number));
  const groups = new Set([leader]);
  for (const group of groups) {
    const members = rows.filter(([, , pgid]) => pgid === group).map(([pid]) => pid);
    for (const [, parent, pgid] of rows) if (pgid && members.includes(parent)) groups.add(pgid);
  }
  return [...groups];
}

/** A bot's shell command, with every process that it starts, and the end of what they print. */
export class BotProcess {
  /** How the command ended by itself, worded to follow "It". */
  ending?: string;

  private readonly child: ChildProcess;
  private readonly silent: Promise<unknown>;
  private readonly groups = new Set<number>();
  private stopping?: Promise<void>;
  private isKilled = false;
  private output = '';

  constructor(command: string, env: NodeJS.ProcessEnv) {
    this.child = spawn('sh', ['-c', SHELL_SCRIPT, 'sh', command], {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
    });
    this.child.on('error', (error) => (this.ending = `could not be started by sh: ${reasonOf(error)}`));
    this.child.on('exit', (status, signal) => {
      if (!this.stopping)
        this.ending = signal ? `was ended by ${signal}` : `exited with status ${status ?? 0}`;
    });
    this.child.stdout
      ?.setEncoding('utf8')
      .on('data', (text: string) => (this.output = (this.output + text).slice(-KEPT_CHARACTERS)));
    this.silent = new Promise((resolve) => this.child.stdout?.on('close', resolve));
  }

  lastLines(): string[] {
    return this.output
      .split(/[\r\n]+/)
      .filter((line) => line.trim() !== '')
      .slice(-SHOWN.lines)
      .map((line) => line.replaceAll('\t', '    '))
      .map((line) => (line.length > SHOWN.characters ? `${line.slice(0, SHOWN.characters)}…` : line));
  }

  /** Asks its processes to end, and kills those that have not within a second. */
  stop(): Promise<void> {
    return (this.stopping ??= (async () => {
      const ended = (): Promise<unknown> =>
        Promise.race([this.silent, sleep(GRACE_MS, null, { ref: false })]);
      this.signal('SIGTERM');
      await ended();
      this.kill();
      await ended();
      for (const stream of this.child.stdio) stream?.destroy();
    })());
  }

  kill(): void {
    this.signal('SIGKILL');
    this.isKilled = true;
  }

  private signal(signal: NodeJS.Signals): void {
    if (this.child.pid === undefined || this.isKilled) return;
    for (const group of groupsUnder(this.child.pid)) this.groups.add(group);
    for (const group of this.groups) {
      try {
        process.kill(-group, signal);
      } catch {
        // The group has ended already.
      }
    }
  }
}
