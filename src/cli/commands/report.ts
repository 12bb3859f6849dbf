import type { Between } from '../../client/league-client.js';
import { reading } from '../connection.js';
import { saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, showProgress } from '../terminal.js';

export function run(flags: GlobalFlags & Between & { output?: string }): Promise<void> {
  const { from, to, output = STANDARD_STREAM } = flags;
  return reading(targetOf(flags), async (league) => {
    showProgress('Auditing…');
    await saveText(output, textOf(await league.report({ from, to })));
    if (output !== STANDARD_STREAM)
      note(`Wrote the report of ${league.slug} to ${output}. Open it in a browser to print it.`);
  });
}
