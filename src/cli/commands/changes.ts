import { Option } from '@commander-js/extra-typings';
import { FORMAT_FLAG, FROM_OPTION, OUTPUT_OPTION, TO_OPTION } from '../arguments.js';
import { GROUP_OPTION } from '../board-files.js';
import { reading } from '../connection.js';
import { saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, showProgress } from '../terminal.js';

export const command = new Subcommand('changes')
  .description('compare two boards, and say why points moved')
  .examples('changes --from snapshot:week-1 --to snapshot:week-2')
  .addOption(new Option(FORMAT_FLAG, 'how to write them').choices(['csv', 'json']).default('csv'))
  .option('--board <board>', "that game's ratings (default: points)")
  .addOption(GROUP_OPTION)
  .addOption(FROM_OPTION)
  .addOption(TO_OPTION)
  .addOption(OUTPUT_OPTION);

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { format, board, group, from, to, output = STANDARD_STREAM } = flags;
  return reading(flags, async (league) => {
    showProgress('Comparing…');
    await saveText(output, textOf(await league.exportChanges({ format, board, group, from, to })));
    if (output !== STANDARD_STREAM) note(`Wrote the changes in ${league.slug} to ${output}.`);
  });
}
