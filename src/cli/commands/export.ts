import { Option } from '@commander-js/extra-typings';
import { AT_OPTION, FORMAT_FLAG, OUTPUT_OPTION } from '../arguments.js';
import {
  BOARD_FORMATS,
  BOARD_OPTION,
  GAIN_OPTION,
  GROUP_OPTION,
  PERIOD_OPTION,
  saveBoard,
} from '../board-files.js';
import { reading } from '../connection.js';
import { STANDARD_STREAM } from '../files.js';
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
      FORMAT_FLAG,
      'how to write the board (default: players.txt, and csv for ratings and scores)',
    ).choices(BOARD_FORMATS),
  )
  .addOption(BOARD_OPTION)
  .addOption(PERIOD_OPTION)
  .addOption(GROUP_OPTION)
  .addOption(GAIN_OPTION)
  .addOption(AT_OPTION)
  .addOption(OUTPUT_OPTION);

export function run(flags: FlagsOf<typeof command>): Promise<void> {
  const { format, at, from, group, period, output = STANDARD_STREAM } = flags;
  return reading(flags, async (league) => {
    showProgress('Exporting…');
    const board = await league.exportBoard({ format, at, from, group, period, board: flags.board });
    await saveBoard(output, board, format);
    if (output === STANDARD_STREAM) return;
    note(
      `Wrote the board of ${league.slug} at position ${board.headers.get('ledger-position') ?? '?'} to ${output}.`,
    );
  });
}
