import { Option } from '@commander-js/extra-typings';
import type { Schedule } from '../../client/index.js';
import { REPEATS } from '../../domain/state.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, say } from '../terminal.js';
import { instantText } from '../wording.js';

export const command = new Subcommand('schedule')
  .description('list the schedules of snapshots, or set one')
  .examples('schedule', 'schedule week --first-at 2027-01-08T16:00Z --repeat weekly', 'schedule week --end')
  .argument('[label]', "its snapshots' labels are this and a date")
  .option('--first-at <instant>', 'the time of its first snapshot')
  .addOption(new Option('--repeat <period>', 'how often after that').choices(REPEATS))
  .addOption(new Option('--end', 'end it, and keep its snapshots').conflicts(['firstAt', 'repeat']));

function lineOf({ label, repeat, nextAt }: Schedule): string {
  return `${label} takes a snapshot ${repeat}, next at ${instantText(nextAt)}.`;
}

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { firstAt, repeat, end } = flags;
  const [label] = flags.args;
  if (label !== undefined && firstAt !== undefined && repeat !== undefined)
    return reading(flags, async (league) =>
      say(lineOf(await league.schedules.create({ label, firstAt, repeat }))),
    );
  if (label !== undefined && end)
    return reading(flags, async (league) => {
      await league.schedules.end(label);
      say(`${label} was ended. Its snapshots stay.`);
    });
  if ((label ?? firstAt ?? repeat ?? end) !== undefined)
    throw new UsageError(
      'Give a label with --first-at and --repeat, or with --end, or nothing for the list.',
    );
  return reading(flags, async (league) => {
    const { items } = await league.schedules.list();
    for (const schedule of items) say(lineOf(schedule));
    if (items.length === 0) note(`${league.slug} has no schedules.`);
  });
}
