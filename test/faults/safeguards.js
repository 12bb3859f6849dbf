import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './instance.js';

/** How to take each safeguard out of a copy of the built program, and the finding that must then be made. */
export const SAFEGUARDS = {
  'head-guard': {
    store: 'server',
    patch: [
      'event-store/write/guarded-write.js',
      /AND hash = decode\((\$\{add\(from.hash\)\}), 'hex'\)/,
      'AND $1::text IS NOT NULL',
    ],
    finding: /legal command was refused|audit fails/,
  },
  'idempotency-records': {
    store: 'server',
    patch: ['event-store/write/batch.js', /this.unwritten.answers.push\(/, 'void ('],
    finding: /acted twice/,
  },
  'durable-commit': {
    store: 'server',
    patch: ['database/session.js', /idle_session_timeout: 0/, "$&, synchronous_commit: 'off'"],
    finding: /receipts are not in the log/,
  },
  'idle-time-out': {
    store: 'server',
    patch: ['database/session.js', /(idle_in_transaction_session_timeout): [\d_]+/, '$1: 0'],
    finding: /holder of its head is frozen/,
  },
  'embedded-durable-commit': {
    store: 'embedded',
    patch: ['database/engine.js', /'wal_sync_method=fsync'/, "$&, 'synchronous_commit=off'"],
    finding: /receipts are not in the log|was answered 40[14]/,
  },
  outages: {
    store: 'embedded',
    patch: ['event-store/providers.js', /longestDelayMs = [\d_]+/, 'longestDelayMs = 3_600_000'],
    finding: /lost \d+ ms to time in which nobody could move/,
  },
  'import-transaction': {
    store: 'embedded',
    patch: [
      'event-store/write/batch.js',
      /this.cache.trim\(\);/,
      "$& await this.sql.query('COMMIT; BEGIN');",
    ],
    finding: /An import of \d+ players left/,
  },
};

/** Gives the root of the copy. */
export function copyWithout(safeguard) {
  const root = mkdtempSync(join(tmpdir(), 'playledger-unsafe-'));
  process.on('exit', () => rmSync(root, { recursive: true, force: true }));
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(root, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'));

  const [file, pattern, replacement] = SAFEGUARDS[safeguard].patch;
  const path = join(root, 'dist/src', file);
  const source = readFileSync(path, 'utf8');
  if (!pattern.test(source))
    throw new Error(`${file} no longer has ${pattern}. Update test/faults/safeguards.js.`);
  writeFileSync(path, source.replace(pattern, replacement));
  return root;
}
