import { csvLines } from './csv.js';
import { inLaterColumn, toInertCell } from './spreadsheet-cell.js';

export const GRADEBOOK_FORMATS = {
  'gradebook.csv': { contentType: 'text/csv; charset=utf-8', fileName: 'gradebook.csv' },
  'gradebook.xlsx': {
    contentType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    fileName: 'gradebook.xlsx',
  },
};

export function isGradebook(format: string | undefined): format is keyof typeof GRADEBOOK_FORMATS {
  return format !== undefined && format in GRADEBOOK_FORMATS;
}

/** A workbook is made whole in memory. */
export const MOST_WORKBOOK_ROWS = 20_000;

export interface Gradebook {
  headings: string[];
  rows: { externalId?: string | null; name: string; group?: string | null; figures: number[] }[];
}

const TEXT_HEADINGS = ['External id', 'Name', 'Group'];

/** It goes into other systems, so a text gets an apostrophe only where it would run as a formula. */
export function gradebookCsv({ headings, rows }: Gradebook): Generator<string> {
  return csvLines([...TEXT_HEADINGS, ...headings], rows, ({ externalId, name, group, figures }) => [
    toInertCell(externalId ?? ''),
    inLaterColumn(toInertCell(name)),
    inLaterColumn(toInertCell(group ?? '')),
    ...figures,
  ]);
}

/** Its texts are cells of text, which keep their leading zeros and never run. */
export async function gradebookWorkbook({ headings, rows }: Gradebook): Promise<Buffer> {
  const { default: writeWorkbook } = await import('write-excel-file/node');
  const text = (value?: string | null): { value: string; type: StringConstructor; format: string } | null =>
    value ? { value, type: String, format: '@' } : null;
  const header = [...TEXT_HEADINGS, ...headings].map((value) => ({ value, fontWeight: 'bold' as const }));
  const cells = rows.map(({ externalId, name, group, figures }) => [
    text(externalId),
    text(name),
    text(group),
    ...figures,
  ]);
  return writeWorkbook([header, ...cells], {
    sheet: 'Gradebook',
    stickyRowsCount: 1,
    columns: [{ width: 16 }, { width: 30 }, { width: 16 }],
  }).toBuffer();
}
