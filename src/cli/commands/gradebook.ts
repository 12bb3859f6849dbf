import { LEFT_OUT } from '../../formats/gradebook-report.js';
import { AT_OPTION, OUTPUT_OPTION, parsePath, repeated } from '../arguments.js';
import { BOARD_OPTION, GAIN_OPTION, GROUP_OPTION, PERIOD_OPTION } from '../board-files.js';
import { reading } from '../connection.js';
import { OWNER_ONLY, readPlayerBytes, saveBytes, STANDARD_STREAM } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, showProgress } from '../terminal.js';
import { counted } from '../wording.js';

export const command = new Subcommand('gradebook')
  .description("fill in one column of your school's own export")
  .examples(
    'gradebook canvas.csv --column "Bot contest" --tournament final --output marks.csv',
    'gradebook moodle.csv --column Points > marks.csv',
  )
  .argument('<file>', 'CSV or .xlsx; - reads standard input', parsePath)
  .requiredOption('--column <column>', 'a heading, which is added if the file lacks it, or a number from 1')
  .option('--tournament <label>', "that tournament's scores, in place of a board")
  .addOption(BOARD_OPTION)
  .addOption(PERIOD_OPTION)
  .addOption(GROUP_OPTION)
  .addOption(GAIN_OPTION)
  .addOption(AT_OPTION)
  .option('--name-column <column>', 'a heading, or a number from 1; may be repeated', repeated)
  .option('--id-column <column>', 'the external ids, or none')
  .option('--skip-lines <lines>', 'lines to leave as they are, such as 2,3 or 1-8')
  .option('--sheet <sheet>', "a workbook's sheet, by its name or number")
  .option('--encoding <name>', 'the character set, such as windows-1250')
  .addOption(OUTPUT_OPTION);

export async function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { column, nameColumn, idColumn, skipLines, sheet, encoding, output = STANDARD_STREAM } = flags;
  const { tournament, board, period, group, from, at } = flags;
  const options = { column, nameColumn, idColumn, skipLines, sheet, encoding };
  const bytes = await readPlayerBytes(flags.file);
  await reading(flags, async ({ gradebooks }) => {
    showProgress('Filling in…');
    const filled = await gradebooks.fill(bytes, { ...options, tournament, board, period, group, from, at });
    await saveBytes(output, new Uint8Array(await filled.file.arrayBuffer()), OWNER_ONLY);
    note(
      `Wrote ${counted(filled.filled, 'mark')} in column ${filled.column}${filled.added ? ', which is new' : ''}.`,
    );
    for (const [list, heading] of LEFT_OUT) {
      const { count, first } = filled[list];
      if (count > 0) note(`${heading}:`);
      for (const { name, line } of first) note(line === undefined ? `  ${name}` : `  Line ${line}: ${name}`);
      if (count > first.length) note(`  and ${(count - first.length).toLocaleString('en')} more`);
    }
  });
}
