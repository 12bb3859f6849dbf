import { lstat, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import { everyItem, type LeagueClient } from '../../client/index.js';
import { backOff, isTransient } from '../../client/transport.js';
import { SLUG_PATTERN } from '../../domain/limits.js';
import { FORMAT_FLAG, parsePath } from '../arguments.js';
import { BOARD_FORMATS, BOARD_OPTION, GROUP_OPTION, PERIOD_OPTION, saveBoard } from '../board-files.js';
import { reading } from '../connection.js';
import { reasonOf } from '../failure.js';
import { BrokenDownload } from '../files.js';
import { stopRequests } from '../signals.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, say } from '../terminal.js';

export const command = new Subcommand('sync')
  .description('write a file for each snapshot that a folder lacks')
  .examples('sync boards', 'sync ratings --board code-break --format json --follow')
  .argument('<folder>', 'one for each board; it is made if need be', parsePath)
  .addOption(
    new Option(FORMAT_FLAG, 'how to write the boards').choices(BOARD_FORMATS).default('csv' as const),
  )
  .addOption(BOARD_OPTION)
  .addOption(PERIOD_OPTION)
  .addOption(GROUP_OPTION)
  .option('--follow', 'stay, and write each new one');

type Flags = FlagsOf<typeof command>;

/** A shell would take these for a flag, or Windows for a device. No label has the _ that they are given. */
const AWKWARD_NAME = /^(-|(con|prn|aux|nul|com\d|lpt\d)$)/;

function fileNameOf(label: string, format: string): string {
  if (!SLUG_PATTERN.test(label))
    throw new Error('The service named a snapshot by something that is no label.');
  return `${AWKWARD_NAME.test(label) ? '_' : ''}${label}.${format === 'table' ? 'table.txt' : format}`;
}

/** Gives whether it had to be written. */
async function writeIfMissing(league: LeagueClient, label: string, flags: Flags): Promise<boolean> {
  const { format, board, period, group } = flags;
  const path = join(flags.args[0], fileNameOf(label, format));
  if (await lstat(path).catch(() => undefined)) return false;
  await saveBoard(
    path,
    await league.exportBoard({ at: `snapshot:${label}`, format, board, period, group }),
    format,
  );
  say(`Wrote ${path}.`);
  return true;
}

async function writeAllMissing(league: LeagueClient, flags: Flags, signal?: AbortSignal): Promise<void> {
  let written = 0;
  for await (const { label } of everyItem((paging) => league.snapshots(paging))) {
    if (signal?.aborted) return;
    if (await writeIfMissing(league, label, flags)) written++;
  }
  if (written === 0) note(`${flags.args[0]} lacks no snapshot of ${league.slug}.`);
}

const OUTAGE = 'The service is not answering. Still following.';

async function throughOutages(work: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      await work();
      return;
    } catch (error) {
      if (!isTransient(error) && !(error instanceof BrokenDownload)) throw error;
      if (failures === 0) note(OUTAGE);
      await backOff(failures, signal);
    }
  }
}

async function follow(league: LeagueClient, flags: Flags): Promise<void> {
  const signal = stopRequests();
  // The head is read before the list, so that no snapshot falls between the list and the stream.
  const { position: after, hash } = (await league.get()).head;
  // A wrong flag is refused now, and not at the first snapshot, which may be a month away.
  const { format, board, period, group } = flags;
  await (await league.exportBoard({ format, board, period, group })).body?.cancel();
  await throughOutages(() => writeAllMissing(league, flags, signal), signal);
  const onConnection = (connected: boolean): void => note(connected ? `Following ${league.slug}.` : OUTAGE);
  for await (const event of league.follow({ after, hash, type: 'SnapshotTaken', signal, onConnection }))
    if (event.type === 'SnapshotTaken')
      await throughOutages(() => writeIfMissing(league, event.data.label, flags), signal);
}

export function run(flags: Flags): Promise<void> {
  const [folder] = flags.args;
  return reading(flags, async (league) => {
    await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
      throw new Error(`Cannot make the folder ${folder}: ${reasonOf(cause)}.`, { cause });
    });
    await (flags.follow ? follow(league, flags) : writeAllMissing(league, flags));
  });
}
