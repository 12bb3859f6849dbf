import { constants, createReadStream, rmSync } from 'node:fs';
import { access, type FileHandle, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { randomHex } from '../client/index.js';
import { LIMITS } from '../rules/limits.js';
import { reasonOf } from './failure.js';
import { beforeDying } from './signals.js';
import { print } from './terminal.js';

export const STANDARD_STREAM = '-';

export type Write = (text: string) => Promise<void>;

/** Stops at the limit, so that a wrong file of any size is refused quickly. */
export async function readPlayerBytes(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === STANDARD_STREAM ? process.stdin : createReadStream(path)) {
      size += (chunk as Buffer).length;
      if (size > LIMITS.importBytes) throw new Error('a file of players may hold at most 16 MiB');
      chunks.push(chunk as Buffer);
    }
  } catch (cause) {
    throw new Error(`Cannot read ${path}: ${reasonOf(cause)}.`, { cause });
  }
  return Buffer.concat(chunks);
}

/** The file appears whole or not at all, and until then an older one stays as it was. */
async function writeFile<T>(path: string, produce: (write: Write) => Promise<T>, mode?: number): Promise<T> {
  const cannotWrite = (cause: unknown): never => {
    throw new Error(`Cannot write ${path}: ${reasonOf(cause)}.`, { cause });
  };
  const fill = (file: FileHandle): Promise<T> => produce((text) => file.appendFile(text).catch(cannotWrite));

  const older = await stat(path).catch(() => undefined);
  if (older && !older.isFile()) {
    // A device or a named pipe must not be replaced.
    const device = await open(path, 'w').catch(cannotWrite);
    return fill(device).finally(() => device.close());
  }
  if (older) await access(path, constants.W_OK).catch(cannotWrite);

  const destination = older ? await realpath(path) : path;
  const draft = join(dirname(destination), `.playledger-${randomHex()}.tmp`);
  const forget = beforeDying(() => rmSync(draft, { force: true }));
  const file = await open(draft, 'wx', mode ?? older?.mode).catch(cannotWrite);
  try {
    const result = await fill(file);
    await file.sync().catch(cannotWrite);
    await file.close();
    await rename(draft, destination).catch(cannotWrite);
    return result;
  } finally {
    await file.close();
    await rm(draft, { force: true });
    forget();
  }
}

export function writeOutput<T>(
  path: string,
  produce: (write: Write) => Promise<T>,
  mode?: number,
): Promise<T> {
  return path === STANDARD_STREAM ? produce(print) : writeFile(path, produce, mode);
}

export class BrokenDownload extends Error {
  constructor() {
    super('The download broke off before its end. Try again.');
  }
}

export async function* textOf(download: Response): AsyncGenerator<string> {
  if (!download.body) return;
  let held = '';
  try {
    for await (const chunk of download.body.pipeThrough(
      new TextDecoderStream('utf-8', { ignoreBOM: true }),
    )) {
      // A CR parted from its LF would be taken for a control character.
      const text = held + chunk;
      held = text.endsWith('\r') ? '\r' : '';
      yield held ? text.slice(0, -1) : text;
    }
  } catch {
    throw new BrokenDownload();
  }
  if (held) yield held;
}

export function saveText(path: string, chunks: AsyncIterable<string> | Iterable<string>): Promise<void> {
  return writeOutput(path, async (write) => {
    for await (const chunk of chunks) await write(chunk);
  });
}
