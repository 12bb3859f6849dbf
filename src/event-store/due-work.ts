import { setTimeout } from 'node:timers/promises';
import { Inject } from '@nestjs/common';
import { Database } from '../database/database.js';
import { isLockTimeout } from '../database/errors.js';
import type { Command } from '../domain/rulebook.js';
import { readHead } from './heads.js';
import { Ledger } from './ledger.js';
import type { LeagueRef } from './log.js';
import type { Batch } from './write/batch.js';

/** Something that the service does by itself when its time comes. Every instance does, so it must be safe to do twice. */
export interface DueWork {
  /** Selects `league_id`, `slug`, `position` (the head's), `due` and an `id`. An index must give `due`. */
  readonly source: string;
  /** Each of its rows stays due, and has something to do only when the league's head has moved. */
  readonly followsTheHead?: true;
  /** For a due command of the rules that takes steps: what takes them, and then gives it, while the league is locked. */
  readonly steps?: { of: Command['type']; take: (batch: Batch) => Promise<void> };
  /** `ids` are the oldest first, or one alone if it follows the head. Gives whether all is done. */
  run(league: LeagueRef, ids: readonly string[], stopping: AbortSignal): Promise<boolean>;
}

const HELD_MS = 250;
const GRACE_MS = 2_000;
/** A move in another league may have to wait for a whole batch. */
const DUE_IN_A_BATCH = 50;

/** Work that the rules do before any command. Where nobody gives one, this gives one that does nothing. Its ids are of games, or empty. */
export abstract class CatchUpWork implements DueWork {
  abstract readonly source: string;
  @Inject(Database) private readonly database!: Database;
  @Inject(Ledger) private readonly ledger!: Ledger;

  async run({ leagueId, slug }: LeagueRef, ids: readonly string[], stopping: AbortSignal): Promise<boolean> {
    if (!this.database.isEmbedded && (await this.wasHeld(leagueId)))
      await setTimeout(GRACE_MS, 0, { ref: false });
    const catchUp = (id: string): Promise<unknown> =>
      this.ledger.submit({
        context: { league: slug, actor: 'system' },
        command: { type: 'CatchUp', gameId: id || undefined },
      });
    for (let done = 0; done < ids.length && !stopping.aborted; done += DUE_IN_A_BATCH)
      await Promise.all(ids.slice(done, done + DUE_IN_A_BATCH).map(catchUp));
    return true;
  }

  /** Waits for whoever holds the league. Moves that came in time may be waiting too, on other instances. */
  private async wasHeld(leagueId: number): Promise<boolean> {
    const startMs = performance.now();
    // One statement, so that the lock ends with it even if this instance freezes.
    while (await readHead(this.database, leagueId, 'write').then(() => false, isLockTimeout));
    return performance.now() - startMs > HELD_MS;
  }
}
