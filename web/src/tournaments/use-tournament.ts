import type { EventType, Tournament, TournamentPairing } from '../../../src/client/index.js';
import { scoreText } from '../../../src/domain/tournaments/shares.js';
import { listed } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';

export interface TournamentDialogProps {
  tournament: Tournament;
  onClose: () => void;
}

export const FORMAT_NAMES: Record<Tournament['format'], string> = {
  'round-robin': 'Round robin',
  swiss: 'Swiss',
  knockout: 'Knockout',
};

export const TOURNAMENT_NEWS: EventType[] = [
  'TournamentCreated',
  'TournamentChanged',
  'TournamentEntered',
  'TournamentLeft',
  'TournamentCancelled',
  'TournamentFinished',
  'RoundOpened',
  'RoundRedrawn',
  'PairingReopened',
  'PlayerRemoved',
];

const movesTournament = eventsOfType(
  ...TOURNAMENT_NEWS,
  'PairingForfeited',
  'TableLeft',
  'PairingRemade',
  'AbsenceNoted',
  'AbsenceTakenBack',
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

export const titleOfTournament = ({ title, label }: Tournament): string => title ?? label;

/** As opposed to a bye. */
export const isGame = ({ playerIds }: TournamentPairing): boolean => playerIds.length > 1;

/** Of the first mover and the second. Only chess is known to have them. */
export const coloursOf = ({ kind, seats }: Tournament): [string, string] | undefined =>
  seats === 2 && kind.includes('chess') ? ['White', 'Black'] : undefined;

export const boardName = ({ seats }: Tournament): string => (seats > 2 ? 'Table' : 'Board');

/** Whether its games are of two players, and give 1, ½ or 0. */
export const isLikeChess = ({ seats, scoring }: Tournament): boolean => seats === 2 && scoring === 'results';

/** In a tournament like chess, a forfeit is written + and −, as on a wall chart. */
export function pointsText(tournament: Tournament, pairing: TournamentPairing, side: number): string {
  const { playerIds, points, decided, forfeited } = pairing;
  if (isLikeChess(tournament) && forfeited.length > 0 && !points.some((each) => each > 1))
    return forfeited.includes(playerIds[side] ?? '') ? '−' : '+';
  return decided || points.some(Boolean) ? scoreText(points[side] ?? 0) : '';
}

export function roundName({ format, plannedRounds = 0 }: Tournament, round: number): string {
  const names = format === 'knockout' ? ['Final', 'Semi-finals', 'Quarter-finals'] : [];
  return names[plannedRounds - round] ?? `Round ${round}`;
}

export function absentFrom(tournament: Tournament, round: number): { playerId: string; points: number }[] {
  return tournament.rounds[round - 1]?.absent ?? [];
}

/** Every round so far is complete, and the next is held for the organiser. */
export function waitsForOpening({ status, hold, rounds, plannedRounds = 0 }: Tournament): boolean {
  const isComplete = rounds.every(({ pairings }) => pairings.every(({ decided }) => decided));
  return status === 'running' && hold && isComplete && rounds.length < plannedRounds;
}

export function mayPairAgain({ format, status, rounds }: Tournament): boolean {
  const games = rounds.at(-1)?.pairings.filter(isGame);
  const hasNoResult =
    games?.every(({ decided, reported, points }) => !decided && !reported && !points.some(Boolean)) ?? false;
  return format === 'swiss' && status === 'running' && hasNoResult;
}

export function winnersText(tournament: Tournament): string | undefined {
  const names = tournament.winners.map((id) => nameIn(tournament, id));
  if (names.length === 0) return undefined;
  return `${listed(names)} ${names.length > 1 ? 'share first place' : 'wins'}`;
}

export function stateOfTournament(tournament: Tournament): string {
  const { status, rounds, plannedRounds = 0 } = tournament;
  return {
    open: 'Open for entries',
    running: `Round ${rounds.length} of ${plannedRounds}${waitsForOpening(tournament) ? ' is complete' : ''}`,
    finished: 'Finished',
    cancelled: 'Cancelled',
  }[status];
}
