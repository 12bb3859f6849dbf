import { mayInspect, type Reader } from '../access/privacy.js';
import type { GradebookFormat } from '../client/contract.js';
import type { Sql } from '../database/sql.js';
import { EXPORT_FORMATS } from '../formats/board-export.js';
import { chunksOf } from '../formats/chunks.js';
import {
  type Gradebook,
  GRADEBOOK_FORMATS,
  gradebookCsv,
  gradebookWorkbook,
  MOST_WORKBOOK_ROWS,
} from '../formats/gradebook.js';
import { renderSheet, type Sheet, type SheetFormat } from '../formats/sheet.js';
import { keyRequired } from '../http/caller.js';
import { externalIdsOf } from '../players/external-ids.js';
import { Refusal } from '../rules/refusal.js';

export const FILES = { ...EXPORT_FORMATS, ...GRADEBOOK_FORMATS };

export function checkMayExport(format: string, reader: Reader): void {
  if (!(format in GRADEBOOK_FORMATS) || mayInspect(reader)) return;
  throw reader
    ? new Refusal('forbidden', 'A gradebook holds external ids, and is for organisers and auditors.')
    : keyRequired();
}

/** A gradebook is the sheet with external ids and groups before it. */
export async function* sheetFile(
  sql: Sql,
  leagueId: number,
  reader: Reader,
  format: SheetFormat | GradebookFormat,
  sheet: Sheet,
): AsyncGenerator<string | Buffer> {
  if (format !== 'gradebook.csv' && format !== 'gradebook.xlsx') return yield* renderSheet(format, sheet);
  if (format === 'gradebook.xlsx' && sheet.rows.length > MOST_WORKBOOK_ROWS)
    throw new Refusal(
      'limit-exceeded',
      `A workbook holds at most ${MOST_WORKBOOK_ROWS.toLocaleString('en')} players. Ask for gradebook.csv.`,
    );
  const gradebook: Gradebook = { headings: Object.values(sheet.columns), rows: [] };
  for (const chunk of chunksOf(sheet.rows)) {
    const externalIds = await externalIdsOf(
      sql,
      leagueId,
      reader,
      chunk.map(({ id }) => id),
    );
    for (const row of chunk) gradebook.rows.push({ ...row, externalId: externalIds.get(row.id) });
  }
  if (format === 'gradebook.csv') yield* gradebookCsv(gradebook);
  else yield await gradebookWorkbook(gradebook);
}
