import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { invalidField, type LineError } from '../../domain/refusal.js';
import { lineNumberAt } from './lines.js';
import { unreadable } from './problems.js';

/** Any other set is too like one of these to be told from a class list's few words, and must be named. */
const DETECTED = ['utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'windows-1252'];

/** Gives no text for a file that holds none, such as a workbook. */
export async function decode(
  bytes: Buffer,
  named?: string,
): Promise<{ text?: string; mimeType?: string | null; warning?: LineError }> {
  if (named !== undefined && !iconv.encodingExists(named))
    throw invalidField('encoding', 'encoding must name a character set, such as windows-1250 or shift_jis.');
  // The detector takes a list that begins with the name BM for a picture, and needs 60 MiB.
  const given = named ?? (isUtf8(bytes) && !bytes.subarray(0, 8).includes(0) ? 'utf-8' : undefined);
  const { encoding, mimeType } = given
    ? { encoding: given, mimeType: null }
    : (await import('jschardet')).detect(bytes, { detectEncodings: DETECTED });
  if (encoding === null) return { mimeType };

  const set = encoding.replace(/-sig$/i, '');
  // DOS tools end a file with Ctrl-Z.
  const text = iconv.decode(bytes, set).replace(/\cZ$/, '');
  if (/^utf-?16/i.test(set) && bytes.length % 2 === 1)
    throw unreadable(lineNumberAt(text, text.length), 'The file is cut off in the middle of a letter.');
  const fix = 'name its character set with encoding, or save it as UTF-8';
  if (text.includes('\ufffd') && !isUtf8(bytes))
    throw unreadable(
      lineNumberAt(text, text.indexOf('\ufffd')),
      `This line is not ${set}. Retype its accents, ${fix}.`,
    );
  if (given || /^utf/i.test(encoding)) return { text };
  const message = `The file is not Unicode, and was read as ${encoding}. If names look wrong, ${fix}.`;
  return { text, warning: { line: lineNumberAt(text, text.search(/\P{ASCII}/u)), message } };
}
