import { PlayledgerError } from './error.js';
import type { Problem } from './types.js';

export interface ClientOptions {
  url: string;
  key?: string;
  /** The league's vkey or fingerprint. With it, every receipt is checked as it arrives. */
  verifierKey?: string;
  /** How often a request is repeated after no answer, 429, 502, 503 or 504. The default is 12. */
  retries?: number;
  /** The same until the service has first answered, to report a wrong address sooner. `retries` by default. */
  firstRetries?: number;
  /** How long one try waits for its answer to begin. The default is 30 seconds. */
  timeoutMs?: number;
  /** For a service that can move: asked before each repeat where it is now, and which key it takes. */
  relocate?: () => Promise<{ url: string; key?: string }>;
}

export interface CallOptions {
  /** One is made for each write. Give your own to repeat a write safely after your program restarts. */
  idempotencyKey?: string;
  signal?: AbortSignal;
}

export interface Call extends CallOptions {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  query?: object;
  json?: object;
  bytes?: Uint8Array;
  accept?: string;
  /** Work that grows with the league has no time-out. */
  long?: boolean;
  /** Told of each try that failed and will be repeated. */
  onRetry?: () => void;
}

const RETRIED_STATUSES = [0, 429, 502, 503, 504];
/** 18 to 36 seconds of waiting. An orderly stop alone may take 8. */
const DEFAULT_RETRIES = 12;
/** A longer wait is the caller's to know of: whoever has mistyped a code should not watch a spinner for minutes. */
const LONGEST_RATE_LIMIT_SECONDS = 5;
const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 5_000;

/** 32 hex digits. `crypto.randomUUID` would not do: browsers withhold it from pages served over plain HTTP. */
export function randomHex(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function backOff(attempt: number, signal?: AbortSignal, atLeastMs = 0): Promise<void> {
  const delayMs = Math.min(FIRST_DELAY_MS * 2 ** attempt, LONGEST_DELAY_MS) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, Math.max(delayMs, atLeastMs));
    if (signal?.aborted) wake();
    else signal?.addEventListener('abort', wake);
  });
}

export function isTransient(error: unknown): boolean {
  if (!(error instanceof PlayledgerError) || !RETRIED_STATUSES.includes(error.status)) return false;
  return error.code !== 'rate-limited' || error.retryAfterSeconds <= LONGEST_RATE_LIMIT_SECONDS;
}

async function refusalOf(response: Response): Promise<PlayledgerError> {
  const problem = (await response.json().catch(() => null)) as Partial<Problem> | null;
  const detail = problem?.detail ?? `${response.url} answered ${response.status} ${response.statusText}.`;
  return new PlayledgerError(
    problem?.code ?? 'unavailable',
    detail,
    response.status,
    problem?.errors,
    problem?.table,
    Number(response.headers.get('retry-after')) || 0,
  );
}

/** What `Headers` takes is what can be sent. The value may be a secret, so the error leaves it out. */
function setOrRefuse(headers: Headers, name: string, value: string, refusal: () => PlayledgerError): void {
  try {
    headers.set(name, value);
  } catch {
    throw refusal();
  }
}

function unsendableKey(): PlayledgerError {
  const message =
    'The key holds a character that no key has. Copy it again, whole and with nothing around it.';
  return new PlayledgerError('unauthenticated', message, 401);
}

function unsendableIdempotencyKey(): PlayledgerError {
  const message =
    'An idempotencyKey travels in a header, so it must be one line of Latin-1. Pass it through encodeURIComponent.';
  return new PlayledgerError('invalid-request', message, 400, [{ field: 'idempotencyKey', message }]);
}

export class Transport {
  private hasAnswered = false;

  constructor(private options: ClientOptions) {}

  json<T>(call: Call): Promise<T> {
    return this.send(call, (response) => response.json() as Promise<T>);
  }

  /** Every try of a write carries the same idempotency key, so it acts once however often it is sent. */
  async send<T>(call: Call, read: (response: Response) => T | Promise<T>): Promise<T> {
    const idempotencyKey = call.idempotencyKey ?? randomHex();
    for (let attempt = 0; ; attempt++) {
      const url = this.urlOf(call);
      const headers = this.headersOf(call, idempotencyKey);
      try {
        const response = await this.fetchOnce(url, headers, call);
        this.hasAnswered = true;
        if (response.ok) return await read(response);
        throw await refusalOf(response);
      } catch (cause) {
        call.signal?.throwIfAborted();
        const error = cause instanceof PlayledgerError ? cause : this.unreachable(cause);
        if (!isTransient(error) || attempt >= this.retries) throw error;
        call.onRetry?.();
        await backOff(attempt, call.signal, error.retryAfterSeconds * 1000);
        this.options = { ...this.options, ...(await this.options.relocate?.()) };
      }
    }
  }

  unreachable(cause?: unknown): PlayledgerError {
    const message = `No answer from ${this.options.url}. Check the address, and that the service is running.`;
    return Object.assign(new PlayledgerError('unreachable', message), { cause });
  }

  private get retries(): number {
    const { retries = DEFAULT_RETRIES, firstRetries = retries } = this.options;
    return this.hasAnswered ? retries : firstRetries;
  }

  private urlOf({ path, query = {} }: Call): URL {
    const url = new URL(this.options.url.replace(/\/+$/, '') + path);
    for (const [name, value] of Object.entries(query)) {
      for (const each of [value ?? []].flat()) url.searchParams.append(name, String(each));
    }
    return url;
  }

  private headersOf(call: Call, idempotencyKey: string): Headers {
    const headers = new Headers({ accept: call.accept ?? 'application/json' });
    const { key } = this.options;
    if (key) setOrRefuse(headers, 'authorization', `Bearer ${key}`, unsendableKey);
    if (call.method !== 'GET')
      setOrRefuse(headers, 'idempotency-key', idempotencyKey, unsendableIdempotencyKey);
    if (call.json) headers.set('content-type', 'application/json');
    if (call.bytes) headers.set('content-type', 'application/octet-stream');
    return headers;
  }

  private async fetchOnce(url: URL, headers: Headers, call: Call): Promise<Response> {
    const timeout = new AbortController();
    const timer = call.long
      ? undefined
      : setTimeout(() => timeout.abort(new Error('timed out')), this.options.timeoutMs ?? 30_000);
    const signal = call.signal ? AbortSignal.any([call.signal, timeout.signal]) : timeout.signal;
    const body = call.json ? JSON.stringify(call.json) : (call.bytes as Uint8Array<ArrayBuffer> | undefined);
    // A redirected POST is sent on as a GET, whose answer would pass for the write's.
    const redirect = call.method === 'GET' ? 'follow' : 'manual';
    try {
      return await fetch(url, { method: call.method, headers, body, signal, redirect });
    } finally {
      clearTimeout(timer);
    }
  }
}

export interface Paging {
  limit?: number;
  cursor?: string;
}
