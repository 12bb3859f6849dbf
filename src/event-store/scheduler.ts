import { setTimeout } from 'node:timers/promises';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';
import type { DueWork } from './due-work.js';
import { LeagueClocks } from './league-clocks.js';
import type { LeagueRef } from './log.js';
import { Inventory } from './ownership.js';
import { PeriodicJob } from './periodic-job.js';
import { Clock } from './providers.js';
import { DueSteps } from './write/batch.js';

const PAUSES_MS = { busy: 100, idle: 500 };
const DUE_AT_A_TIME = 1_000;
/** How long the next job waits for one that is slow, or whose league is held by a long import. */
const TURN_MS = 100;
const BACK_OFF_MS = { first: 250, longest: 30_000 };

interface Job extends LeagueRef {
  position: number;
  ids: string[];
}

/** One kind of due work, and how its jobs stand on this instance. A job is a league's, or one row's if it follows the head. */
class Lane {
  readonly underWay = new Map<string, number>();
  readonly doneAt = new LRUCache<string, number>({ max: 100_000 });
  readonly failed = new LRUCache<string, { leagueId: number; pauseMs: number; retryMs: number }>({
    max: 10_000,
  });

  constructor(readonly work: DueWork) {}

  /** These are left out of the search, so that their backlog hides no other league's. */
  get waitingLeagues(): number[] {
    if (this.work.followsTheHead) return [];
    const failed = [...this.failed.values()].filter(({ retryMs }) => retryMs > performance.now());
    return [...this.underWay.values(), ...failed.map(({ leagueId }) => leagueId)];
  }

  wants(key: string, { position }: Job): boolean {
    const isResting = (this.failed.get(key)?.retryMs ?? 0) > performance.now();
    return !isResting && !this.underWay.has(key) && this.doneAt.get(key) !== position;
  }

  /** Never throws. A job that fails is tried again, ever more rarely. */
  async run(key: string, job: Job, stopping: AbortSignal): Promise<void> {
    const { leagueId, slug, position, ids } = job;
    this.underWay.set(key, leagueId);
    try {
      const isDone = await this.work.run(job, ids, stopping);
      this.failed.delete(key);
      if (isDone && this.work.followsTheHead) this.doneAt.set(key, position);
    } catch (error) {
      const last = this.failed.get(key);
      if (!last && !stopping.aborted) new Logger(`${this.work.constructor.name} of ${slug}`).error(error);
      const pauseMs = last ? Math.min(2 * last.pauseMs, BACK_OFF_MS.longest) : BACK_OFF_MS.first;
      this.failed.set(key, { leagueId, pauseMs, retryMs: performance.now() + pauseMs });
    } finally {
      this.underWay.delete(key);
    }
  }
}

/** Does all the modules' due work, each league's by its own clock. */
@Injectable()
export class Scheduler implements OnModuleInit, OnModuleDestroy {
  private readonly looking = new PeriodicJob('Scheduler', PAUSES_MS.idle, () => this.look());
  private readonly stopping = new AbortController();
  private lanes: Lane[] = [];

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly leagueClocks: LeagueClocks,
    private readonly inventory: Inventory,
    private readonly dueSteps: DueSteps,
    private readonly modules: ModuleRef,
  ) {}

  onModuleInit(): void {
    this.lanes = this.inventory.dueWork.map((work) => new Lane(this.modules.get(work, { strict: false })));
    for (const { work, doneAt } of this.lanes) {
      if (work.steps) this.dueSteps.set(work.steps.of, work.steps.take);
      this.database.clearWhenReplaced(doneAt);
    }
  }

  start(): void {
    this.leagueClocks.start();
    this.looking.start(0);
  }

  onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    return this.looking.stop();
  }

  /** Starts one job at a time, so that a backlog after downtime leaves room for moves. Gives the pause before the next look. */
  private async look(): Promise<number> {
    const { signal } = this.stopping;
    const begun = await Promise.all(
      this.lanes.map(async (lane) => {
        const jobs = [...(await this.jobsOf(lane))].filter(([key, job]) => lane.wants(key, job));
        for (const [key, job] of jobs)
          if (!signal.aborted)
            await Promise.race([lane.run(key, job, signal), setTimeout(TURN_MS, 0, { ref: false })]);
        return jobs.length + lane.underWay.size;
      }),
    );
    return begun.some((jobs) => jobs > 0) ? PAUSES_MS.busy : PAUSES_MS.idle;
  }

  /** In every league by the clock, and in those that are ahead of it by their own time. The latest first: somebody may be waiting for those. */
  private async jobsOf({ work, waitingLeagues }: Lane): Promise<Map<string, Job>> {
    const jobs = new Map<string, Job>();
    for (const { leagueId, leadMs } of [
      { leagueId: undefined, leadMs: 0 },
      ...this.leagueClocks.leaguesAhead,
    ]) {
      const rows = await this.database.query<Omit<Job, 'ids'> & { id: string }>(
        `SELECT league_id AS "leagueId", slug, position, id FROM (${work.source}) source
         WHERE due <= $1 AND league_id <> ALL ($2::integer[]) AND ($3::integer IS NULL OR league_id = $3)
         ${work.followsTheHead ? '' : `ORDER BY due DESC LIMIT ${DUE_AT_A_TIME}`}`,
        [new Date(this.clock.nowMs() + leadMs).toISOString(), waitingLeagues, leagueId],
      );
      for (const { id, ...league } of rows) {
        const key = `${league.leagueId} ${work.followsTheHead ? id : ''}`;
        const job = jobs.get(key) ?? { ...league, ids: [] };
        if (!job.ids.includes(id)) job.ids.unshift(id);
        jobs.set(key, job);
      }
    }
    return jobs;
  }
}
