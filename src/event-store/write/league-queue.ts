import { ANYBODY, ConcurrencyLimiter } from '../../database/concurrency-limiter.js';
import { LIMITS } from '../../domain/limits.js';
import { Refusal } from '../../domain/refusal.js';
import type { JsonResponse, Submission } from '../submission.js';
import type { ExclusiveJob, LeagueWriter } from './league-writer.js';
import { nextTurn } from './next-turn.js';

const MOST_COMMANDS_IN_A_BATCH = 500;

/**
 * A batch that is decided and then waits for a connection can take in nothing more. So a league first waits for a place,
 * while more commands join it. This only saves statements: after a short while it goes on without one.
 */
export function batchLimiter(connections: number): ConcurrencyLimiter {
  return new ConcurrencyLimiter({
    what: 'batches',
    inAll: connections,
    longestWaitMs: 250,
    runsWhenOverdue: true,
  });
}

/** Keeps a player, with however many keys, from filling the league's queue. A key that plays for everybody may. */
export function playerCommandLimiter(): ConcurrencyLimiter {
  const forACaller = LIMITS.waitingCommandsPerPlayer;
  const advice = `A player may have ${forACaller} commands waiting. Send more once they are answered.`;
  return new ConcurrencyLimiter({
    what: 'commands',
    forACaller,
    refusal: () => new Refusal('rate-limited', advice),
  });
}

type Work = Submission | ExclusiveJob;

interface Waiting {
  work: Work;
  resolve(answer: JsonResponse): void;
  reject(error: unknown): void;
}

function isExclusive(work: Work): work is ExclusiveJob {
  return 'run' in work;
}

function answer(waiters: readonly Waiting[], results: readonly PromiseSettledResult<JsonResponse>[]): void {
  for (const [index, waiter] of waiters.entries()) {
    const result = results[index];
    if (result?.status === 'fulfilled') waiter.resolve(result.value);
    else waiter.reject(result?.reason);
  }
}

/** One league's waiting commands. Whatever arrives while a batch is being written goes into the next. */
export class LeagueQueue {
  /** Settles once nothing is waiting or being written. */
  draining?: Promise<void>;
  private readonly waiting: Waiting[] = [];
  private inFlight = 0;

  constructor(
    readonly writer: LeagueWriter,
    private readonly batches: ConcurrencyLimiter,
    private readonly onIdle: () => void,
  ) {}

  get depth(): number {
    return this.waiting.length + this.inFlight;
  }

  add(work: Work): Promise<JsonResponse> {
    if (this.waiting.length >= LIMITS.waitingCommands) {
      const limit = LIMITS.waitingCommands.toLocaleString('en');
      throw new Refusal(
        'unavailable',
        `This league has ${limit} commands waiting, its limit. Try again shortly.`,
      );
    }
    return new Promise((resolve, reject) => {
      this.waiting.push({ work, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      const answerAll = await this.batches.during(ANYBODY, () => this.commitNext());
      // The next batch sets off first, so that the database writes it while these answers go out.
      if (this.waiting.length > 0) void nextTurn().then(nextTurn).then(answerAll);
      else await nextTurn().then(answerAll);
    }
    this.draining = undefined;
    this.onIdle();
  }

  private async commitNext(): Promise<() => void> {
    // Requests that are already on their sockets join this batch.
    await nextTurn();
    const taken = this.take();
    this.inFlight = taken.length;
    const results = await this.run(taken.map(({ work }) => work));
    this.inFlight = 0;
    return () => answer(taken, results);
  }

  private take(): Waiting[] {
    const end = this.waiting.findIndex(
      ({ work }, index) => isExclusive(work) || index === MOST_COMMANDS_IN_A_BATCH,
    );
    return this.waiting.splice(0, end === -1 ? this.waiting.length : Math.max(end, 1));
  }

  private async run(works: Work[]): Promise<PromiseSettledResult<JsonResponse>[]> {
    const [first] = works;
    if (!first || !isExclusive(first)) return this.writer.commit(works as Submission[]);
    return Promise.allSettled([this.writer.runAlone(first)]);
  }
}
