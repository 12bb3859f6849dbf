import { Injectable } from '@nestjs/common';
import type * as Api from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import {
  isDecided,
  type Pairing,
  pairingIdsOf,
  pointsIn,
  type Tournament,
  tournamentNotFound,
} from '../rules/tournaments/records.js';
import { standingsOf } from '../rules/tournaments/standings.js';
import { PairingRow, TournamentRow } from './tournaments.projection.js';

const ENTRANTS = `SELECT found.* FROM unnest($2::uuid[]) AS wanted,
  LATERAL (SELECT id, name, status, later ->> 'group' AS "group" FROM players WHERE ${inUse('players')} AND id = wanted LIMIT 1) found`;

interface Entrant {
  id: string;
  name: string;
  group: string | null;
  withdrawn: boolean;
}

@Injectable()
export class TournamentReader {
  constructor(private readonly database: Database) {}

  async record(leagueId: number, label: string): Promise<Tournament> {
    const [row] = await this.database.table(TournamentRow).find(this.database, { leagueId }, [{ label }]);
    if (!row) throw tournamentNotFound();
    return row.state;
  }

  async pairings(leagueId: number, ids: readonly string[]): Promise<Map<string, Pairing>> {
    const rows = await this.database.table(PairingRow).find(
      this.database,
      { leagueId },
      ids.map((id) => ({ id })),
    );
    return new Map(rows.map(({ id, state }) => [id, state]));
  }

  async entrants(leagueId: number, { playerIds, withdrawn }: Tournament): Promise<Map<string, Entrant>> {
    const rows = await this.database.query<Entrant & { status: string }>(ENTRANTS, [leagueId, playerIds], {
      prepared: true,
    });
    return new Map(
      rows.map(({ status, ...player }) => [
        player.id,
        { ...player, withdrawn: status !== 'active' || withdrawn.includes(player.id) },
      ]),
    );
  }

  async body(leagueId: number, tournament: Tournament): Promise<Api.Tournament> {
    const { label, kind, format, status, gamesPerPairing, terms, turnSeconds, startsAt } = tournament;
    const ids = pairingIdsOf(tournament);
    const [pairings, entrants] = [
      await this.pairings(leagueId, ids.flat()),
      await this.entrants(leagueId, tournament),
    ];
    const rounds = ids.map((round) => round.flatMap((id) => pairings.get(id) ?? []));
    const standings = standingsOf(tournament, rounds).map(({ playerId, ...standing }) => {
      const { name = '', withdrawn = false } = entrants.get(playerId) ?? {};
      return { playerId, name, ...standing, withdrawn };
    });
    return {
      label,
      kind,
      format,
      status,
      gamesPerPairing,
      terms,
      turnSeconds,
      startsAt,
      outside: tournament.rules === undefined,
      plannedRounds: rounds.length > 0 ? tournament.rounds : undefined,
      rounds: rounds.map((round) => ({
        pairings: round.map((pairing) => ({
          playerIds: pairing.playerIds,
          gameIds: pairing.games.flatMap(({ id }) => id ?? []),
          points: pointsIn(pairing),
          decided: isDecided(pairing),
        })),
      })),
      // Removal before the start takes an entry back.
      standings: standings.filter(({ withdrawn }) => rounds.length > 0 || !withdrawn),
    };
  }
}
