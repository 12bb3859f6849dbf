import { access, constants } from 'node:fs/promises';
import { parsePath } from '../arguments.js';
import { reasonOf } from '../failure.js';
import { STANDARD_STREAM } from '../files.js';
import { loadServer } from '../store.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { leaguesOf, storeTargetOf } from '../target.js';
import { note, progressOf, say } from '../terminal.js';
import { receiptText } from '../wording.js';

export const command = new Subcommand('restore')
  .description("put a backup's leagues into the store: all, or each --league")
  .examples(
    'restore leagues.backup --data new-folder',
    'restore leagues.backup --league year-9 --league year-10',
  )
  .argument('<file>', 'the backup; - reads standard input', parsePath)
  .option('--accept-problems', 'take a league whose chain is whole, though its history breaks the rules');

const WHAT_COMES_BACK = [
  'A restore brings back whoever was erased since the backup was made. Erase them again.',
  'Keys and join codes that were revoked since then work again. Revoke them again.',
];

function listKeys(
  league: string,
  keys: { id: string; role: string; label?: string; playerName?: string }[],
): void {
  note(`Keys in force in ${league}:${keys.length === 0 ? ' none' : ''}`);
  for (const { id, role, playerName, label } of keys)
    note(`  ${[id, role, playerName, label && `"${label}"`].filter(Boolean).join('  ')}`);
}

export async function run(flags: FlagsOf<typeof command>): Promise<void> {
  const target = storeTargetOf(flags, 'restore');
  const leagues = leaguesOf(flags);
  const path = flags.file === STANDARD_STREAM ? '/dev/stdin' : flags.file;
  // A mistyped name must not cost an empty data folder.
  await access(path, constants.R_OK).catch((cause: unknown) => {
    throw new Error(`Cannot read ${flags.file}: ${reasonOf(cause)}.`, { cause });
  });

  const options = { leagues, acceptProblems: flags.acceptProblems, onProgress: progressOf('Restoring') };
  const { restore, settings, games } = await loadServer(target);
  for (const { league, head, keys, accepted = [], hasNewKey } of await restore(settings, path, {
    ...options,
    games,
  })) {
    for (const line of accepted) note(line);
    if (hasNewKey) note(`The backup of ${league} holds no signing key, so the league gets a new one.`);
    say(`Restored ${league} at ${receiptText(head)}`);
    listKeys(league, keys);
  }
  for (const line of WHAT_COMES_BACK) note(line);
}
