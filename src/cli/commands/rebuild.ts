import { reading } from '../connection.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { progressOf, say } from '../terminal.js';
import { counted } from '../wording.js';

export const command = new Subcommand('rebuild')
  .description('make the views anew from the history')
  .examples('rebuild --league year-9');

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  return reading(flags, async (league) => {
    const { events, position } = await league.rebuild({ onProgress: progressOf('Rebuilding') });
    say(`Rebuilt the views of ${league.slug} from ${counted(events, 'event')}, up to position ${position}.`);
  });
}
