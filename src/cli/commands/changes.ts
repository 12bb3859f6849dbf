import type { Between } from '../../client/league-client.js';
import { reading } from '../connection.js';
import { saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, showProgress } from '../terminal.js';

export function run(
  flags: GlobalFlags & Between & { format: 'csv' | 'json'; output?: string },
): Promise<void> {
  const { format, from, to, output = STANDARD_STREAM } = flags;
  return reading(targetOf(flags), async (league) => {
    showProgress('Comparing…');
    await saveText(output, textOf(await league.exportChanges({ format, from, to })));
    if (output !== STANDARD_STREAM) note(`Wrote the changes in ${league.slug} to ${output}.`);
  });
}
