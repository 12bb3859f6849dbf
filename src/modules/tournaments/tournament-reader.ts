import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import {
  absentIn,
  EDITION,
  isDecided,
  isOfFirstEdition,
  type Pairing,
  pairingIdsOf,
  pointsIn,
  seatingOf,
  type Tournament,
  tournamentNotFound,
} from '../../domain/tournaments/records.js';
import { rounded } from '../../domain/tournaments/shares.js';
import { standingsOf } from '../../domain/tournaments/standings.js';
import type * as Api from './dto/tournament.dto.js';
import { PairingRow, TournamentRow } from './tournaments.projection.js';

const ENTRANTS = `SELECT found.* FROM unnest($2::uuid[]) AS wanted,
  LATERAL (SELECT id, name, status = 'active' AND NOT banned AS "isOnBoard", group_name AS "group" FROM players WHERE ${inUse('players')} AND id = wanted LIMIT 1) found`;

interface Entrant {
  id: string;
  name: string;
  group: string | null;
  withdrawn: boolean;
}

function pairingBody(pairing: Pairing, index: number): Api.Tournament['rounds'][number]['pairings'][number] {
  const { playerIds, games, gone } = pairing;
  const { id: gameId, report } = games.find((game) => game.report) ?? {};
  return {
    board: index + 1,
    playerIds,
    gameIds: games.flatMap(({ id }) => id ?? []),
    points: pointsIn(pairing).map(rounded),
    decided: isDecided(pairing),
    forfeited: playerIds.filter((id) =>
      [{ forfeited: gone }, ...games].some(({ forfeited }) => forfeited?.includes(id)),
    ),
    gone,
    reported:
      gameId === undefined || !report ? undefined : { gameId, ...report, points: report.points.map(rounded) },
  };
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

  async rounds(leagueId: number, tournament: Tournament): Promise<Pairing[][]> {
    const ids = pairingIdsOf(tournament);
    const pairings = await this.pairings(leagueId, ids.flat());
    return ids.map((round) => round.flatMap((id) => pairings.get(id) ?? []));
  }

  async entrants(leagueId: number, { playerIds, withdrawn }: Tournament): Promise<Map<string, Entrant>> {
    const rows = await this.database.query<Entrant & { isOnBoard: boolean }>(
      ENTRANTS,
      [leagueId, playerIds],
      {
        prepared: true,
      },
    );
    return new Map(
      rows.map(({ isOnBoard, ...player }) => [
        player.id,
        { ...player, withdrawn: !isOnBoard || withdrawn.includes(player.id) },
      ]),
    );
  }

  async body(leagueId: number, tournament: Tournament): Promise<Api.Tournament> {
    const { label, kind, format, status, gamesPerPairing, terms, turnSeconds, startsAt } = tournament;
    const [rounds, entrants] = [
      await this.rounds(leagueId, tournament),
      await this.entrants(leagueId, tournament),
    ];
    const standings = standingsOf(tournament, rounds).map(({ playerId, ...standing }) => {
      const { name = '', withdrawn = false } = entrants.get(playerId) ?? {};
      return { playerId, name, ...standing, withdrawn };
    });
    return {
      label,
      title: tournament.title,
      hold: tournament.hold ?? false,
      rules: tournament.edition ?? (isOfFirstEdition(tournament) ? 1 : EDITION),
      reason: tournament.reason,
      winners: standings.flatMap(({ playerId, rank }) =>
        status === 'finished' && rank === 1 ? playerId : [],
      ),
      absences: tournament.absences ?? [],
      kind,
      format,
      status,
      scoring: tournament.scoring ?? 'results',
      ...seatingOf(tournament),
      gamesPerPairing,
      terms,
      turnSeconds,
      startsAt,
      outside: tournament.rules === undefined,
      plannedRounds: tournament.rounds,
      rounds: rounds.map((round, index) => ({
        pairings: round.map(pairingBody),
        byHand: tournament.byHand?.includes(index + 1) ?? false,
        absent: absentIn(tournament, index + 1),
      })),
      // Removal before the start takes an entry back.
      standings: standings.filter(({ withdrawn }) => rounds.length > 0 || !withdrawn),
    };
  }
}
