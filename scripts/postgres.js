// A throw-away PostgreSQL server. `node scripts/postgres.js COMMAND…` runs a command with DATABASE_URL set to one.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { constants, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const DEBIAN = '/usr/lib/postgresql';
const START_TRIES = 10;
// Its input closes however this process ends, SIGKILL included.
const JANITOR = 'read _; "$1" stop -D "$2/data" -m immediate; rm -rf "$2"';

const outputOf = (command, ...args) => spawnSync(command, args, { encoding: 'utf8' }).stdout?.trim();

/** The folder of the server's programs, if they are installed. */
export function postgresPrograms() {
  const majors = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  return [
    ...majors.map((major) => join(DEBIAN, major, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
    outputOf('pg_config', '--bindir'),
  ].find(
    (folder) => folder && ['initdb', 'pg_ctl', 'postgres'].every((name) => existsSync(join(folder, name))),
  );
}

/** Options for `spawn`. PostgreSQL and PgBouncer refuse to run as root. */
export function serverUser() {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(outputOf('id', flag, 'postgres')));
  if (!uid) throw new Error('PostgreSQL will not run as root, and there is no user "postgres" to run it as.');
  return { uid, gid };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** `settings` are added to postgresql.conf, and its folder is made in `parent`. Durability is PostgreSQL's default. */
export async function startPostgres({ settings = {}, parent = tmpdir() } = {}) {
  const programs = postgresPrograms();
  if (!programs)
    throw new Error("PostgreSQL's programs are missing. Install them: apt-get install postgresql.");
  const user = serverUser();
  const folder = mkdtempSync(join(parent, 'playledger-postgres-'));
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const [data, log] = [join(folder, 'data'), join(folder, 'log')];

  const janitor = spawn('sh', ['-c', JANITOR, 'sh', join(programs, 'pg_ctl'), folder], {
    ...user,
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const removed = once(janitor, 'exit');
  janitor.unref();
  async function remove() {
    janitor.ref();
    janitor.stdin.end();
    await removed;
  }

  const run = (program, ...args) =>
    promisify(execFile)(join(programs, program), ['-D', data, ...args], { ...user, cwd: folder });

  async function start() {
    for (let tried = 1; ; tried++) {
      try {
        return void (await run('pg_ctl', 'start', '--wait', '--timeout=300', '--log', log));
      } catch (cause) {
        // While the server is down, an outgoing connection may borrow its port for a moment.
        if (tried < START_TRIES) await setTimeout(200);
        else
          throw new Error(`PostgreSQL did not start:\n${readFileSync(log, 'utf8').slice(-2000)}`, { cause });
      }
    }
  }

  async function stop(mode = 'fast') {
    await run('pg_ctl', 'stop', '--wait', '--timeout=300', '--mode', mode);
  }

  try {
    await run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
    const port = await freePort();
    const lines = Object.entries({
      listen_addresses: '127.0.0.1',
      port,
      unix_socket_directories: '',
      ...settings,
    });
    appendFileSync(
      join(data, 'postgresql.conf'),
      lines.map(([name, value]) => `${name} = '${String(value).replaceAll("'", "''")}'\n`).join(''),
    );
    await start();
    return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, port, folder, stop, start, remove };
  } catch (error) {
    await remove();
    throw error;
  }
}

async function runWithPostgres(words) {
  const skipsFsync = words[0] === '--no-fsync';
  const [command, ...args] = words.slice(Number(skipsFsync));
  if (command === undefined) {
    console.error('Usage: node scripts/postgres.js [--no-fsync] COMMAND…');
    return 2;
  }
  const postgres = await startPostgres({ settings: skipsFsync ? { fsync: 'off' } : {} });
  try {
    const child = spawn(command, args, {
      stdio: 'inherit',
      env: { ...process.env, DATABASE_URL: postgres.url },
    });
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
    const [status, signal] = await once(child, 'exit');
    return status ?? 128 + constants.signals[signal];
  } finally {
    await postgres.remove();
  }
}

if (existsSync(process.argv[1] ?? '') && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  runWithPostgres(process.argv.slice(2)).then(
    (status) => (process.exitCode = status),
    (error) => {
      console.error(error.message);
      process.exitCode = 1;
    },
  );
}
