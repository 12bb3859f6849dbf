import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, stat, unlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArchiveLine } from '../formats/archive.js';
import { MOST_PROOF_BYTES } from '../proofs/proof-files.js';
import type { Progress } from '../proofs/reports.js';

const CHUNK_BYTES = 64 * 1024;
/** No record comes near this. A longer line is passed on at once, cut short, to be refused before its end. */
const LONGEST_LINE_BYTES = 4 * 1024 * 1024;
const LINE_FEED = 0x0a;

function beginsWithHeader(start: Buffer): boolean {
  const [line = ''] = new TextDecoder().decode(start).split('\n', 1);
  const record = parseArchiveLine(line);
  return typeof record !== 'string' && record.record === 'header';
}

/** A pipe may never end. With no header it can only be a proof, so it is cut off once it is too long for one. */
async function* worthCopying(pipe: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let start = Buffer.alloc(0);
  let size = 0;
  let isArchive = false;
  for await (const chunk of pipe) {
    if (size < CHUNK_BYTES) start = Buffer.concat([start, chunk]);
    size += chunk.length;
    yield chunk;
    if (size <= MOST_PROOF_BYTES) continue;
    isArchive ||= beginsWithHeader(start);
    if (!isArchive) return;
  }
}

/**
 * An archive is read more than once, so a pipe is first copied to a temporary file. That file may hold seeds, so it
 * loses its name while it is still empty: however the process ends, nothing is left behind.
 */
export async function withRereadable<T>(path: string, use: (path: string) => Promise<T>): Promise<T> {
  const stats = await stat(path);
  if (stats.isDirectory()) throw new Error(`${path} is a folder, not a file.`);
  if (stats.isFile()) return use(path);
  const name = join(tmpdir(), `playledger-${randomUUID()}`);
  const copy = await open(name, 'wx+', 0o600);
  try {
    await unlink(name);
    // Standard input may be a socket, which cannot be opened by its name.
    await writeFile(copy, worthCopying(path === '/dev/stdin' ? process.stdin : createReadStream(path)));
    return await use(`/dev/fd/${copy.fd}`);
  } finally {
    await copy.close();
  }
}

/** The lines of a file, a chunk's worth at a time: awaiting each line alone would cost more than parsing it. */
export async function* lineBatches(
  path: string,
  onProgress?: (progress: Progress) => void,
): AsyncGenerator<string[]> {
  const { size: total } = await stat(path);
  let rest: Buffer = Buffer.alloc(0);
  let done = 0;
  let isInCutLine = false;
  // On macOS, all who open one /dev/fd path share an offset, so the start must be named.
  const chunks = createReadStream(path, { start: 0, highWaterMark: CHUNK_BYTES });
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    const hasMark = done === 0 && chunk.toString('utf8', 0, 3) === '\ufeff';
    done += chunk.length;
    onProgress?.({ done, total });
    if (isInCutLine && !chunk.includes(LINE_FEED)) continue;
    const skipped: number = isInCutLine ? chunk.indexOf(LINE_FEED) + 1 : hasMark ? 3 : 0;
    const bytes = Buffer.concat([rest, chunk.subarray(skipped)]);
    const start = bytes.lastIndexOf(LINE_FEED) + 1;
    const lines = start === 0 ? [] : bytes.toString('utf8', 0, start - 1).split('\n');
    rest = bytes.subarray(start);
    isInCutLine = rest.length > LONGEST_LINE_BYTES;
    if (isInCutLine) {
      lines.push(rest.toString('utf8', 0, LONGEST_LINE_BYTES));
      rest = Buffer.alloc(0);
    }
    yield lines;
  }
  if (rest.length > 0) yield [rest.toString()];
}
