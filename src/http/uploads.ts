import type { FastifyReply } from 'fastify';
import { readFile } from './bodies.js';
import type { ShareName, Shares } from './shares.js';

const MOST_BYTES_OF_A_SMALL_FILE = 128 * 1024;

/** Receives a file and works on it, each in the share that its size calls for. A slow sender holds up no work. */
export function withUpload<T>(
  reply: FastifyReply,
  shares: Shares,
  mostBytes: number,
  work: (bytes: Buffer) => Promise<T>,
  shareOfASmallFile: ShareName = 'imports',
): Promise<T> {
  const declared = Number(reply.request.headers['content-length'] ?? mostBytes);
  // One that is too large is refused unread.
  const isLarge = declared > MOST_BYTES_OF_A_SMALL_FILE && declared <= mostBytes;
  return shares.during(reply, isLarge ? 'largeUploads' : 'transfers', async () => {
    const bytes = await readFile(reply.request, mostBytes);
    return shares.during(
      reply,
      bytes.length > MOST_BYTES_OF_A_SMALL_FILE ? 'largeJobs' : shareOfASmallFile,
      () => work(bytes),
    );
  });
}
