// The entry of the process that turns a workbook into text. A small workbook can stand for any amount of text, so only
// text that has been measured leaves this process.
import { once } from 'node:events';
import { stringify } from 'csv-stringify/sync';
import { unzipSync, zipSync } from 'fflate';
import readSheets from 'read-excel-file/node';
import { paddingsOf, withShownCells } from './shown-cells.js';

export interface WorkbookJob {
  bytes: Uint8Array;
  /** Of the unpacked parts, and again of the text of all sheets. */
  mostBytes: number;
  mostSheets: number;
}

export interface SheetText {
  name: string;
  /** As a spreadsheet would save it: a line for each row, with tabs between the cells. */
  text: string;
}

export type WorkbookResult = SheetText[] | 'too-large' | 'unreadable';

/** Spreadsheets allow 31 characters. */
const LONGEST_SHEET_NAME = 100;

const [{ bytes, mostBytes, mostSheets }] = (await once(process, 'message')) as [WorkbookJob];

/** Spreadsheets save formatted rows as far down as row 1,048,576, and the library would make every row above. */
function withoutEmptyLastRows(part: Uint8Array): Uint8Array {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
  const [opening, closing] = [xml.indexOf('<sheetData>'), xml.lastIndexOf('</sheetData>')];
  const lastValue = Math.max(opening, xml.lastIndexOf('</v>'), xml.lastIndexOf('</is>'));
  const firstEmpty = xml.indexOf('<row ', lastValue);
  if (opening < 0 || firstEmpty < 0 || firstEmpty > closing) return part;
  return part.copyWithin(firstEmpty, closing).subarray(0, part.length - (closing - firstEmpty));
}

/** The library believes no stated size. So it gets the parts as unpacked here, where none can grow past its own. */
function repacked(): Buffer | undefined {
  let [packed, unpacked] = [0, 0];
  // Packed sizes can add up to more than the file only if its parts overlap.
  const fits = (): boolean => packed <= bytes.length && unpacked <= mostBytes;
  const parts = unzipSync(bytes, {
    filter({ name, size, originalSize, compression }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      packed += size;
      unpacked += compression === 0 ? size : originalSize;
      return fits();
    },
  });
  if (!fits()) return undefined;
  const paddings = paddingsOf(parts['xl/styles.xml']);
  const trimmed = Object.entries(parts).map(
    ([name, part]) => [name, withoutEmptyLastRows(withShownCells(part, paddings))] as const,
  );
  return Buffer.from(zipSync(Object.fromEntries(trimmed), { level: 0 }).buffer);
}

/** Programs store 1001 as `1001.0` or `1.001E3` too. Past 15 digits, an exponent is the sign that some were lost. */
function numberText(stored: string): string {
  return Math.abs(Number(stored)) <= 1e15 ? String(Number(stored)) : stored;
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString();
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/** Cells share their strings, so this is known before the text takes any room. */
function textFits(sheets: { data: unknown[][] }[]): boolean {
  let left = mostBytes;
  const rowFits = (row: unknown[]): boolean =>
    --left >= 0 && row.every((cell) => (left -= Buffer.byteLength(cellText(cell)) + 1) >= 0);
  return sheets.every(({ data }) => data.every(rowFits));
}

async function read(): Promise<WorkbookResult> {
  const workbook = repacked();
  if (!workbook) return 'too-large';
  // The library would trim a shared string again for each cell that holds it.
  const sheets = await readSheets(workbook, { parseNumber: numberText, trim: false });
  if (sheets.length > mostSheets || !textFits(sheets)) return 'too-large';
  const tidied = (cell: unknown): string =>
    cellText(cell)
      .trim()
      .replace(/[\r\n\t]+/g, ' ');
  return sheets.map(({ sheet, data }) => ({
    name: sheet.slice(0, LONGEST_SHEET_NAME),
    text: data.map((row) => stringify([row.map(tidied)], { delimiter: '\t' })).join(''),
  }));
}

process.send?.(await read().catch(() => 'unreadable'));
