import { setImmediate } from 'node:timers/promises';
import { LIMITS } from '../rules/limits.js';
import { Refusal } from '../rules/refusal.js';
import type { Request, Verdict } from './answers.js';
import type { LeagueWriter, LoneJob } from './league-writer.js';
import { Answer } from './submission.js';

const MOST_COMMANDS_IN_A_BATCH = 500;

type Work = Request | LoneJob;

interface Waiting {
  work: Work;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

function isLone(work: Work): work is LoneJob {
  return 'run' in work;
}

function answer(waiters: readonly Waiting[], verdicts: readonly Verdict[]): void {
  for (const [index, waiter] of waiters.entries()) {
    const verdict = verdicts[index];
    if (verdict instanceof Answer) waiter.resolve(verdict);
    else waiter.reject(verdict?.error);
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
    private readonly onIdle: () => void,
  ) {}

  get depth(): number {
    return this.waiting.length + this.inFlight;
  }

  add(work: Work): Promise<Answer> {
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
    // Requests that are already on their sockets join the first batch.
    await setImmediate();
    while (this.waiting.length > 0) {
      const taken = this.take();
      this.inFlight = taken.length;
      const verdicts = await this.run(taken.map(({ work }) => work));
      this.inFlight = 0;
      // The next batch sets off first, so that the database writes it while these answers go out.
      if (this.waiting.length > 0) void setImmediate().then(() => answer(taken, verdicts));
      else answer(taken, verdicts);
    }
    this.draining = undefined;
    this.onIdle();
  }

  private take(): Waiting[] {
    const firstLone = this.waiting.findIndex(
      ({ work }, index) => isLone(work) || index === MOST_COMMANDS_IN_A_BATCH,
    );
    return this.waiting.splice(0, firstLone === -1 ? this.waiting.length : Math.max(firstLone, 1));
  }

  private async run(works: Work[]): Promise<Verdict[]> {
    const [first] = works;
    if (!first || !isLone(first)) return this.writer.commit(works as Request[]);
    return [await this.writer.runAlone(first).catch((error: unknown) => ({ error }))];
  }
}
