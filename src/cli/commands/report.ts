import { FROM_OPTION, OUTPUT_OPTION, TO_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { OWNER_ONLY, saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, showProgress } from '../terminal.js';

export const command = new Subcommand('report')
  .description('save an audit as one page to print')
  .examples('report --output term.html --from 2026-09-01')
  .addOption(FROM_OPTION)
  .addOption(TO_OPTION)
  .addOption(OUTPUT_OPTION);

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { from, to, output = STANDARD_STREAM } = flags;
  return reading(flags, async (league) => {
    showProgress('Auditing…');
    await saveText(output, textOf(await league.report({ from, to })), OWNER_ONLY);
    if (output !== STANDARD_STREAM)
      note(`Wrote the report of ${league.slug} to ${output}. Open it in a browser to print it.`);
  });
}
