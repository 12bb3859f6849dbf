import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, serverUser } from '../../scripts/postgres.js';
import { until } from '../faults/waiting.js';
import { findProgram } from './programs.js';

/** So few server connections, taken in turn, that nothing kept in a session could be found again. */
export async function startPgBouncer(postgres: { port: number; folder: string }) {
  const [port, file] = [await freePort(), join(postgres.folder, 'pgbouncer.ini')];
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${postgres.port} user=postgres`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    'default_pool_size = 3',
    'server_round_robin = 1',
  ];
  writeFileSync(file, settings.join('\n'));
  const child = spawn(findProgram('pgbouncer'), [file], { ...serverUser(), cwd: '/' });
  const ended = once(child, 'close');
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  await until('PgBouncer', () => {
    if (child.exitCode !== null) throw new Error(`PgBouncer ended: ${log}`);
    return log.includes('process up');
  });
  return {
    urlOf: (database: string) => `postgres://postgres@127.0.0.1:${port}/${database}`,
    pause: () => child.kill('SIGUSR1'),
    resume: () => child.kill('SIGUSR2'),
    get log() {
      return log;
    },
    stop: () => (child.kill('SIGKILL'), ended),
  };
}
