import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Command, CommandBus, CommandHandler } from '@nestjs/cqrs';
import { Database } from '../database/database.js';
import { Ledger } from '../ledger/ledger.js';
import { Clock } from '../ledger/providers.js';
import { Routine } from '../ledger/routine.js';
import type { Answer } from '../ledger/submission.js';

const CHECK_PAUSE_MS = 500;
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

/** Ends abandoned games. Every instance does; expiring a game twice changes nothing. */
@Injectable()
export class Deadlines implements OnModuleDestroy {
  private readonly routine = new Routine('Deadlines', CHECK_PAUSE_MS, () => this.expireOverdue());
  private readonly underWay = new Set<string>();
  private failure?: Error;

  constructor(
    private readonly database: Database,
    private readonly commands: CommandBus,
    private readonly clock: Clock,
  ) {}

  start(): void {
    this.routine.start(0);
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }

  /** It does not wait for the expiries, so a league that is held by a long import delays no other's. */
  private async expireOverdue(): Promise<void> {
    const overdue = await this.database.query<{ slug: string; id: string }>(
      `SELECT slug, id FROM games JOIN heads USING (league_id, generation)
       WHERE deadline <= $1 AND id <> ALL ($2::uuid[]) ORDER BY deadline LIMIT ${GAMES_AT_A_TIME}`,
      [new Date(this.clock.nowMs()).toISOString(), [...this.underWay]],
    );
    for (const { slug, id } of overdue) {
      this.underWay.add(id);
      void this.commands
        .execute(new ExpireGame(slug, id))
        .catch((error: unknown) => (this.failure = error as Error))
        .finally(() => this.underWay.delete(id));
    }
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
  }
}
