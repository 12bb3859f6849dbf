import { everyItem, type NewSeason, type Season } from '../../client/index.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { say } from '../terminal.js';
import { instantText } from '../wording.js';

function lineOf({ label, status, endsAt, then, repeat, winners }: Season): string {
  if (status === 'coming')
    return `${label} ends ${instantText(endsAt)}, then: ${then}${repeat ? `, ${repeat}` : ''}.`;
  return [
    `${label} ended ${instantText(endsAt)}.`,
    ...winners.map(({ board, name }) => `  ${board}: ${name}`),
  ].join('\n');
}

export function run(
  flags: GlobalFlags & Partial<NewSeason> & { args: string[]; callOff?: boolean },
): Promise<void> {
  const {
    args: [label],
    endsAt,
    then = 'continue',
    repeat,
    callOff,
  } = flags;
  if ((label === undefined) !== (endsAt === undefined && !callOff))
    throw new UsageError('Give a label with --ends-at or --call-off, or nothing for the list.');
  return reading(targetOf(flags), async (league) => {
    if (label === undefined) {
      for await (const season of everyItem(({ cursor }) => league.seasons({ cursor })))
        for (const line of lineOf(season).split('\n')) say(line);
    } else if (endsAt === undefined) {
      await league.callOffSeason(label);
      say(`${label} was called off.`);
    } else say(lineOf(await league.scheduleSeason({ label, endsAt, then, repeat })));
  });
}
