// Compiles the service and the page into dist/, and packs an empty embedded store.
// It is a script so that it runs in any shell.
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(...args) {
  // Progress goes to standard error: `npm pack --json` runs this, and owns standard output.
  const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

rmSync('dist', { recursive: true, force: true });
run('node_modules/typescript/bin/tsc', '-p', 'tsconfig.json');
run('node_modules/vite/bin/vite.js', 'build', 'web', '--logLevel', 'warn');
const { packEmptyStore } = await import('../dist/src/database/empty-store.js');
const scratch = mkdtempSync(join(tmpdir(), 'playledger-build-'));
await packEmptyStore(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
chmodSync('dist/src/cli/main.js', 0o755);
writeFileSync('dist/.built', '');
