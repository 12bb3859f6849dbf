import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { PlayledgerError } from './error.js';
import { backOff, isTransient, type Transport } from './transport.js';
import type { EventType, LedgerEvent, Problem, Progress, Summary, WordedEvent } from './types.js';

export interface FollowOptions {
  /** The last position already seen. */
  after: number;
  /** The hash there. With it, or once an event has come, a log that has changed ends this with `history-changed`. */
  hash?: string;
  type?: EventType;
  playerId?: string;
  /** As `playerId`, with the voiding and cancelling of that player's games, which name nobody. */
  involving?: string;
  gameId?: string;
  /** Up to 8 players and games: events that name one of them, and all events of those players' games. */
  about?: readonly string[];
  /** Told what has happened in the whole league, whatever the filters. One may be lost with a connection. */
  onSummary?: (summary: Summary) => void;
  signal?: AbortSignal;
  /** Told `true` when the connection is made, and `false` once for each outage. */
  onConnection?: (connected: boolean) => void;
}

/** The service sends something every 15 seconds, so this much silence means that the connection is dead. */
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

async function* messagesOf(response: Response): AsyncGenerator<EventSourceMessage> {
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  for await (const chunk of chunksOf(response)) {
    parser.feed(chunk);
    yield* messages.splice(0);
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

/** Every event after a position that passes the filters, once each and in order, reconnecting until aborted or refused. */
export async function* followEvents(
  transport: Transport,
  path: string,
  options: FollowOptions & { names?: boolean },
): AsyncGenerator<LedgerEvent | WordedEvent> {
  const { type, playerId, involving, gameId, about, names, onSummary, signal, onConnection } = options;
  const filter = {
    type,
    playerId,
    involving,
    gameId,
    names,
    about: about?.join(),
    summaries: onSummary && true,
  };
  let { after, hash } = options;
  let told: boolean | undefined;
  const tell = (connected: boolean): void => {
    if (connected !== told) onConnection?.((told = connected));
  };
  for (let failures = 0; !signal?.aborted; failures++) {
    try {
      const call = {
        method: 'GET',
        path,
        query: { after, hash, ...filter },
        accept: 'text/event-stream',
        signal,
      } as const;
      const response = await transport.send({ ...call, onRetry: () => tell(false) }, (answer) => answer);
      failures = 0;
      hash ??= response.headers.get('ledger-hash') ?? undefined;
      tell(true);
      for await (const { event: name, data } of messagesOf(response)) {
        const message = JSON.parse(data) as LedgerEvent | WordedEvent | Summary;
        ({ position: after, hash } =
          'event' in message ? message.event : 'head' in message ? message.head : message);
        if (name === undefined) yield message as LedgerEvent | WordedEvent;
        else if (name === 'summary') onSummary?.(message as Summary);
      }
    } catch (error) {
      if (error instanceof PlayledgerError && !isTransient(error)) throw error;
    }
    if (signal?.aborted) return;
    tell(false);
    await backOff(failures, signal);
  }
}
