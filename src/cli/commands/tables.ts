import { Argument, Option } from '@commander-js/extra-typings';
import { TABLE_FORMATS, TABLE_NAMES } from '../../formats/tables/names.js';
import { FORMAT_FLAG, FROM_OPTION, parsePath, TO_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { UsageError } from '../failure.js';
import { OWNER_ONLY, saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { saveTables } from '../table-folder.js';
import { note } from '../terminal.js';

export const command = new Subcommand('tables')
  .description('save the history as flat tables, for DuckDB, pandas or a spreadsheet')
  .examples(
    'tables --output tables',
    'tables --output march --from 2027-02-28 --to 2027-03-31',
    'tables games > games.csv',
  )
  .addArgument(new Argument('[table]', 'print this one alone').choices(TABLE_NAMES))
  .option('-o, --output <path>', 'the folder for all the tables, or the file for one', parsePath)
  .addOption(new Option(FORMAT_FLAG, 'how to write them').choices(TABLE_FORMATS).default('csv' as const))
  .addOption(FROM_OPTION)
  .addOption(TO_OPTION);

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { output = STANDARD_STREAM, format, from } = flags;
  const [only] = flags.args;
  if (only)
    return reading(flags, async ({ tables }) =>
      saveText(output, textOf(await tables.download(only, { format, from, to: flags.to })), OWNER_ONLY),
    );
  if (output === STANDARD_STREAM)
    throw new UsageError('Name a folder for all the tables with --output, or one table to print.');
  return reading(flags, async (league) => {
    let { to } = flags;
    await saveTables(output, format, async function* (name) {
      const table = await league.tables.download(name, { format, from, to });
      to = table.headers.get('ledger-position') ?? to;
      yield* textOf(table);
    });
    note(`Wrote the tables of ${league.slug} at position ${to ?? '?'} to ${output}.`);
  });
}
