import { Option } from '@commander-js/extra-typings';
import { TABLE_FORMATS } from '../../formats/tables/names.js';
import { FROM_OPTION, parsePath, TO_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { textOf } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { saveTables } from '../table-folder.js';
import { note } from '../terminal.js';

export const command = new Subcommand('tables')
  .description('save the history as flat tables, for DuckDB, pandas or a spreadsheet')
  .examples('tables --output tables', 'tables --output march --from 2027-02-28 --to 2027-03-31')
  .requiredOption('-o, --output <folder>', 'write a file for each table here', parsePath)
  .addOption(
    new Option('--format <format>', 'how to write them').choices(TABLE_FORMATS).default('csv' as const),
  )
  .addOption(FROM_OPTION)
  .addOption(TO_OPTION);

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { output, format, from } = flags;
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
