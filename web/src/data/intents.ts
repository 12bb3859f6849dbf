// One intent acts once. Every write of the page keeps its idempotency key until its outcome is known, across a
// reload too, and the same write asked for again meanwhile joins it.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { backOff, type Call, isTransient, randomHex } from '../../../src/client/transport.js';
import { recall, remember, rememberedNames } from './memory.js';
import { Store } from './store.js';

/** The service keeps a key for a day. After that, a repeat would act again. */
const LONGEST_WAIT_MS = 23 * 60 * 60 * 1000;

export type Intent = Pick<Call, 'method' | 'path' | 'json'> & { idempotencyKey: string; askedMs: number };

/** The writes that got no answer, and are being repeated. */
export const unsure = new Store<Intent[]>([]);
/** Writes from before a reload, which no screen waits for, with what became of them. */
export const settled = new Store<{ intent: Intent; outcome: 'done' | 'unknown' | Error }[]>([]);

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
    this.prefix = `intent:${digest(key)}:`;
  }

  carryOut(call: Call): Promise<unknown> {
    const { method, path, query, json, bytes } = call;
    // Each try at a seat draws a nonce of its own, and means the same.
    const name =
      this.prefix +
      digest(JSON.stringify([method, path, query, { ...json, nonce: 0 }, bytes && digest(bytes)]));
    const joined = this.underWay.get(name);
    if (joined) return joined;
    const intent = {
      method,
      path,
      json,
      idempotencyKey: call.idempotencyKey ?? randomHex(),
      askedMs: Date.now(),
    };
    // A file is too large to keep. Its names are taken if it went through, so sending it again adds nobody twice.
    if (!bytes) remember(name, JSON.stringify(intent));
    return this.settle(name, intent, call);
  }

  resume(): void {
    const tell = (intent: Intent, outcome: 'done' | 'unknown' | Error): void => {
      if (!this.ended.aborted) settled.set([...settled.value, { intent, outcome }]);
    };
    for (const name of rememberedNames(this.prefix)) {
      const intent = JSON.parse(recall(name) ?? 'null') as Intent | null;
      if (!intent) continue;
      this.settle(name, intent, intent).then(
        () => tell(intent, 'done'),
        (error: unknown) => tell(intent, error instanceof OutcomeUnknown ? 'unknown' : (error as Error)),
      );
    }
  }

  private settle(name: string, intent: Intent, call: Call): Promise<unknown> {
    const outcome = this.repeat(intent, call).finally(() => {
      this.underWay.delete(name);
      unsure.set(unsure.value.filter((other) => other !== intent));
      if (!this.ended.aborted) remember(name, undefined);
    });
    this.underWay.set(name, outcome);
    return outcome;
  }

  private async repeat(intent: Intent, call: Call): Promise<unknown> {
    for (let tries = 0; Date.now() - intent.askedMs < LONGEST_WAIT_MS; tries++) {
      try {
        return await this.send({ ...call, idempotencyKey: intent.idempotencyKey, signal: this.ended });
      } catch (error) {
        if (!isTransient(error)) throw error;
      }
      if (tries === 1) unsure.set([...unsure.value, intent]);
      await backOff(tries, this.ended);
    }
    throw new OutcomeUnknown('This got no answer for a day. Look in History to see whether it went through.');
  }
}

class OutcomeUnknown extends Error {}
