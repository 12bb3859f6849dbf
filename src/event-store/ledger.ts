import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';
import { GameSet } from '../rules/game-set.js';
import { repeated, storedAnswers } from './answers.js';
import { Arrivals } from './arrivals.js';
import { BatchPlaces } from './batch-places.js';
import { Directory } from './directory.js';
import { DueWork, type BatchServices } from './batch.js';
import { readHead } from './heads.js';
import { LeagueClocks } from './league-clocks.js';
import { LeagueQueue } from './league-queue.js';
import { type ExclusiveJob, LeagueWriter } from './league-writer.js';
import { Notary } from './notary.js';
import { Projections } from './projection.js';
import { Clock, Dealer } from './providers.js';
import { QueueShares } from './queue-shares.js';
import { Repeaters } from './repeaters.js';
import type { Answer, Submission } from './submission.js';

const MOST_IDLE_RECORDS = 100_000;
const MOST_IDLE_LEAGUES = 2_000;

/** The write path. An answer comes only once its events are durable. */
@Injectable()
export class Ledger implements OnApplicationShutdown {
  private readonly services: BatchServices;
  private readonly places: BatchPlaces;
  private readonly repeaters = new Repeaters();
  private readonly shares = new QueueShares();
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
    dealer: Dealer,
    games: GameSet,
    notary: Notary,
    dueWork: DueWork,
  ) {
    this.places = new BatchPlaces(database.poolSize);
    this.services = {
      database: database.forWrites,
      projections,
      clock,
      leagueClocks,
      dealer,
      games,
      notary,
      dueWork,
      repeaters: this.repeaters,
    };
  }

  get waitingCommands(): number {
    return [...this.busy.values()].reduce((sum, { depth }) => sum + depth, 0);
  }

  async submit<Body extends object, Kept>(submission: Submission<Body, Kept>): Promise<Answer> {
    const { envelope } = submission;
    this.shares.enter(envelope);
    try {
      if (this.repeaters.has(envelope)) return await this.submitInTurn(submission);
      const answer = await this.enqueue(submission);
      return answer.replayed ? await this.repeat(answer, submission) : answer;
    } finally {
      this.shares.leave(envelope);
    }
  }

  async runAlone<Body extends object, Kept>(job: ExclusiveJob<Body, Kept>): Promise<Answer> {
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
  private submitInTurn(submission: Submission): Promise<Answer> {
    const { envelope } = submission;
    const { database, clock } = this.services;
    const lookUp = async (leagueId: number): Promise<void> => {
      [submission.repeats] = await storedAnswers(database, database, leagueId, [envelope]);
      if (submission.repeats) this.repeaters.note(envelope);
    };
    const hasItsTurn = this.arrivals.note(envelope.league, (envelope.arrivedMs ??= clock.nowMs()));
    return this.repeaters.inTurn(envelope, async () => {
      hasItsTurn();
      const answer = await this.enqueue(submission, lookUp);
      return answer.replayed ? this.repeat(answer, submission) : answer;
    });
  }

  private async repeat(stored: Answer, work: Pick<Submission, 'envelope' | 'storedAs'>): Promise<Answer> {
    const { database, notary } = this.services;
    this.repeaters.note(work.envelope);
    const league = await this.directory.withLeague(work.envelope.league, (leagueId) =>
      readHead(database, leagueId),
    );
    return repeated(stored, work, league, notary);
  }

  private enqueue(
    work: Submission | ExclusiveJob,
    first?: (leagueId: number) => Promise<void>,
  ): Promise<Answer> {
    const { league, arrivedMs = this.services.clock.nowMs() } = work.envelope;
    const hasJoined = this.arrivals.note(league, arrivedMs);
    const join = (leagueId: number): Promise<Answer> => {
      hasJoined();
      work.envelope.arrivedMs = this.arrivals.earliestMs(league, arrivedMs);
      return this.queueOf(leagueId).add(work);
    };
    return this.directory
      .withLeague(league, first ? (leagueId) => first(leagueId).then(() => join(leagueId)) : join)
      .finally(hasJoined);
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
    const queue = new LeagueQueue(writer, this.places, () => {
      this.busy.delete(leagueId);
      this.idle.set(leagueId, queue);
    });
    return queue;
  }
}
