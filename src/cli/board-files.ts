// What the commands that export share: the choice of a board, and its way into a file.
import { Option } from '@commander-js/extra-typings';
import { EXPORT_FORMATS } from './arguments.js';
import { BrokenDownload, OWNER_ONLY, saveBytes, saveText, textOf } from './files.js';

export const BOARD_FORMATS = [...EXPORT_FORMATS, 'gradebook.csv', 'gradebook.xlsx'] as const;

export const BOARD_OPTION = new Option(
  '--board <board>',
  "points, a score board, or that game's ratings (default: points, and the home board for a gradebook)",
);
export const PERIOD_OPTION = new Option(
  '--period <period>',
  'of a score board: a day, a week such as 2027-W01, a month, or previous',
);
export const GAIN_OPTION = new Option('--from <at>', 'the points gained since then');
export const GROUP_OPTION = new Option('--group <group>', 'that group alone');

export async function saveBoard(path: string, board: Response, format?: string): Promise<void> {
  // Of the exports, only a gradebook holds student ids.
  const mode = format?.startsWith('gradebook') ? OWNER_ONLY : undefined;
  if (format !== 'gradebook.xlsx') return saveText(path, textOf(board), mode);
  const bytes = await board.arrayBuffer().catch(() => Promise.reject(new BrokenDownload()));
  return saveBytes(path, new Uint8Array(bytes), mode);
}
