// One intent acts once. Every write of the page keeps its idempotency key until its outcome is known, across a
// reload too, and the same write asked for again meanwhile joins it.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { backOff, type Call, isTransient, randomHex } from '../../../src/client/transport.js';
import { recall, remember, rememberedNames } from './memory.js';
import { fingerprintOf, session } from './session.js';
import { Store } from './store.js';

/** The service keeps a key for a day. After that, a repeat would act again. */
const LONGEST_WAIT_MS = 23 * 60 * 60 * 1000;
/** Before this, a write is only slow. */
const DOUBT_AFTER_MS = 4_000;

export type Intent = Pick<Call, 'method' | 'path' | 'json'> & { idempotencyKey: string; askedMs: number };
type Outcome = 'done' | 'unknown' | Error;

/** The writes that got no answer, and are being repeated. */
export const unsure = new Store<Intent[]>([]);
/** Writes that no screen waits for any more, with what became of them. */
export const settled = new Store<{ intent: Intent; outcome: Outcome }[]>([]);
/** The latest write to go through, as it was really sent: a repeat keeps the first try's nonce. */
export const answered = new Store<{ intent: Intent; answer: unknown } | undefined>(undefined);

session.watch(() => settled.set([]));

class OutcomeUnknown extends Error {}

const failed = new WeakMap<Error, Intent>();

function tell(intent: Intent, outcome: Outcome): void {
  settled.set([...settled.value.filter((other) => other.intent !== intent), { intent, outcome }]);
}

/** For an error that has no screen left to show it. Only a write's is worth telling. */
export function tellOfFailure(error: unknown): void {
  if (!(error instanceof Error)) return;
  const intent = failed.get(error);
  if (intent) tell(intent, error instanceof OutcomeUnknown ? 'unknown' : error);
}

/** The writes under way, with those that were taken up after a reload. */
const unanswered = new Map<Intent, Promise<unknown>>();

/** Waits until the outcome is known of each write that is now under way to such a path. */
export async function whenAnswered(paths: RegExp): Promise<void> {
  await Promise.allSettled(
    [...unanswered].flatMap(([{ path }, outcome]) => (paths.test(path) ? outcome : [])),
  );
}

const recalled = (name: string): Intent | null => JSON.parse(recall(name) ?? 'null') as Intent | null;

const digest = (content: string | Uint8Array): string =>
  bytesToHex(sha256(typeof content === 'string' ? utf8ToBytes(content) : content)).slice(0, 32);

export class Intents {
  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly prefix: string;

  /** `ended` is aborted when the caller signs out. Their intents then wait for their return. */
  constructor(
    key: string,
    private readonly send: (call: Call) => Promise<unknown>,
    private readonly ended: AbortSignal,
  ) {
    this.prefix = `intent:${fingerprintOf(key)}:`;
  }

  carryOut(call: Call): Promise<unknown> {
    const { method, path, query, json, bytes } = call;
    // Each try at a seat draws a nonce of its own, and means the same.
    const name =
      this.prefix +
      digest(JSON.stringify([method, path, query, { ...json, nonce: 0 }, bytes && digest(bytes)]));
    const joined = this.underWay.get(name);
    if (joined) return joined;
    // Another tab may have left it unanswered.
    const intent = recalled(name) ?? {
      method,
      path,
      json,
      idempotencyKey: call.idempotencyKey ?? randomHex(),
      askedMs: Date.now(),
    };
    // A file is too large to keep. Its names are taken if it went through, so sending it again adds nobody twice.
    if (!bytes) remember(name, JSON.stringify(intent));
    return this.settle(name, intent, { ...call, json: intent.json });
  }

  resume(): void {
    for (const name of rememberedNames(this.prefix)) {
      const intent = recalled(name);
      if (intent) this.settle(name, intent, intent).then(() => tell(intent, 'done'), tellOfFailure);
    }
  }

  private settle(name: string, intent: Intent, call: Call): Promise<unknown> {
    const doubt = (): void => {
      if (!unsure.value.includes(intent)) unsure.set([...unsure.value, intent]);
    };
    const slow = call.long ? undefined : setTimeout(doubt, intent.askedMs + DOUBT_AFTER_MS - Date.now());
    const outcome = this.repeat(intent, call, doubt)
      .then(
        (answer) => {
          answered.set({ intent, answer });
          return answer;
        },
        (error: unknown) => {
          if (error instanceof Error && !this.ended.aborted) failed.set(error, intent);
          throw error;
        },
      )
      .finally(() => {
        clearTimeout(slow);
        this.underWay.delete(name);
        unanswered.delete(intent);
        unsure.set(unsure.value.filter((other) => other !== intent));
        if (!this.ended.aborted) remember(name, undefined);
      });
    this.underWay.set(name, outcome);
    unanswered.set(intent, outcome);
    return outcome;
  }

  private async repeat(intent: Intent, call: Call, doubt: () => void): Promise<unknown> {
    for (let tries = 0; Date.now() - intent.askedMs < LONGEST_WAIT_MS; tries++) {
      try {
        return await this.send({ ...call, idempotencyKey: intent.idempotencyKey, signal: this.ended });
      } catch (error) {
        if (!isTransient(error)) throw error;
      }
      if (tries > 0) doubt();
      await backOff(tries, this.ended);
    }
    throw new OutcomeUnknown('This got no answer for a day. Look in History to see whether it went through.');
  }
}
