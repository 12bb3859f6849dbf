import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { LineError } from '../../rules/refusal.js';
import { lineNumberAt } from './lines.js';
import { unreadable } from './problems.js';

export interface Decoded {
  text: string;
  /** Set when the character set had to be guessed. */
  warning?: LineError;
}

const SAVE_AS_UTF8 = 'Save the file as UTF-8 ("CSV UTF-8" in a spreadsheet), and import it again.';
const SAVE_SHEET = 'Open it, save the sheet as "CSV UTF-8", and import that.';

// Each holds a control character or is not UTF-8, so no name can be mistaken for one.
const BINARY_KINDS: [signature: string, fault: string][] = [
  ['504b0304', `This is a workbook (.xlsx, .ods, .numbers) or another ZIP file, not text. ${SAVE_SHEET}`],
  ['d0cf11e0', `This is an Office document (.xls, .doc), not text. ${SAVE_SHEET}`],
  ['1f8b', 'This file is compressed with gzip. Unpack it, and import what it holds.'],
  ['89504e47', 'This is a picture, not text. Import players.txt, CSV or JSON.'],
  ['ffd8ff', 'This is a picture, not text. Import players.txt, CSV or JSON.'],
];

const MARKS: [mark: string, encoding: string][] = [
  ['fffe0000', 'UTF-32LE'],
  ['0000feff', 'UTF-32BE'],
  ['fffe', 'UTF-16LE'],
  ['feff', 'UTF-16BE'],
];

// These two look at bytes, read as Latin-1.
const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/;
const NOT_WESTERN = /[\x80-\x9f\xa1-\xff]{4}|[\x81\x8d\x8f\x90\x9d]/;

function decodeWide(bytes: Buffer, encoding: string): string {
  const text = iconv.decode(bytes, encoding);
  if (bytes.length % (encoding.startsWith('UTF-32') ? 4 : 2) === 0) return text;
  const fault = `This ${encoding} file is cut off in the middle of a character. ${SAVE_AS_UTF8}`;
  throw unreadable(lineNumberAt(text, text.length), fault);
}

/** Digits, spaces and line ends have a zero as their high byte, which shows the byte order. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const sample = bytes.subarray(0, 4096);
  let lean = 0;
  for (let index = 0; index + 1 < sample.length; index += 2) {
    lean += Number(sample[index + 1] === 0) - Number(sample[index] === 0);
  }
  if (Math.abs(lean) < Math.max(2, sample.length / 32)) return undefined;
  return lean > 0 ? 'UTF-16LE' : 'UTF-16BE';
}

function decodeWithZeros(bytes: Buffer): Decoded {
  const encoding = unmarkedUtf16(bytes);
  if (encoding === undefined) {
    const line = lineNumberAt(bytes.toString('latin1'), bytes.indexOf(0));
    throw unreadable(line, `This line holds a NUL byte, so the file is not plain text. ${SAVE_AS_UTF8}`);
  }
  const message = `The file has no byte-order mark, and was read as ${encoding}. Check the names.`;
  return { text: decodeWide(bytes, encoding), warning: { line: 1, message } };
}

function decodeLegacy(bytes: Buffer): Decoded {
  const raw = bytes.toString('latin1');
  const utf8At = raw.search(UTF8_SEQUENCE);
  const foreignAt = raw.search(NOT_WESTERN);
  if (utf8At >= 0 && isUtf8(lineAround(bytes, utf8At))) {
    const lossy = bytes.toString('utf8');
    const fault = `This line is not UTF-8, though line ${lineNumberAt(raw, utf8At)} is. Retype its accents.`;
    throw unreadable(lineNumberAt(lossy, lossy.indexOf('\ufffd')), `${fault} ${SAVE_AS_UTF8}`);
  }
  const line = lineNumberAt(raw, foreignAt >= 0 ? foreignAt : raw.search(/[\x80-\xff]/));
  if (foreignAt >= 0) {
    throw unreadable(line, `This line is neither UTF-8, UTF-16 nor Windows-1252. ${SAVE_AS_UTF8}`);
  }
  const message = `The file is not UTF-8, and was read as Windows-1252. If accents look wrong, save it as UTF-8.`;
  return { text: iconv.decode(bytes, 'windows-1252'), warning: { line, message } };
}

function lineAround(bytes: Buffer, offset: number): Buffer {
  const start = Math.max(bytes.lastIndexOf('\n', offset), bytes.lastIndexOf('\r', offset)) + 1;
  const ends = [bytes.indexOf('\n', offset), bytes.indexOf('\r', offset)].filter((end) => end >= 0);
  return bytes.subarray(start, Math.min(bytes.length, ...ends));
}

function decodeBytes(bytes: Buffer): Decoded {
  const opening = bytes.toString('hex', 0, 4);
  const binary = BINARY_KINDS.find(([signature]) => opening.startsWith(signature));
  if (binary) throw unreadable(1, binary[1]);
  const marked = MARKS.find(([mark]) => opening.startsWith(mark));
  if (marked) return { text: decodeWide(bytes, marked[1]) };
  if (isUtf8(bytes) && !bytes.includes(0)) return { text: bytes.toString('utf8') };

  if (bytes.toString('latin1', 0, 5) === '%PDF-') {
    throw unreadable(1, 'This is a PDF, not text. Copy the players into a text or CSV file.');
  }
  if (bytes.includes(0)) return decodeWithZeros(bytes);
  if (!opening.startsWith('efbbbf')) return decodeLegacy(bytes);
  const lossy = bytes.toString('utf8');
  const fault = `The file is marked as UTF-8, but this line is not. Retype its accents. ${SAVE_AS_UTF8}`;
  throw unreadable(lineNumberAt(lossy, lossy.indexOf('\ufffd')), fault);
}

export function decode(bytes: Uint8Array): Decoded {
  const { text, warning } = decodeBytes(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  // DOS tools end a file with Ctrl-Z.
  return {
    text: text.slice(text.startsWith('\ufeff') ? 1 : 0, text.endsWith('\x1a') ? -1 : undefined),
    warning,
  };
}
