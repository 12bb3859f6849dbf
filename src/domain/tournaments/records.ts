import { matching } from '../fields.js';
import { Refusal } from '../refusal.js';
import { changeLeague, type Game, leagueOf, type LeagueState, playerOf, type References } from '../state.js';
import type { Pairing, Tournament } from './shapes.js';

export * from './shapes.js';

const TIE_BREAK_GAMES = 3;

const POINTS_FOR = { win: 1, tie: 0.5, loss: 0 };

/** Such as `spring/2/1`: the label, the round and the pairing's number, both from 1. */
export const pairingId = matching(/^[a-z0-9-]{1,64}\/[1-9]\d{0,2}\/[1-9]\d{0,2}$/);

export function placeOfPairing(id: string): { label: string; round: number } {
  const [label = '', round] = id.split('/');
  return { label, round: Number(round) };
}

export function pairingText(id: string): string {
  const { label, round } = placeOfPairing(id);
  return `round ${round} of "${label}"`;
}

export function roundIds(label: string, round: number, size: number): string[] {
  return Array.from({ length: size }, (_, index) => `${label}/${round}/${index + 1}`);
}

export function pairingIdsOf(tournament: Tournament | undefined): string[][] {
  return tournament?.sizes.map((size, index) => roundIds(tournament.label, index + 1, size)) ?? [];
}

export function openRoundIds(tournament: Tournament | undefined): string[] {
  return tournament?.status === 'running'
    ? roundIds(tournament.label, tournament.sizes.length, tournament.sizes.at(-1) ?? 0)
    : [];
}

export function theTournament({ label }: { label: string }): References {
  return { tournaments: [label] };
}

export function theGameAndPairing({ gameId, pairing }: { gameId: string; pairing?: string }): References {
  return pairing === undefined ? { games: [gameId] } : { games: [gameId], pairings: [pairing] };
}

export function tournamentNotFound(): Refusal {
  return new Refusal('tournament-not-found', 'This league has no tournament with this label.');
}

export function tournamentOf(state: LeagueState, label: string): Tournament {
  const tournament = state.tournaments.get(label);
  if (!tournament) throw tournamentNotFound();
  return tournament;
}

/** The league's own record lists those that run, so that a season's end can find them. */
export function changeTournament(state: LeagueState, label: string, change: Partial<Tournament>): void {
  state.tournaments.set(label, { ...tournamentOf(state, label), ...change });
  if (change.status === undefined) return;
  const running = (leagueOf(state).running ?? [])
    .filter((other) => other !== label)
    .concat(change.status === 'running' ? label : []);
  changeLeague(state, { running: running.length > 0 ? running : undefined });
}

export function roundsOf(state: LeagueState, tournament: Tournament): Pairing[][] {
  return pairingIdsOf(tournament).map((ids) => ids.flatMap((id) => state.pairings.get(id) ?? []));
}

export function openRoundOf(state: LeagueState, tournament: Tournament): Pairing[] {
  return openRoundIds(tournament).flatMap((id) => state.pairings.get(id) ?? []);
}

/** Removal withdraws a player. */
export function isOut(state: LeagueState, { withdrawn }: Tournament, playerId: string): boolean {
  return withdrawn.includes(playerId) || playerOf(state, playerId).status !== 'active';
}

export function pointsIn({ playerIds, games }: Pairing): number[] {
  return playerIds.map((_, side) => games.reduce((total, { points }) => total + (points?.[side] ?? 0), 0));
}

export function openGameIn({ games }: Pairing): string | undefined {
  return games.find(({ points }) => !points)?.id;
}

/** A tied knockout plays on, unless its last game was forfeited, or gave nobody anything. */
export function wantsAGame(pairing: Pairing): boolean {
  const { playerIds, games, length, knockout } = pairing;
  if (playerIds.length < 2 || openGameIn(pairing) !== undefined) return false;
  if (games.length < length) return true;
  const [[first, second], last] = [pointsIn(pairing), games.at(-1)];
  return (
    knockout === true &&
    first === second &&
    games.length < length + TIE_BREAK_GAMES &&
    last?.id !== undefined &&
    last.points?.some(Boolean) === true
  );
}

export function isDecided(pairing: Pairing): boolean {
  return openGameIn(pairing) === undefined && !wantsAGame(pairing);
}

/** A game that is read from its own events has no pairing at hand. */
export function changeGames(
  state: LeagueState,
  id: string | undefined,
  next: (pairing: Pairing) => Pairing['games'],
): void {
  const pairing = id === undefined ? undefined : state.pairings.get(id);
  if (pairing) state.pairings.set(pairing.id, { ...pairing, games: next(pairing) });
}

export function noteOpening(state: LeagueState, pairing: string | undefined, gameId: string): void {
  changeGames(state, pairing, ({ games }) => [...games, { id: gameId }]);
}

export function dropFromPairing(state: LeagueState, game: Game): void {
  changeGames(state, game.pairing, ({ games }) => games.filter(({ id }) => id !== game.id));
}

/** A report that was not confirmed is no game, or the loser could reject it and take the winner's point. */
export function noteEnd(state: LeagueState, game: Game): void {
  if (game.outside && game.status === 'cancelled') return dropFromPairing(state, game);
  changeGames(state, game.pairing, ({ games, playerIds }) => {
    const points = playerIds.map(
      (id) => POINTS_FOR[game.seats.find(({ playerId }) => playerId === id)?.result ?? 'loss'],
    );
    return games.map((each) =>
      each.id === game.id ? { id: game.id, first: game.seats[0]?.playerId, points } : each,
    );
  });
}
