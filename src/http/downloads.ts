import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import type { Progress } from '../proofs/reports.js';
import { callerGone } from './caller-gone.js';
import { problemOf } from './problem.js';

export const NDJSON = 'application/x-ndjson';
const STALLED_READER_MS = 60_000;
const PROGRESS_PAUSE_MS = 200;
const HEARTBEAT_MS = 10_000;

export interface Download {
  contentType: string;
  fileName: string;
  /** Of the league, if it is a league's. */
  position?: number;
  /** Never read for a HEAD, so the work belongs inside a generator. */
  chunks: Iterable<string | Buffer> | AsyncIterable<string | Buffer>;
}

async function* yieldingOften(chunks: Download['chunks']): AsyncGenerator<string | Buffer> {
  for await (const chunk of chunks) {
    yield chunk;
    await setImmediate();
  }
}

/** A failure on the way cuts the connection, so that half a file never passes for a whole one. */
export async function sendDownload(reply: FastifyReply, download: Download): Promise<void> {
  const chunks = reply.request.method === 'HEAD' ? [] : download.chunks;
  // With nothing waiting to be read, the silence is the service's own: a long file is still being made.
  reply.raw.setTimeout(STALLED_READER_MS, () => {
    if (reply.raw.writableLength > 0) reply.raw.destroy();
  });
  if (download.position !== undefined) reply.header('ledger-position', download.position);
  await reply
    .type(download.contentType)
    .header('content-disposition', `attachment; filename="${download.fileName}"`)
    .send(Readable.from(yieldingOften(chunks), { objectMode: false }));
}

/** Takes over the connection for an answer that is written bit by bit. */
export function beginStream(reply: FastifyReply, contentType: string): FastifyReply['raw'] {
  reply.hijack();
  const headers = reply.getHeaders() as Record<string, string>;
  reply.raw.writeHead(200, { ...headers, 'content-type': contentType, 'x-accel-buffering': 'no' });
  reply.raw.flushHeaders();
  return reply.raw;
}

/**
 * Answers with the report of a long job, and first with its progress if the caller accepts NDJSON. Once the caller
 * has gone, `onProgress` throws, which ends the job.
 */
export async function sendReport(
  reply: FastifyReply,
  job: (onProgress: (progress: Progress) => void) => Promise<object>,
): Promise<void> {
  const gone = callerGone(reply);
  if (!reply.request.headers.accept?.includes(NDJSON)) {
    await reply.send(await job(() => gone.throwIfAborted()));
    return;
  }
  const stream = beginStream(reply, NDJSON);
  let latest: Progress = { done: 0, total: reply.request.league?.position ?? 0 };
  let sentMs = 0;
  const send = (): void => {
    sentMs = performance.now();
    if (!stream.writableNeedDrain) stream.write(`${JSON.stringify({ progress: latest })}\n`);
  };
  const heartbeat = setInterval(send, HEARTBEAT_MS);
  const last = await job((progress) => {
    gone.throwIfAborted();
    latest = progress;
    if (performance.now() - sentMs > PROGRESS_PAUSE_MS) send();
  }).then(
    (report) => ({ report }),
    (error: unknown) => ({ problem: problemOf(error) }),
  );
  clearInterval(heartbeat);
  stream.end(`${JSON.stringify(last)}\n`);
}
