import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';
import type { Request } from './answers.js';
import { Arrivals } from './arrivals.js';
import type { Machinery } from './batch.js';
import { Directory } from './directory.js';
import { LeagueClocks } from './league-clocks.js';
import { LeagueQueue } from './league-queue.js';
import { LeagueWriter, type LoneJob } from './league-writer.js';
import { Projections } from './projection.js';
import { Clock, Dealer } from './providers.js';
import type { Answer, Origin, Submission } from './submission.js';

const MOST_IDLE_RECORDS = 100_000;
const MOST_IDLE_LEAGUES = 2_000;

/** The write path. An answer comes only once its events are durable. */
@Injectable()
export class Ledger implements OnApplicationShutdown {
  private readonly machinery: Machinery;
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
  ) {
    this.machinery = { database, projections, clock, leagueClocks, dealer };
  }

  get waitingCommands(): number {
    return [...this.busy.values()].reduce((sum, { depth }) => sum + depth, 0);
  }

  submit<Body extends object>(origin: Origin, submission: Submission<Body>): Promise<Answer> {
    return this.enqueue({ origin, submission });
  }

  runAlone(job: LoneJob): Promise<Answer> {
    return this.enqueue(job);
  }

  onApplicationShutdown(): Promise<void> {
    return this.drained();
  }

  /** Settles once every command accepted so far has its answer. */
  async drained(): Promise<void> {
    for (const queue of this.busy.values()) await queue.draining;
  }

  private enqueue(work: Request | LoneJob): Promise<Answer> {
    const { league, arrivedMs = this.machinery.clock.nowMs() } = work.origin;
    const leagueIsFound = this.arrivals.note(league, arrivedMs);
    const join = (leagueId: number): Promise<Answer> => {
      leagueIsFound();
      const origin = { ...work.origin, arrivedMs: this.arrivals.earliestMs(league, arrivedMs) };
      return this.queueOf(leagueId).add({ ...work, origin });
    };
    return this.directory.withLeague(league, join).finally(leagueIsFound);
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
    const writer = new LeagueWriter(this.machinery, leagueId, (event) => void this.eventBus.publish(event));
    const queue = new LeagueQueue(writer, () => {
      this.busy.delete(leagueId);
      this.idle.set(leagueId, queue);
    });
    return queue;
  }
}
