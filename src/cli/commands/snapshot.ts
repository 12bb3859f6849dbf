import { everyItem, type Snapshot } from '../../client/index.js';
import { AT_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, say } from '../terminal.js';
import { counted, instantText } from '../wording.js';

export const command = new Subcommand('snapshot')
  .description('list the snapshots, or take one')
  .examples('snapshot', 'snapshot term-1', 'snapshot christmas --at 2026-12-24')
  .argument('[label]', 'a-z, 0-9 and -; it can never be erased')
  .addOption(AT_OPTION);

function lineOf({ label, position, players, at, scheduledFor }: Snapshot): string {
  const time = scheduledFor ?? at;
  return `${label} shows ${counted(players, 'player')} at position ${position}${time ? `, ${instantText(time)}` : ''}.`;
}

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  // Other commands list with this word, and a snapshot that is taken by mistake stays for good.
  const label = flags.args[0] === 'list' ? undefined : flags.args[0];
  if (label === undefined && flags.at !== undefined)
    throw new UsageError('Give a label with --at, or nothing for the list.');
  return reading(flags, async (league) => {
    if (label !== undefined) {
      say(lineOf(await league.takeSnapshot({ label, at: flags.at })));
      return;
    }
    let isEmpty = true;
    for await (const snapshot of everyItem((paging) => league.snapshots(paging))) {
      say(lineOf(snapshot));
      isEmpty = false;
    }
    if (isEmpty) note(`${league.slug} has no snapshots. Give a label to take one.`);
  });
}
