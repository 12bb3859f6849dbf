import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MOST_CHARACTERS_IN_MEMORY = 256 * 1024;

/** It has no name once it is open, so it goes with its handle, even in a crash. */
async function namelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `playledger-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}

/**
 * Takes all the chunks `inTurn`, as fast as they come, and then gives them as slowly as the reader likes. So a slow
 * reader holds neither the turn nor what the chunks are made from.
 */
export async function* spooled(
  chunks: AsyncIterable<string | Buffer>,
  inTurn: (job: () => Promise<void>) => Promise<void>,
): AsyncGenerator<string | Buffer> {
  const spool: { file?: FileHandle; tail: string } = { tail: '' };
  try {
    await inTurn(async () => {
      for await (const chunk of chunks) {
        const isText = typeof chunk === 'string';
        if (isText && (spool.tail += chunk).length <= MOST_CHARACTERS_IN_MEMORY) continue;
        spool.file ??= await namelessFile();
        await spool.file.appendFile(spool.tail);
        if (!isText) await spool.file.appendFile(chunk);
        spool.tail = '';
      }
    });
    if (spool.file) yield* spool.file.createReadStream({ start: 0 }) as AsyncIterable<Buffer>;
    yield spool.tail;
  } finally {
    await spool.file?.close();
  }
}
