import { Option } from '@commander-js/extra-typings';
import { everyItem, type Season } from '../../client/index.js';
import { REPEATS } from '../../domain/state.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { say } from '../terminal.js';
import { instantText } from '../wording.js';

export const command = new Subcommand('season')
  .description('list the seasons, or set when this one ends')
  .examples(
    'season',
    'season week --ends-at 2027-01-08T16:00Z --then reset --repeat weekly',
    'season week-2 --call-off',
  )
  .argument('[label]', "the season's label")
  .option('--ends-at <instant>', 'when it ends')
  .addOption(
    new Option('--then <what>', 'what follows its snapshot')
      .choices(['continue', 'reset', 'close'])
      .default('continue'),
  )
  .addOption(new Option('--repeat <period>', 'end again and again').choices(REPEATS))
  .option('--replace', 'take the place of the coming one, and so move it')
  .option('--call-off', 'call the coming one off');

function lineOf({ label, status, endsAt, then, repeat, winners }: Season): string {
  if (status === 'coming')
    return `${label} ends ${instantText(endsAt)}, then: ${then}${repeat ? `, ${repeat}` : ''}.`;
  return [
    `${label} ended ${instantText(endsAt)}.`,
    ...winners.map(({ board, name }) => `  ${board}: ${name}`),
  ].join('\n');
}

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { endsAt, then, repeat, replace, callOff } = flags;
  const [label] = flags.args;
  if ((label === undefined) !== (endsAt === undefined && !callOff))
    throw new UsageError('Give a label with --ends-at or --call-off, or nothing for the list.');
  return reading(flags, async (league) => {
    if (label === undefined) {
      for await (const season of everyItem(({ cursor }) => league.seasons({ cursor })))
        for (const line of lineOf(season).split('\n')) say(line);
    } else if (endsAt === undefined) {
      await league.callOffSeason(label);
      say(`${label} was called off.`);
    } else say(lineOf(await league.scheduleSeason({ label, endsAt, then, repeat, replace })));
  });
}
