import type { Sql } from '../../database/sql.js';
import { POINTS_BOARD } from '../../domain/players/standing.js';
import { Refusal } from '../../domain/refusal.js';
import { EXPORT_FORMATS } from '../../formats/board-export.js';
import {
  type Gradebook,
  GRADEBOOK_FORMATS,
  gradebookCsv,
  gradebookWorkbook,
  isGradebook,
  MOST_WORKBOOK_ROWS,
} from '../../formats/gradebook.js';
import type { GradebookFormat } from '../../formats/shapes.js';
import { renderSheet, type Sheet, type SheetFormat } from '../../formats/sheet.js';
import { keyRequired, type OpenLeague } from '../../http/caller.js';
import { mayInspect, type Reader } from '../auth/index.js';
import type { BoardChoice } from './board.js';
import { withExternalIds } from './external-id-rows.js';

export const FILES = { ...EXPORT_FORMATS, ...GRADEBOOK_FORMATS };

export function checkMayExport(format: string, reader: Reader): void {
  if (!isGradebook(format) || mayInspect(reader)) return;
  throw reader
    ? new Refusal('forbidden', 'A gradebook holds external ids, and is for organisers and auditors.')
    : keyRequired();
}

/** Marks follow the home board. Only the points board has gains, so `from` chooses that. */
export function gradebookBoard(
  league: OpenLeague,
  { board, from }: BoardChoice & { board?: string },
): string {
  return board ?? (from === undefined ? league.settings.homeBoard : POINTS_BOARD);
}

/** A gradebook is the sheet with external ids and groups before it. */
export async function* sheetFile(
  sql: Sql,
  leagueId: number,
  reader: Reader,
  format: SheetFormat | GradebookFormat,
  sheet: Sheet,
): AsyncGenerator<string | Buffer> {
  if (!isGradebook(format)) return yield* renderSheet(format, sheet);
  if (format === 'gradebook.xlsx' && sheet.rows.length > MOST_WORKBOOK_ROWS)
    throw new Refusal(
      'limit-exceeded',
      `A workbook holds at most ${MOST_WORKBOOK_ROWS.toLocaleString('en')} players. Ask for gradebook.csv.`,
    );
  const gradebook: Gradebook = {
    headings: Object.values(sheet.columns),
    rows: await withExternalIds(sql, leagueId, reader, sheet.rows),
  };
  if (format === 'gradebook.csv') yield* gradebookCsv(gradebook);
  else yield await gradebookWorkbook(gradebook);
}
