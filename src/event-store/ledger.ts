import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import type { ConcurrencyLimiter } from '../database/concurrency-limiter.js';
import { Database } from '../database/database.js';
import { CheckpointSigner } from './checkpoint-signer.js';
import { Directory } from './directory.js';
import { GameFolds } from './games/game-folds.js';
import { GamePacer } from './games/game-pacer.js';
import { readHead } from './heads.js';
import { LeagueClocks } from './league-clocks.js';
import { Outages } from './outages.js';
import { Projections } from './projection.js';
import { Clock, SeedSource } from './providers.js';
import type { JsonResponse, Submission } from './submission.js';
import { repeated, storedAnswers } from './write/answers.js';
import { Arrivals } from './write/arrivals.js';
import { type BatchServices, DueSteps } from './write/batch.js';
import { batchLimiter, LeagueQueue, playerCommandLimiter } from './write/league-queue.js';
import { type ExclusiveJob, LeagueWriter } from './write/league-writer.js';
import { RecentRepeats } from './write/recent-repeats.js';

const MOST_IDLE_RECORDS = 100_000;
const MOST_IDLE_LEAGUES = 2_000;

/** The write path. An answer comes only once its events are durable. */
@Injectable()
export class Ledger implements OnApplicationShutdown {
  private readonly services: BatchServices;
  private readonly batches: ConcurrencyLimiter;
  private readonly recentRepeats = new RecentRepeats();
  private readonly playerCommands = playerCommandLimiter();
  private readonly busy = new Map<number, LeagueQueue>();
  private readonly idle = new LRUCache<number, LeagueQueue>({
    max: MOST_IDLE_LEAGUES,
    maxSize: MOST_IDLE_RECORDS,
    sizeCalculation: ({ writer }) => writer.cachedRecords,
  });

  constructor(
    private readonly directory: Directory,
    private readonly eventBus: EventBus,
    private readonly arrivals: Arrivals,
    database: Database,
    projections: Projections,
    clock: Clock,
    leagueClocks: LeagueClocks,
    outages: Outages,
    seedSource: SeedSource,
    pacer: GamePacer,
    folds: GameFolds,
    checkpoints: CheckpointSigner,
    dueSteps: DueSteps,
  ) {
    database.clearWhenReplaced(this.idle);
    database.clearWhenReplaced(folds.kept);
    this.batches = batchLimiter(database.poolSize);
    this.services = {
      database: database.forWrites,
      projections,
      clock,
      leagueClocks,
      outages,
      seedSource,
      pacer,
      folds,
      checkpoints,
      dueSteps,
      recentRepeats: this.recentRepeats,
    };
  }

  get waitingCommands(): number {
    return [...this.busy.values()].reduce((sum, { depth }) => sum + depth, 0);
  }

  async submit<Body extends object, Kept>(submission: Submission<Body, Kept>): Promise<JsonResponse> {
    const { context } = submission;
    const { league, playerId: caller } = context;
    const release = caller === undefined ? undefined : this.playerCommands.takeNow({ league, caller });
    try {
      if (this.recentRepeats.has(context)) return await this.submitInTurn(submission);
      const answer = await this.enqueue(submission);
      return answer.replayed ? await this.repeat(answer, submission) : answer;
    } finally {
      release?.();
    }
  }

  async runAlone<Body extends object, Kept>(job: ExclusiveJob<Body, Kept>): Promise<JsonResponse> {
    const answer = await this.enqueue(job);
    return answer.replayed ? this.repeat(answer, job) : answer;
  }

  onApplicationShutdown(): Promise<void> {
    return this.drained();
  }

  /** Settles once every command accepted so far has its answer. */
  async drained(): Promise<void> {
    for (const queue of this.busy.values()) await queue.draining;
  }

  /** A repeat still joins the queue, where its caller's key is checked, but it cannot make its batch miss the guard. */
  private submitInTurn(submission: Submission): Promise<JsonResponse> {
    const { context } = submission;
    const { database, clock } = this.services;
    const lookUp = async (leagueId: number): Promise<void> => {
      [submission.repeats] = await storedAnswers(database, database, leagueId, [context]);
      if (submission.repeats) this.recentRepeats.note(context);
    };
    const hasItsTurn = this.arrivals.note(context.league, (context.arrivedMs ??= clock.nowMs()));
    return this.recentRepeats.inTurn(context, async () => {
      hasItsTurn();
      const answer = await this.enqueue(submission, lookUp);
      return answer.replayed ? this.repeat(answer, submission) : answer;
    });
  }

  private async repeat(
    stored: JsonResponse,
    work: Pick<Submission, 'context' | 'storedAs'>,
  ): Promise<JsonResponse> {
    const { database, checkpoints } = this.services;
    this.recentRepeats.note(work.context);
    const league = await this.directory.withLeague(work.context.league, (leagueId) =>
      readHead(database, leagueId),
    );
    return repeated(stored, work, league, checkpoints);
  }

  private enqueue(
    work: Submission | ExclusiveJob,
    first?: (leagueId: number) => Promise<void>,
  ): Promise<JsonResponse> {
    const { league, arrivedMs = this.services.clock.nowMs() } = work.context;
    let hasJoined = this.arrivals.note(league, arrivedMs);
    // Work that must wait for a game's rules does so outside the queue, and still counts as having come.
    const join = (leagueId: number): Promise<JsonResponse> =>
      this.services.pacer.patiently(
        () => {
          hasJoined();
          work.context.arrivedMs = this.arrivals.earliestMs(league, arrivedMs);
          return this.queueOf(leagueId).add(work);
        },
        () => (hasJoined = this.arrivals.note(league, arrivedMs)),
      );
    return this.directory
      .withLeague(league, first ? (leagueId) => first(leagueId).then(() => join(leagueId)) : join)
      .finally(() => hasJoined());
  }

  private queueOf(leagueId: number): LeagueQueue {
    let queue = this.busy.get(leagueId);
    if (!queue) {
      queue = this.idle.get(leagueId) ?? this.newQueue(leagueId);
      this.idle.delete(leagueId);
      this.busy.set(leagueId, queue);
    }
    return queue;
  }

  private newQueue(leagueId: number): LeagueQueue {
    const writer = new LeagueWriter(this.services, leagueId, (event) => void this.eventBus.publish(event));
    const queue = new LeagueQueue(writer, this.batches, () => {
      this.busy.delete(leagueId);
      this.idle.set(leagueId, queue);
    });
    return queue;
  }
}
