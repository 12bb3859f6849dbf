import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { LIMITS } from '../../domain/limits.js';
import { invalidField } from '../../domain/refusal.js';
import { lineNumberAt } from './lines.js';
import { unreadable } from './problems.js';

export const WESTERN = 'Windows-1252';

export const NAME_THE_SET = 'Name its character set with encoding, or save it as "CSV UTF-8".';

/** Any other set is too like one of these to be told from a class list's few words, and must be named. */
const DETECTION = {
  includeEncodings: ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', WESTERN],
  maxBytes: LIMITS.importBytes,
};

const OPENING_BYTES = 64 * 1024;

/** Nothing else runs during detection. A file that is all valid UTF-8 has nothing more to tell after its first lines. */
function telling(bytes: Buffer): Buffer {
  const lineEnd = bytes.indexOf('\n', OPENING_BYTES);
  return lineEnd >= 0 && isUtf8(bytes) ? bytes.subarray(0, lineEnd) : bytes;
}

/** A file's text and its character set, or else what kind of file it is. */
export async function decode(
  bytes: Buffer,
  named?: string,
): Promise<{ text: string; encoding: string } | { mimeType: string }> {
  if (named !== undefined && !iconv.encodingExists(named))
    throw invalidField('encoding', 'encoding must name a character set, such as windows-1250 or shift_jis.');
  const found = named
    ? { encoding: named, mimeType: null }
    : (await import('jschardet')).chardet.detect(telling(bytes), DETECTION);
  // By its first letters, a list that begins with OTTO or BMills is a font or a picture.
  if (found.encoding === null && (bytes.includes(0) || !isUtf8(bytes)))
    return { mimeType: found.mimeType ?? 'unknown' };

  const encoding = found.encoding?.replace(/^(?:ascii|utf-8-sig)$/i, 'utf-8') ?? 'utf-8';
  // DOS tools end a file with Ctrl-Z.
  const text = iconv.decode(bytes, encoding).replace(/\cZ$/, '');
  if (/^utf-?16/i.test(encoding) && bytes.length % 2 === 1)
    throw unreadable(lineNumberAt(text, text.length), 'The file is cut off in the middle of a letter.');
  if (text.includes('\ufffd') && !isUtf8(bytes))
    throw unreadable(
      lineNumberAt(text, text.indexOf('\ufffd')),
      `The file is not ${encoding}. ${NAME_THE_SET}`,
    );
  return { text, encoding };
}
