import { UsageError } from '../failure.js';
import { STANDARD_STREAM, writeOutput } from '../files.js';
import { checkStoreExists, loadServer } from '../store.js';
import { type GlobalFlags, storeTargetOf } from '../target.js';
import { note, progressOf, say } from '../terminal.js';
import { receiptText } from '../wording.js';

const OWNER_ONLY = 0o600;

export async function run(flags: GlobalFlags & { output: string; all?: boolean }): Promise<void> {
  if (flags.all && flags.league !== undefined) throw new UsageError('Give --all or --league, not both.');
  const target = storeTargetOf(flags, 'backup');
  await checkStoreExists(target);

  const onProgress = progressOf('Backing up');
  const { backUp, settings } = await loadServer({ data: target.data });
  const league = flags.all ? undefined : (target.league ?? 'main');
  const saved = await writeOutput(
    flags.output,
    (write) => backUp(settings, { league, write, onProgress }),
    OWNER_ONLY,
  );
  const tell = flags.output === STANDARD_STREAM ? note : say;
  for (const each of saved) tell(`Backed up ${each.league} at ${receiptText(each.head)}`);
}
