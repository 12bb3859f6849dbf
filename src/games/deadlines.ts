import { setTimeout } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Command, CommandBus, CommandHandler } from '@nestjs/cqrs';
import { Database } from '../database/database.js';
import { isLockTimeout, readHead } from '../ledger/heads.js';
import { CLOCK_TOLERANCE_MS, type DatedHead, LeagueClocks } from '../ledger/league-clocks.js';
import { Ledger } from '../ledger/ledger.js';
import { Clock } from '../ledger/providers.js';
import { Routine } from '../ledger/routine.js';
import type { Answer } from '../ledger/submission.js';

const CHECK_PAUSE_MS = 500;
const SEARCH_PAUSE_MS = 5_000;
const HELD_MS = 250;
const GRACE_MS = 2_000;
const GAMES_AT_A_TIME = 500;

export class ExpireGame extends Command<Answer> {
  constructor(
    readonly league: string,
    readonly gameId: string,
  ) {
    super();
  }
}

@CommandHandler(ExpireGame)
export class ExpireGameHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ league, gameId }: ExpireGame): Promise<Answer> {
    return this.ledger.submit({ league, actor: 'system' }, { command: { type: 'ExpireGame', gameId } });
  }
}

interface OverdueGame {
  leagueId: number;
  slug: string;
  id: string;
}

/** Ends abandoned games. Every instance does; expiring a game twice changes nothing. */
@Injectable()
export class Deadlines implements OnModuleDestroy {
  private readonly expiry = new Routine('Deadlines', CHECK_PAUSE_MS, () => this.expireOverdue());
  private readonly search = new Routine('Clock', SEARCH_PAUSE_MS, () => this.findLeaguesAhead());
  private readonly leaguesUnderWay = new Set<number>();
  private stopping = false;
  private failure?: Error;

  constructor(
    private readonly database: Database,
    private readonly commands: CommandBus,
    private readonly clock: Clock,
    private readonly leagueClocks: LeagueClocks,
  ) {}

  start(): void {
    this.search.start(0);
    this.expiry.start(0);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    await Promise.all([this.expiry.stop(), this.search.stop()]);
  }

  private async findLeaguesAhead(): Promise<void> {
    const heads = await this.database.query<DatedHead>(
      'SELECT league_id AS "leagueId", slug, at FROM heads WHERE at > $1 AND NOT retired',
      [new Date(this.clock.nowMs() + CLOCK_TOLERANCE_MS).toISOString()],
    );
    for (const head of heads) this.leagueClocks.leadMs(head);
  }

  /** It does not wait for the expiries, so a league that is held by a long import delays no other's. */
  private async expireOverdue(): Promise<void> {
    const overdue = new Map<number, OverdueGame[]>();
    for (const league of [undefined, ...this.leagueClocks.leaguesAhead]) {
      for (const game of await this.overdue(league)) {
        overdue.set(game.leagueId, [...(overdue.get(game.leagueId) ?? []), game]);
      }
    }
    for (const [leagueId, games] of overdue) {
      this.leaguesUnderWay.add(leagueId);
      void this.expire(leagueId, games)
        .catch((error: unknown) => (this.failure = error as Error))
        .finally(() => this.leaguesUnderWay.delete(leagueId));
    }
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
  }

  /** In every league by the clock, or in one by its own time. */
  private overdue(ahead?: { leagueId: number; leadMs: number }): Promise<OverdueGame[]> {
    return this.database.query<OverdueGame>(
      `SELECT league_id AS "leagueId", slug, id FROM games JOIN heads USING (league_id, generation)
       WHERE deadline <= $1 AND league_id <> ALL ($2::integer[]) AND ($3::integer IS NULL OR league_id = $3)
       ORDER BY deadline LIMIT ${GAMES_AT_A_TIME}`,
      [
        new Date(this.clock.nowMs() + (ahead?.leadMs ?? 0)).toISOString(),
        [...this.leaguesUnderWay],
        ahead?.leagueId,
      ],
    );
  }

  private async expire(leagueId: number, games: readonly OverdueGame[]): Promise<void> {
    if (!this.database.isEmbedded && (await this.wasHeld(leagueId)))
      await setTimeout(GRACE_MS, 0, { ref: false });
    if (this.stopping) return;
    await Promise.all(games.map(({ slug, id }) => this.commands.execute(new ExpireGame(slug, id))));
  }

  /** Waits for whoever holds the league. Moves that came in time may be waiting too, on other instances. */
  private async wasHeld(leagueId: number): Promise<boolean> {
    const startMs = performance.now();
    // One statement, so that the lock ends with it even if this instance freezes.
    while (await readHead(this.database, leagueId, 'write').then(() => false, isLockTimeout));
    return performance.now() - startMs > HELD_MS;
  }
}
