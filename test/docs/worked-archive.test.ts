import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { verifyArchive } from '../../src/verifier/verify-archive.js';
import { newFolder } from '../support/cli.js';
import { checkArchive } from '../support/outside-checker.js';
import { codeBlock } from './code-blocks.js';

it("verifies the format page's worked archive", async () => {
  const archive = codeBlock('docs/ledger-format.md', '"record":"header"');
  const path = join(newFolder(), 'worked.ndjson');
  writeFileSync(path, archive);

  const { report, board } = await verifyArchive(path, { wantBoard: true });

  expect(report).toMatchObject({ ok: true, events: 7, games: 1 });
  expect(board!.rows).toMatchObject([{ name: 'Ada', won: 1, points: 130 }]);
  expect(checkArchive(archive).problems).toEqual([]);
});
