import { Injectable } from '@nestjs/common';
import { v7 as timeOrderedId } from 'uuid';
import { ofItsHead } from '../../database/generations.js';
import { GameFailure } from '../../domain/games/game-definition.js';
import { Refusal } from '../../domain/refusal.js';
import type { Command } from '../../domain/rulebook.js';
import {
  dueToBeRemade,
  hasAResult,
  isDecided,
  isHeld,
  openRoundIds,
  type Pairing,
  seatedAt,
  type Tournament,
  wantsAGame,
} from '../../domain/tournaments/records.js';
import type { DueWork } from '../../event-store/due-work.js';
import { Ledger } from '../../event-store/ledger.js';
import type { LeagueRef } from '../../event-store/log.js';
import { SeedSource } from '../../event-store/providers.js';
import type { Submission } from '../../event-store/submission.js';
import { commitmentOf } from '../../proofs/node/draws.js';
import { presentIn } from '../../domain/tournaments/draws.js';
import type { PreparedRound } from '../../domain/tournaments/formats.js';
import { isLargeSwiss, prepareRound } from './prepare-round.js';
import { TournamentReader } from './tournament-reader.js';

/** A move in another league may have to wait for a whole batch. */
const GAMES_IN_A_BATCH = 32;

/**
 * Starts tournaments, and opens their rounds and games. Every instance does: the rules let each thing happen once,
 * and whichever comes second finds nothing to do.
 */
@Injectable()
export class Director implements DueWork {
  readonly source = `SELECT heads.league_id, slug, heads.position, due, label AS id
    FROM tournaments JOIN heads ON ${ofItsHead('tournaments')} AND NOT retired`;
  readonly followsTheHead = true;

  constructor(
    private readonly ledger: Ledger,
    private readonly reader: TournamentReader,
    private readonly seedSource: SeedSource,
  ) {}

  async run(league: LeagueRef, [label = '']: readonly string[]): Promise<boolean> {
    const isOpen = async (): Promise<boolean> =>
      (await this.reader.record(league.leagueId, label)).status === 'open';
    if (await isOpen()) {
      await this.give(league, { type: 'StartTournament', label });
      // The command may have been dated a moment before `startsAt`.
      if (await isOpen()) return false;
    }
    await this.direct(league, label);
    return true;
  }

  /** Does all that is due in one tournament, until it waits for players. */
  async direct(league: LeagueRef, label: string): Promise<void> {
    for (let seen = ''; ;) {
      const tournament = await this.reader.record(league.leagueId, label);
      if (tournament.status !== 'running') return;
      const open = [...(await this.reader.pairings(league.leagueId, openRoundIds(tournament))).values()];
      const isDue = open.every(isDecided) ? !isHeld(tournament) : dueToBeRemade(open).length > 0;
      if (!isDue) return this.playOrCancel(league, tournament, open.filter(wantsAGame));
      // What the last try left as it was is for the next look.
      const found = JSON.stringify([tournament, open]);
      if (found === seen) return;
      seen = found;
      const prepared = await this.prepare(league.leagueId, tournament, 'next');
      await this.give(league, { type: 'AdvanceTournament', label, prepared });
    }
  }

  /** Pairs a large round ahead of its command, if the command could take it. */
  async prepare(
    leagueId: number,
    tournament: Tournament,
    which: 'present' | 'next',
  ): Promise<PreparedRound | undefined> {
    if (!isLargeSwiss(tournament) || tournament.status !== 'running') return undefined;
    const rounds = await this.reader.rounds(leagueId, tournament);
    if (which === 'present' ? rounds.pop()?.some(hasAResult) : !rounds.flat().every(isDecided))
      return undefined;
    const entrants = await this.reader.entrants(leagueId, tournament);
    const stillIn = tournament.playerIds.filter((id) => entrants.get(id)?.withdrawn === false);
    return prepareRound(tournament, rounds, presentIn(tournament, rounds.length + 1, stillIn));
  }

  /** A module that is missing or throws would do so at every try. */
  private async playOrCancel(league: LeagueRef, tournament: Tournament, wanting: Pairing[]): Promise<void> {
    try {
      await this.play(league, tournament, wanting);
    } catch (error) {
      const isMissing = error instanceof Refusal && error.code === 'rules-missing';
      if (!isMissing && !(error instanceof GameFailure)) throw error;
      const reason = isMissing ? 'rules-missing' : 'rules-failed';
      await this.give(league, { type: 'CancelTournament', label: tournament.label, reason });
    }
  }

  private async play(league: LeagueRef, tournament: Tournament, wanting: Pairing[]): Promise<void> {
    if (tournament.rules === undefined && wanting.length > 0) {
      // Games played elsewhere need the service only for a forfeit.
      const entrants = await this.reader.entrants(league.leagueId, tournament);
      wanting = wanting.filter((pairing) => seatedAt(pairing).some((id) => entrants.get(id)?.withdrawn));
    }
    for (let done = 0; done < wanting.length; done += GAMES_IN_A_BATCH) {
      await Promise.all(
        wanting.slice(done, done + GAMES_IN_A_BATCH).map(({ id: pairing }) => {
          const [gameId, seed] = [timeOrderedId(), this.seedSource.newSeed()];
          return this.give(league, { type: 'PlayPairing', pairing, gameId, commitment: commitmentOf(seed) }, [
            { gameId, seed },
          ]);
        }),
      );
    }
  }

  private give({ slug }: LeagueRef, command: Command, seeds?: Submission['seeds']): Promise<unknown> {
    return this.ledger.submit({ context: { league: slug, actor: 'system' }, command, seeds });
  }
}
