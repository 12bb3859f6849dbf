import { setTimeout } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database.js';
import { isLockTimeout } from '../database/errors.js';
import { readHead } from './heads.js';
import { CLOCK_TOLERANCE_MS, type DatedHead, LeagueClocks } from './league-clocks.js';
import { Ledger } from './ledger.js';
import { Clock } from './providers.js';
import { Routine } from './routine.js';

const CHECK_PAUSE_MS = 500;
const SEARCH_PAUSE_MS = 5_000;
const HELD_MS = 250;
const GRACE_MS = 2_000;
const DUE_AT_A_TIME = 500;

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

  private async findLeaguesAhead(): Promise<void> {
    const heads = await this.database.query<DatedHead>(
      'SELECT league_id AS "leagueId", slug, at FROM heads WHERE at > $1 AND NOT retired',
      [new Date(this.clock.nowMs() + CLOCK_TOLERANCE_MS).toISOString()],
    );
    for (const head of heads) this.leagueClocks.leadMs(head);
  }

  /** It does not wait for them, so a league that is held by a long import delays no other. */
  private async wakeLeagues(): Promise<void> {
    const byLeague = new Map<number, Due[]>();
    for (const source of this.sources) {
      for (const ahead of [undefined, ...this.leagueClocks.leaguesAhead]) {
        for (const due of await this.find(source, ahead))
          byLeague.set(due.leagueId, [...(byLeague.get(due.leagueId) ?? []), due]);
      }
    }
    for (const [leagueId, dues] of byLeague) {
      this.leaguesUnderWay.add(leagueId);
      void this.wake(leagueId, dues)
        .catch((error: unknown) => (this.failure = error as Error))
        .finally(() => this.leaguesUnderWay.delete(leagueId));
    }
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
  }

  /** In every league by the clock, or in one by its own time. */
  private find(source: string, ahead?: { leagueId: number; leadMs: number }): Promise<Due[]> {
    return this.database.query<Due>(
      `SELECT league_id AS "leagueId", slug, game_id AS "gameId" FROM (${source}) source
       WHERE due <= $1 AND league_id <> ALL ($2::integer[]) AND ($3::integer IS NULL OR league_id = $3)
       ORDER BY due LIMIT ${DUE_AT_A_TIME}`,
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
    if (this.stopping) return;
    const catchUp = ({ slug, gameId }: Due): Promise<unknown> =>
      this.ledger.submit({
        envelope: { league: slug, actor: 'system' },
        command: { type: 'CatchUp', gameId: gameId ?? undefined },
      });
    await Promise.all(dues.map(catchUp));
  }

  /** Waits for whoever holds the league. Moves that came in time may be waiting too, on other instances. */
  private async wasHeld(leagueId: number): Promise<boolean> {
    const startMs = performance.now();
    // One statement, so that the lock ends with it even if this instance freezes.
    while (await readHead(this.database, leagueId, 'write').then(() => false, isLockTimeout));
    return performance.now() - startMs > HELD_MS;
  }
}
