import type { EventType, Tournament } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';

export const FORMAT_NAMES: Record<Tournament['format'], string> = {
  'round-robin': 'Round robin',
  swiss: 'Swiss',
  knockout: 'Knockout',
};

export const TOURNAMENT_NEWS: EventType[] = [
  'TournamentCreated',
  'TournamentEntered',
  'TournamentLeft',
  'TournamentCancelled',
  'TournamentFinished',
  'RoundOpened',
  'PlayerRemoved',
];

const movesTournament = eventsOfType(
  ...TOURNAMENT_NEWS,
  'PairingForfeited',
  'GameOpened',
  'ResultEntered',
  'GamePlayed',
  'GameCancelled',
  'GameVoided',
);

export function useTournament(label: string): Read<Tournament> {
  const { api } = useLeague();
  return useRead('tournament', () => api.tournaments.get(label), [label], movesTournament);
}

export function nameIn({ standings }: Tournament, playerId: string | undefined): string {
  return standings.find((standing) => standing.playerId === playerId)?.name ?? '';
}

/** Such as 2½. */
export function halves(score: number): string {
  return Number.isInteger(2 * score) ? String(score).replace(/^0\.5$|\.5$/, '½') : String(score);
}

export function stateOfTournament({ status, rounds, plannedRounds = 0 }: Tournament): string {
  return {
    open: 'Open for entries',
    running: `Round ${rounds.length} of ${plannedRounds}`,
    finished: 'Finished',
    cancelled: 'Cancelled',
  }[status];
}
