import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Progress } from '../client/contract.js';

const CHUNK_BYTES = 64 * 1024;
/** No record comes near this. A longer line is passed on cut short, to be refused rather than held whole. */
const LONGEST_LINE_BYTES = 4 * 1024 * 1024;
const LINE_FEED = 0x0a;

/** An archive is read more than once, so a pipe is first copied to a temporary file. */
export async function withRereadable<T>(path: string, use: (path: string) => Promise<T>): Promise<T> {
  const stats = await stat(path);
  if (stats.isDirectory()) throw new Error(`${path} is a folder, not a file.`);
  if (stats.isFile()) return use(path);
  const folder = await mkdtemp(join(tmpdir(), 'playledger-'));
  try {
    const copy = join(folder, 'archive.ndjson');
    await pipeline(createReadStream(path), createWriteStream(copy));
    return await use(copy);
  } finally {
    await rm(folder, { recursive: true, force: true });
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
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES }) as AsyncIterable<Buffer>) {
    const hasMark = done === 0 && chunk.toString('utf8', 0, 3) === '\ufeff';
    const bytes = Buffer.concat([rest, hasMark ? chunk.subarray(3) : chunk]);
    const start = bytes.lastIndexOf(LINE_FEED) + 1;
    const lines = start === 0 ? [] : bytes.toString('utf8', 0, start - 1).split('\n');
    rest = bytes.subarray(start, start + LONGEST_LINE_BYTES);
    done += chunk.length;
    onProgress?.({ done, total });
    yield lines;
  }
  if (rest.length > 0) yield [rest.toString()];
}
