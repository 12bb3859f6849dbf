import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { v7 as timeOrderedId } from 'uuid';
import { commitmentOf } from '../chain/draws.js';
import { Database } from '../database/database.js';
import { ofItsHead } from '../database/generations.js';
import type { Head } from '../ledger/heads.js';
import { Ledger } from '../ledger/ledger.js';
import type { LeagueRef } from '../ledger/log.js';
import { Clock, Dealer } from '../ledger/providers.js';
import { Routine } from '../ledger/routine.js';
import type { Submission } from '../ledger/submission.js';
import type { Command } from '../rules/rulebook.js';
import {
  isDecided,
  openRoundIds,
  type Pairing,
  type Tournament,
  wantsAGame,
} from '../rules/tournaments/records.js';
import { TournamentReader } from './tournament-reader.js';

const PAUSES_MS = { busy: 100, idle: 500 };

/** A move in another league may have to wait for a whole batch. */
const GAMES_IN_A_BATCH = 32;

const DUE = `SELECT heads.league_id AS "leagueId", slug, heads.position, label, state ->> 'status' AS status
  FROM tournaments JOIN heads ON ${ofItsHead('tournaments')} AND NOT retired WHERE due <= $1`;

/**
 * Starts tournaments, and opens their rounds and games. Every instance does: the rules let each thing happen once,
 * and whichever comes second finds nothing to do.
 */
@Injectable()
export class Director implements OnModuleDestroy {
  private readonly routine = new Routine('Director', PAUSES_MS.idle, () => this.look());
  /** The position of each tournament's league when it was last seen to. */
  private readonly seenAt = new LRUCache<string, number>({ max: 100_000 });
  private readonly underWay = new Set<string>();
  private failure?: Error;

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly reader: TournamentReader,
    private readonly dealer: Dealer,
    private readonly clock: Clock,
  ) {}

  start(): void {
    this.routine.start(0);
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }

  /** Does all that is due in one tournament, until it waits for players. */
  async direct(league: LeagueRef, label: string): Promise<void> {
    for (let seen = ''; ;) {
      const tournament = await this.reader.record(league.leagueId, label);
      if (tournament.status !== 'running' || seen === tournament.sizes.join()) return;
      seen = tournament.sizes.join();
      const pairings = [...(await this.reader.pairings(league.leagueId, openRoundIds(tournament))).values()];
      if (!pairings.every(isDecided)) return this.play(league, tournament, pairings.filter(wantsAGame));
      await this.give(league, { type: 'AdvanceTournament', label });
    }
  }

  private async look(): Promise<number> {
    const due = await this.database.query<Head & Pick<Tournament, 'label' | 'status'>>(
      DUE,
      [new Date(this.clock.nowMs()).toISOString()],
      { prepared: true },
    );
    let isBusy = false;
    for (const { label, status, ...league } of due) {
      const key = `${league.leagueId} ${label}`;
      if (this.underWay.has(key) || (status === 'running' && this.seenAt.get(key) === league.position))
        continue;
      isBusy = true;
      this.underWay.add(key);
      // Not awaited, so that a league which is held by an import keeps no other waiting.
      void (
        status === 'open' ? this.give(league, { type: 'StartTournament', label }) : this.direct(league, label)
      )
        .then(
          () => this.seenAt.set(key, league.position),
          (error: unknown) => (this.failure = error as Error),
        )
        .finally(() => this.underWay.delete(key));
    }
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
    return isBusy || this.underWay.size > 0 ? PAUSES_MS.busy : PAUSES_MS.idle;
  }

  private async play(league: LeagueRef, tournament: Tournament, wanting: Pairing[]): Promise<void> {
    if (tournament.rules === undefined && wanting.length > 0) {
      // Games played elsewhere need the service only for a forfeit.
      const entrants = await this.reader.entrants(league.leagueId, tournament);
      wanting = wanting.filter(({ playerIds }) => playerIds.some((id) => entrants.get(id)?.withdrawn));
    }
    for (let done = 0; done < wanting.length; done += GAMES_IN_A_BATCH) {
      await Promise.all(
        wanting.slice(done, done + GAMES_IN_A_BATCH).map(({ id: pairing }) => {
          const [gameId, seed] = [timeOrderedId(), this.dealer.newSeed()];
          return this.give(league, { type: 'PlayPairing', pairing, gameId, commitment: commitmentOf(seed) }, [
            { gameId, seed },
          ]);
        }),
      );
    }
  }

  private give({ slug }: LeagueRef, command: Command, seeds?: Submission['seeds']): Promise<unknown> {
    return this.ledger.submit({ envelope: { league: slug, actor: 'system' }, command, seeds });
  }
}
