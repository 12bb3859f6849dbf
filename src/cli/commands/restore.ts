import { access, constants } from 'node:fs/promises';
import { reasonOf } from '../failure.js';
import { STANDARD_STREAM } from '../files.js';
import { loadServer } from '../store.js';
import { type GlobalFlags, leaguesOf, storeTargetOf } from '../target.js';
import { note, progressOf, say } from '../terminal.js';
import { receiptText } from '../wording.js';

export async function run(flags: GlobalFlags & { file: string; acceptProblems?: boolean }): Promise<void> {
  const target = storeTargetOf(flags, 'restore');
  const leagues = leaguesOf(flags);
  const path = flags.file === STANDARD_STREAM ? '/dev/stdin' : flags.file;
  // A mistyped name must not cost an empty data folder.
  await access(path, constants.R_OK).catch((cause: unknown) => {
    throw new Error(`Cannot read ${flags.file}: ${reasonOf(cause)}.`, { cause });
  });

  const options = { leagues, acceptProblems: flags.acceptProblems, onProgress: progressOf('Restoring') };
  const { restore, settings, games } = await loadServer(target);
  for (const { league, head, accepted = [], hasNewKey } of await restore(settings, path, {
    ...options,
    games,
  })) {
    for (const line of accepted) note(line);
    if (hasNewKey) note(`The backup of ${league} holds no signing key, so the league gets a new one.`);
    say(`Restored ${league} at ${receiptText(head)}`);
  }
}
