import { setTimeout } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database.js';
import { isLockTimeout } from '../database/errors.js';
import { pauseAfterHeadScanMs } from './head-scans.js';
import { readHead } from './heads.js';
import { CLOCK_TOLERANCE_MS, type DatedHead, LeagueClocks } from './league-clocks.js';
import { Ledger } from './ledger.js';
import { Clock } from './providers.js';
import { Routine } from './routine.js';

const CHECK_PAUSE_MS = 500;
const SEARCH_PAUSE_MS = 5_000;
const HELD_MS = 250;
const GRACE_MS = 2_000;
const DUE_AT_A_TIME = 1_000;
/** A move in another league may have to wait for a whole batch. */
const DUE_IN_A_BATCH = 50;
/** How long the next league waits for one that is slow, or held by a long import. */
const TURN_MS = 100;

interface Due {
  leagueId: number;
  slug: string;
  /** The game whose deadline it is. */
  gameId: string | null;
}

/** Wakes leagues in which something is due. Every instance does; whichever comes second finds nothing to do. */
@Injectable()
export class Scheduler implements OnModuleDestroy {
  private readonly waking = new Routine('Scheduler', CHECK_PAUSE_MS, () => this.wakeLeagues());
  private readonly search = new Routine('Clock', SEARCH_PAUSE_MS, () => this.findLeaguesAhead());
  private readonly leaguesUnderWay = new Set<number>();
  private readonly sources: string[] = [];
  private stopping = false;
  private failure?: Error;

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly clock: Clock,
    private readonly leagueClocks: LeagueClocks,
  ) {}

  /** `source` selects `league_id`, `slug`, `due` and a `game_id` that may be null. An index must give `due`. */
  register(source: string): void {
    this.sources.push(source);
  }

  start(): void {
    this.search.start(0);
    this.waking.start(0);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    await Promise.all([this.waking.stop(), this.search.stop()]);
  }

  private async findLeaguesAhead(): Promise<number> {
    const heads = await this.database.query<DatedHead>(
      'SELECT league_id AS "leagueId", slug, at FROM heads WHERE at > $1 AND NOT retired',
      [new Date(this.clock.nowMs() + CLOCK_TOLERANCE_MS).toISOString()],
    );
    for (const head of heads) this.leagueClocks.leadMs(head);
    return pauseAfterHeadScanMs(this.database, SEARCH_PAUSE_MS);
  }

  /** One league at a time, so that a backlog after downtime leaves room for moves. Gives the pause before the next look. */
  private async wakeLeagues(): Promise<number> {
    const dues: Due[] = [];
    for (const source of this.sources) {
      for (const ahead of [undefined, ...this.leagueClocks.leaguesAhead])
        dues.push(...(await this.find(source, ahead)));
    }
    const byLeague = new Map<number, Due[]>();
    for (const due of dues) byLeague.set(due.leagueId, [due, ...(byLeague.get(due.leagueId) ?? [])]);
    for (const [leagueId, oldestFirst] of byLeague) {
      if (this.stopping) break;
      this.leaguesUnderWay.add(leagueId);
      const woken = this.wake(leagueId, oldestFirst)
        .catch((error: unknown) => (this.failure = error as Error))
        .finally(() => this.leaguesUnderWay.delete(leagueId));
      await Promise.race([woken, setTimeout(TURN_MS, 0, { ref: false })]);
    }
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
    return dues.length >= DUE_AT_A_TIME ? 0 : CHECK_PAUSE_MS;
  }

  /** In every league by the clock, or in one by its own time. The latest first: somebody may be waiting for those. */
  private find(source: string, ahead?: { leagueId: number; leadMs: number }): Promise<Due[]> {
    return this.database.query<Due>(
      `SELECT league_id AS "leagueId", slug, game_id AS "gameId" FROM (${source}) source
       WHERE due <= $1 AND league_id <> ALL ($2::integer[]) AND ($3::integer IS NULL OR league_id = $3)
       ORDER BY due DESC LIMIT ${DUE_AT_A_TIME}`,
      [
        new Date(this.clock.nowMs() + (ahead?.leadMs ?? 0)).toISOString(),
        [...this.leaguesUnderWay],
        ahead?.leagueId,
      ],
    );
  }

  private async wake(leagueId: number, dues: readonly Due[]): Promise<void> {
    if (!this.database.isEmbedded && (await this.wasHeld(leagueId)))
      await setTimeout(GRACE_MS, 0, { ref: false });
    const catchUp = ({ slug, gameId }: Due): Promise<unknown> =>
      this.ledger.submit({
        envelope: { league: slug, actor: 'system' },
        command: { type: 'CatchUp', gameId: gameId ?? undefined },
      });
    for (let done = 0; done < dues.length && !this.stopping; done += DUE_IN_A_BATCH)
      await Promise.all(dues.slice(done, done + DUE_IN_A_BATCH).map(catchUp));
  }

  /** Waits for whoever holds the league. Moves that came in time may be waiting too, on other instances. */
  private async wasHeld(leagueId: number): Promise<boolean> {
    const startMs = performance.now();
    // One statement, so that the lock ends with it even if this instance freezes.
    while (await readHead(this.database, leagueId, 'write').then(() => false, isLockTimeout));
    return performance.now() - startMs > HELD_MS;
  }
}
