import type { ExportFormat } from '../../client/index.js';
import { reading } from '../connection.js';
import { saveText, STANDARD_STREAM, textOf } from '../files.js';
import { type GlobalFlags, targetOf } from '../target.js';
import { note, showProgress } from '../terminal.js';

export function run(
  flags: GlobalFlags & { format: ExportFormat; at?: string; output?: string },
): Promise<void> {
  const { format, at, output = STANDARD_STREAM } = flags;
  return reading(targetOf(flags), async (league) => {
    showProgress('Exporting…');
    const board = await league.exportBoard({ format, at });
    await saveText(output, textOf(board));
    if (output === STANDARD_STREAM) return;
    note(
      `Wrote the board of ${league.slug} at position ${board.headers.get('ledger-position') ?? '?'} to ${output}.`,
    );
  });
}
