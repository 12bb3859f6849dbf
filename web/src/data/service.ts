import { Playledger, type Receipted } from '../../../src/client/index.js';
import { type Call, Transport } from '../../../src/client/transport.js';
import { Intents } from './intents.js';
import { PAGE_URL } from './session.js';
import { noteReceipt } from './witnessing.js';

const TIMEOUT_MS = 15_000;
/** The header `Date` has whole seconds, and takes a while to arrive. */
const SKEW_WORTH_MENDING_MS = 2_000;

let skewMs = 0;

/** The time by the service's clock, which deadlines go by. A phone's own may be anything. */
export function serviceNowMs(): number {
  return Date.now() + skewMs;
}

function noteClock(response: Response): void {
  const seenMs = Date.parse(response.headers.get('date') ?? '') + 500 - Date.now();
  if (Math.abs(seenMs - skewMs) > SKEW_WORTH_MENDING_MS) skewMs = seenMs;
}

/** It repeats nothing itself: reads are repeated by their queries, and writes as intents. */
class PageTransport extends Transport {
  readonly intents: Intents;

  constructor(key: string | undefined, ended: AbortSignal) {
    super({ url: PAGE_URL, key, retries: 0, timeoutMs: TIMEOUT_MS });
    this.intents = new Intents(key ?? '', (call) => this.write(call), ended);
  }

  /** Also for a write that was taken up after a reload, which no screen waits for. */
  private async write(call: Call): Promise<Receipted> {
    const answer = await super.json<Receipted>(call);
    noteReceipt(answer.receipt.checkpoint);
    return answer;
  }

  override async json<T>(call: Call): Promise<T> {
    const isDryRun = (call.query as { dryRun?: boolean } | undefined)?.dryRun;
    if (call.method === 'GET' || isDryRun) return super.json(call);
    return (await this.intents.carryOut(call)) as T;
  }

  override send<T>(call: Call, read: (response: Response) => T | Promise<T>): Promise<T> {
    return super.send(call, (response) => {
      noteClock(response);
      return read(response);
    });
  }
}

/** For a look with a key that is not signed in yet, or with none. */
export function connect(key: string | undefined): Playledger {
  return new Playledger({ url: PAGE_URL, key, retries: 2, timeoutMs: TIMEOUT_MS });
}

/** For a visit, until `ended`. It first takes up the writes that this key left unanswered. */
export function connectFor(key: string | undefined, ended: AbortSignal): Playledger {
  const transport = new PageTransport(key, ended);
  transport.intents.resume();
  return new Playledger(transport);
}
