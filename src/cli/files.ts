import { constants, createReadStream, rmSync } from 'node:fs';
import { access, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { randomHex } from '../client/index.js';
import { LIMITS } from '../domain/limits.js';
import { reasonOf, UsageError } from './failure.js';
import { beforeDying } from './signals.js';
import { print } from './terminal.js';

export const STANDARD_STREAM = '-';
/** The mode of every file that may hold notes, keys or student ids. */
export const OWNER_ONLY = 0o600;
const LAST_RECORD = '{"record":"end"}\n';

export type Write = (text: string | Uint8Array) => Promise<void>;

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

type Produce = (write: Write) => Promise<void>;

function failureToWrite(path: string): (cause: unknown) => never {
  return (cause) => {
    throw new Error(`Cannot write ${path}: ${reasonOf(cause)}.`, { cause });
  };
}

/** Fills a new file in `folder`, and lends it to `use`. Neither a failure nor a signal leaves it behind. */
async function withDraft<T>(
  { folder, mode, shownAs = folder }: { folder: string; mode?: number; shownAs?: string },
  produce: Produce,
  use: (draft: string) => Promise<T>,
): Promise<T> {
  const cannotWrite = failureToWrite(shownAs);
  const draft = join(folder, `.playledger-${randomHex()}.tmp`);
  const forget = beforeDying(() => rmSync(draft, { force: true }));
  const file = await open(draft, 'wx', mode).catch(cannotWrite);
  try {
    await produce((text) => file.appendFile(text).catch(cannotWrite));
    await file.sync().catch(cannotWrite);
    await file.close();
    return await use(draft);
  } finally {
    await file.close();
    await rm(draft, { force: true });
    forget();
  }
}

/** Standard output, a device or a named pipe, none of which may be replaced. */
async function isStream(path: string): Promise<boolean> {
  return path === STANDARD_STREAM || (await stat(path).catch(() => undefined))?.isFile() === false;
}

async function writeStream(path: string, produce: Produce): Promise<void> {
  if (path === STANDARD_STREAM) return produce(print);
  const cannotWrite = failureToWrite(path);
  const device = await open(path, 'w').catch(cannotWrite);
  return produce((text) => device.appendFile(text).catch(cannotWrite)).finally(() => device.close());
}

/** The file appears whole or not at all, and until then an older one stays as it was. */
async function writeFile<T>(
  path: string,
  produce: Produce,
  check: (draft: string) => Promise<T>,
  mode?: number,
): Promise<T> {
  const cannotWrite = failureToWrite(path);
  const older = await stat(path).catch(() => undefined);
  if (older) await access(path, constants.W_OK).catch(cannotWrite);

  const destination = older ? await realpath(path) : path;
  const place = { folder: dirname(destination), mode: mode ?? older?.mode, shownAs: path };
  return withDraft(place, produce, async (draft) => {
    const result = await check(draft);
    await rename(draft, destination).catch(cannotWrite);
    return result;
  });
}

export async function writeOutput(path: string, produce: Produce, mode?: number): Promise<void> {
  await ((await isStream(path))
    ? writeStream(path, produce)
    : writeFile(path, produce, () => Promise.resolve(), mode));
}

/**
 * Adds lines to a file that only its owner may read, and begins a new or empty one with `heading`. Each line is
 * written as it comes, so a failure loses none of the earlier ones.
 */
export async function appendSecretLines(path: string, heading: string, produce: Produce): Promise<void> {
  if (await isStream(path)) return writeStream(path, (write) => write(heading).then(() => produce(write)));
  const cannotWrite = failureToWrite(path);
  const file = await open(path, 'a+', OWNER_ONLY).catch(cannotWrite);
  const write: Write = (text) => file.appendFile(text).catch(cannotWrite);
  try {
    const { size, mode } = await file.stat();
    if ((mode & 0o777) !== OWNER_ONLY) await file.chmod(OWNER_ONLY).catch(cannotWrite);
    if (size === 0) await write(heading);
    else if ((await file.read(Buffer.alloc(1), 0, 1, size - 1)).buffer.toString() !== '\n')
      await write('\r\n');
    await produce(write);
    await file.sync().catch(cannotWrite);
  } finally {
    await file.close();
  }
}

/** Nothing reaches `path` until `check` has read all of it without throwing. */
export async function writeChecked<T>(
  path: string,
  produce: Produce,
  check: (draft: string) => Promise<T>,
  mode: number,
): Promise<T> {
  if (!(await isStream(path))) return writeFile(path, produce, check, mode);
  return withDraft({ folder: tmpdir(), mode }, produce, async (draft) => {
    const result = await check(draft);
    await saveText(path, createReadStream(draft, 'utf8'));
    return result;
  });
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

/** Copies an archive or a backup up to its last record: a proxy can end a broken answer as if it were whole. */
export async function copyHistory(download: Response, write: Write): Promise<void> {
  let tail = '';
  for await (const chunk of textOf(download)) {
    await write(chunk);
    tail = (tail + chunk).slice(-LAST_RECORD.length);
  }
  if (tail !== LAST_RECORD) throw new BrokenDownload();
}

/** A terminal would obey some of the bytes, so they go only to a file or a pipe. */
export function saveBytes(path: string, bytes: Uint8Array, mode?: number): Promise<void> {
  if (path === STANDARD_STREAM && process.stdout.isTTY)
    throw new UsageError('This file is not for a terminal. Name a place for it with --output, or pipe it.');
  return writeOutput(path, (write) => write(bytes), mode);
}

export function saveText(
  path: string,
  chunks: AsyncIterable<string> | Iterable<string>,
  mode?: number,
): Promise<void> {
  return writeOutput(
    path,
    async (write) => {
      for await (const chunk of chunks) await write(chunk);
    },
    mode,
  );
}
