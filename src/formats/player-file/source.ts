// From a file's bytes to the text that holds its players.
import type { FileOptions } from '../shapes.js';
import { decode, WESTERN } from './decode.js';
import { lineNumberAt } from './lines.js';
import { unreadable } from './problems.js';
import type { Source } from './table.js';
import { readWorkbook } from './workbook.js';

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
