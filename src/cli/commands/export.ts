import { Option } from '@commander-js/extra-typings';
import { AT_OPTION, EXPORT_FORMATS, OUTPUT_OPTION } from '../arguments.js';
import { reading } from '../connection.js';
import { modeOfExport, saveBytes, saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { note, showProgress } from '../terminal.js';

export const command = new Subcommand('export')
  .description('print the leaderboard, now or in the past')
  .examples(
    'export --format table',
    'export --format table --board code-break',
    'export --format csv --at 2026-12-24 --output board.csv',
  )
  .addOption(
    new Option(
      '--format <format>',
      'how to write the board (default: players.txt, and csv for ratings and scores)',
    ).choices([...EXPORT_FORMATS, 'gradebook.csv', 'gradebook.xlsx']),
  )
  .option(
    '--board <board>',
    "points, a score board, or that game's ratings (default: points, and the home board for a gradebook)",
  )
  .option('--period <period>', 'of a score board: a day, a week such as 2027-W01, a month, or previous')
  .option('--group <group>', 'that group alone')
  .option('--from <at>', 'rank by the points gained since then')
  .addOption(AT_OPTION)
  .addOption(OUTPUT_OPTION);

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { format, at, from, group, period, output = STANDARD_STREAM } = flags;
  return reading(flags, async (league) => {
    showProgress('Exporting…');
    const board = await league.exportBoard({ format, at, from, group, period, board: flags.board });
    const mode = modeOfExport(format);
    if (format === 'gradebook.xlsx') await saveBytes(output, new Uint8Array(await board.arrayBuffer()), mode);
    else await saveText(output, textOf(board), mode);
    if (output === STANDARD_STREAM) return;
    note(
      `Wrote the board of ${league.slug} at position ${board.headers.get('ledger-position') ?? '?'} to ${output}.`,
    );
  });
}
