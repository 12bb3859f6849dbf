// 64 GiB of holes take no room, and a reader that went on to their end would outlast the test.
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { newFolder, playledger, PROGRAM, start } from '../support/cli.js';
import { createStore } from '../support/store.js';

const REFUSAL = 'Line 1 is not JSON. This is no archive';

function endlessFile(opening: string) {
  const path = join(newFolder(), 'wrong.ndjson');
  writeFileSync(path, opening);
  truncateSync(path, 2 ** 36);
  return path;
}

it.each([
  ['a bad first line', 'Name,Points\n'],
  ['a first line with no end', 'Name'],
])('verify stops at %s', async (_, opening) => {
  expect(await playledger(['verify', endlessFile(opening)])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(REFUSAL),
  });
});

it('verify stops reading a pipe that begins with no header', async () => {
  // The writer says so if it got to its end.
  const script = '{ head -c 200000000 /dev/zero && echo all read >&2; } | "$0" "$1" verify -';
  const { stdout, stderr } = await start('sh', ['-c', script, process.execPath, PROGRAM]).ended;
  expect(stdout).toContain(REFUSAL);
  expect(stderr).not.toContain('all read');
});

it('restore stops at a first line with no end', async () => {
  const store = await createStore();
  const outcome = await playledger(['restore', endlessFile('Name')], { env: store.env });
  await store.remove();
  expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining(REFUSAL) });
});
