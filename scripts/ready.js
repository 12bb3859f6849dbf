// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a bare clone.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = ['src', 'generated', 'migrations', 'web', 'tsconfig.json', 'package-lock.json'];

function changedMs(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => changedMs(join(path, name))));
}

function run(what, command) {
  console.error(`${what}…`);
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedMs('node_modules/.package-lock.json') < changedMs('package-lock.json')) {
  run('Installing', 'npm ci --include=dev --ignore-scripts --no-audit --loglevel=error');
}
if (changedMs('dist/.built') < Math.max(...SOURCES.map(changedMs))) {
  run('Building', 'node scripts/build.js');
}
