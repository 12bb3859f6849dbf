import { createParser } from 'eventsource-parser';
import type { LedgerEvent, Problem, Progress } from './contract.js';
import { PlayledgerError } from './error.js';
import { backOff, isTransient, type Transport } from './transport.js';

export interface FollowOptions {
  /** The last position already seen. */
  after: number;
  signal?: AbortSignal;
  /** Told `true` when the connection is made, and `false` once for each outage. */
  onConnection?: (connected: boolean) => void;
}

/** The service sends a comment every 15 seconds, so this much silence means that the connection is dead. */
const LONGEST_SILENCE_MS = 45_000;

async function* chunksOf(response: Response): AsyncGenerator<string> {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const hangUp = (): Promise<void> => reader.cancel().catch(() => undefined);
  try {
    for (;;) {
      const silence = setTimeout(() => void hangUp(), LONGEST_SILENCE_MS);
      const { done, value } = await reader.read().finally(() => clearTimeout(silence));
      if (done) return;
      yield value;
    }
  } finally {
    await hangUp();
  }
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of chunksOf(response)) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

async function* eventsOf(response: Response): AsyncGenerator<LedgerEvent> {
  const events: LedgerEvent[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data) as LedgerEvent) });
  for await (const chunk of chunksOf(response)) {
    parser.feed(chunk);
    yield* events.splice(0);
  }
}

export async function readReport<Report>(
  response: Response,
  onProgress?: (progress: Progress) => void,
): Promise<Report> {
  for await (const line of linesOf(response)) {
    if (line.trim() === '') continue;
    const record = JSON.parse(line) as { progress?: Progress; report?: Report; problem?: Problem };
    if (record.report) return record.report;
    if (record.problem)
      throw new PlayledgerError(record.problem.code, record.problem.detail, record.problem.status);
    if (record.progress) onProgress?.(record.progress);
  }
  throw new Error('The answer broke off before its report.');
}

/** Every event after a position, once each and in order, reconnecting until aborted or refused. */
export async function* followEvents(
  transport: Transport,
  path: string,
  { after, signal, onConnection }: FollowOptions,
): AsyncGenerator<LedgerEvent> {
  let told: boolean | undefined;
  const tell = (connected: boolean): void => {
    if (connected !== told) onConnection?.((told = connected));
  };
  for (let failures = 0; !signal?.aborted; failures++) {
    try {
      const call = { method: 'GET', path, query: { after }, accept: 'text/event-stream', signal } as const;
      const response = await transport.send({ ...call, onRetry: () => tell(false) }, (answer) => answer);
      failures = 0;
      tell(true);
      for await (const event of eventsOf(response)) {
        after = event.position;
        yield event;
      }
    } catch (error) {
      if (error instanceof PlayledgerError && !isTransient(error)) throw error;
    }
    if (signal?.aborted) return;
    tell(false);
    await backOff(failures, signal);
  }
}
