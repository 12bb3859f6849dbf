import { posix } from 'node:path';
import { type Unzipped, unzipSync, type Zippable, zipSync } from 'fflate';
import { LIMITS } from '../../domain/limits.js';
import { unreadable } from '../player-file/problems.js';
import { attributeOf, fillSheet } from './fill-sheet.js';
import type { Filling } from './filling.js';

/** Its sheets have passed the reader's limit already, and this leaves as much again for pictures. */
const MOST_UNPACKED_BYTES = 2 * LIMITS.importBytes;
const SAVE_ANEW = 'Copy the sheet to a new workbook, or save it as "CSV UTF-8".';
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function partsOf(bytes: Buffer): Unzipped {
  let unpacked = 0;
  let parts;
  try {
    parts = unzipSync(bytes, {
      filter: ({ size, originalSize }) => (unpacked += Math.max(size, originalSize)) <= MOST_UNPACKED_BYTES,
    });
  } catch {
    throw unreadable(1, `A part of this workbook is damaged. ${SAVE_ANEW}`);
  }
  if (unpacked <= MOST_UNPACKED_BYTES) return parts;
  throw unreadable(
    1,
    `This workbook has over ${MOST_UNPACKED_BYTES / 2 ** 20} MiB once unpacked. ${SAVE_ANEW}`,
  );
}

function unescaped(text = ''): string {
  return text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (all, code?: string, name?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name ?? ''] ?? all),
  );
}

function pathOfSheet(parts: Unzipped, sheet: string): string {
  const tagsOf = (path: string): string[] => new TextDecoder().decode(parts[path]).split(/(?=<)/);
  const entry = tagsOf('xl/workbook.xml').find(
    (tag) => /^<(?:\w+:)?sheet\s/.test(tag) && unescaped(attributeOf(tag, 'name')) === sheet,
  );
  const id = attributeOf(entry ?? '', 'id');
  const link = tagsOf('xl/_rels/workbook.xml.rels').find((tag) => id && attributeOf(tag, 'Id') === id);
  return posix.resolve('/xl', attributeOf(link ?? '', 'Target') ?? '').slice(1);
}

/** Every part but that sheet is packed again as it came. */
export async function fillWorkbook(bytes: Buffer, sheet: string, filling: Filling): Promise<Buffer> {
  const parts = partsOf(bytes);
  const path = pathOfSheet(parts, sheet);
  const part = parts[path];
  if (!part) throw unreadable(1, `The sheet cannot be found in this workbook. ${SAVE_ANEW}`);
  // As Latin-1, each byte is one character and comes back the same.
  parts[path] = Buffer.from(await fillSheet(Buffer.from(part).toString('latin1'), filling), 'latin1');
  const packed: Zippable = {};
  for (const [name, content] of Object.entries(parts))
    packed[name] = [content, { level: /\.(?:xml|rels)$/.test(name) ? 1 : 0 }];
  return Buffer.from(zipSync(packed));
}
