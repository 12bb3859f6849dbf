// From a file's bytes to the text that holds its players.
import type { LineError } from '../../domain/refusal.js';
import type { FileOptions } from '../shapes.js';
import { decode, WESTERN } from './decode.js';
import { lineNumberAt } from './lines.js';
import { unreadable } from './problems.js';
import { readWorkbook } from './workbook.js';

export interface Source {
  text: string;
  /** Of a file of text, as iconv names it. */
  encoding?: string;
  /** It is not Unicode, and nobody has said what it is. */
  isSetAssumed?: boolean;
  /** Of a workbook: their names, and the index of the one that was read. */
  sheets?: string[];
  sheet?: number;
  warning?: LineError;
}

export async function sourceOf(bytes: Buffer, { encoding, sheet }: FileOptions): Promise<Source> {
  const decoded = await decode(bytes, encoding);
  if ('mimeType' in decoded) {
    const { mimeType } = decoded;
    if (/(?<!g)zip$|spreadsheet/.test(mimeType)) return readWorkbook(bytes, sheet);
    const kind =
      mimeType === 'application/octet-stream'
        ? 'an old workbook (.xls), or holds control characters'
        : mimeType;
    throw unreadable(
      1,
      `This file is not text: it seems to be ${kind}. Save the list as .xlsx or "CSV UTF-8". If it is text, name its character set with encoding.`,
    );
  }
  const { text } = decoded;
  if (encoding !== undefined || decoded.encoding !== WESTERN) return decoded;
  const message = `The file is not Unicode, and was read as ${WESTERN}. If names look wrong, name its character set with encoding.`;
  return {
    ...decoded,
    isSetAssumed: true,
    warning: { line: lineNumberAt(text, text.search(/\P{ASCII}/u)), message },
  };
}
