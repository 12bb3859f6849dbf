import type { ExportFormat, GradebookFormat } from '../../client/index.js';
import { reading } from '../connection.js';
import { saveBytes, saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, showProgress } from '../terminal.js';

export function run(
  flags: GlobalFlags & {
    format?: ExportFormat | GradebookFormat;
    at?: string;
    from?: string;
    group?: string;
    board?: string;
    output?: string;
  },
): Promise<void> {
  const { format, at, from, group, output = STANDARD_STREAM } = flags;
  return reading(targetOf(flags), async (league) => {
    showProgress('Exporting…');
    const board = await league.exportBoard({ format, at, from, group, board: flags.board });
    if (format === 'gradebook.xlsx') await saveBytes(output, new Uint8Array(await board.arrayBuffer()));
    else await saveText(output, textOf(board));
    if (output === STANDARD_STREAM) return;
    note(
      `Wrote the board of ${league.slug} at position ${board.headers.get('ledger-position') ?? '?'} to ${output}.`,
    );
  });
}
