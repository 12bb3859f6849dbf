import { access, constants } from 'node:fs/promises';
import { reasonOf, UsageError } from '../failure.js';
import { loadServer } from '../store.js';
import { type GlobalFlags, storeTargetOf } from '../target.js';
import { progressOf, say } from '../terminal.js';
import { receiptText } from '../wording.js';

export async function run(flags: GlobalFlags & { file: string }): Promise<void> {
  if (flags.league !== undefined) {
    throw new UsageError(
      'restore takes no --league: every league in the backup comes back under its own slug.',
    );
  }
  const { data } = storeTargetOf(flags, 'restore');
  // A mistyped name must not cost an empty data folder.
  await access(flags.file, constants.R_OK).catch((cause: unknown) => {
    throw new Error(`Cannot read ${flags.file}: ${reasonOf(cause)}.`, { cause });
  });

  const onProgress = progressOf('Restoring');
  const { restore, settings } = await loadServer({ data });
  for (const { league, head } of await restore(settings, flags.file, { onProgress })) {
    say(`Restored ${league} at ${receiptText(head)}`);
  }
}
