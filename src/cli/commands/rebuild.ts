import { reading } from '../connection.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { progressOf, say } from '../terminal.js';
import { counted } from '../wording.js';

export function run(flags: GlobalFlags): Promise<void> {
  return reading(targetOf(flags), async (league) => {
    const { events, position } = await league.rebuild({ onProgress: progressOf('Rebuilding') });
    say(`Rebuilt the views of ${league.slug} from ${counted(events, 'event')}, up to position ${position}.`);
  });
}
