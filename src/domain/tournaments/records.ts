import { matching } from '../fields.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import {
  changeLeague,
  type Game,
  isOnBoard,
  leagueOf,
  type LeagueState,
  playerOf,
  type References,
} from '../state.js';
import type { Absence, Pairing, Tournament } from './shapes.js';

export * from './shapes.js';

const TIE_BREAK_GAMES = 3;

const POINTS_FOR = { win: 1, tie: 0.5, loss: 0 };

/** A pairing's id, such as `spring/2/1`: the label, the round and the pairing's number, both from 1. */
export const pairingId = matching(/^[a-z0-9-]{1,64}\/[1-9]\d{0,2}\/[1-9]\d{0,2}$/);

export function placeOfPairing(id: string): { label: string; round: number; board: number } {
  const [label = '', round, board] = id.split('/');
  return { label, round: Number(round), board: Number(board) };
}

export function pairingText(id: string): string {
  const { label, round } = placeOfPairing(id);
  return `round ${round} of "${label}"`;
}

export function boardText(id: string): string {
  return `board ${placeOfPairing(id).board} in ${pairingText(id)}`;
}

export function roundIds(label: string, round: number, size: number): string[] {
  return Array.from({ length: size }, (_, index) => `${label}/${round}/${index + 1}`);
}

export function pairingIdsOf(tournament: Tournament | undefined): string[][] {
  return tournament?.sizes.map((size, index) => roundIds(tournament.label, index + 1, size)) ?? [];
}

function presentRoundIds({ label, sizes }: Tournament): string[] {
  return roundIds(label, sizes.length, sizes.at(-1) ?? 0);
}

/** The pairings that the next round waits for: those of the present one, and any that a void has reopened. */
export function openRoundIds(tournament: Tournament | undefined): string[] {
  return tournament?.status === 'running'
    ? [...new Set([...(tournament.reopened ?? []), ...presentRoundIds(tournament)])]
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

export function theOpenRound(state: LeagueState, { label }: { label: string }): References[] {
  return [{ pairings: openRoundIds(state.tournaments.get(label)) }];
}

export function isFull(state: LeagueState): boolean {
  return (leagueOf(state).running ?? []).length >= LIMITS.runningTournaments;
}

export function checkRoomToRun(state: LeagueState): void {
  if (isFull(state))
    throw new Refusal('limit-exceeded', `A league may run ${LIMITS.runningTournaments} tournaments at once.`);
}

export function roundsOf(state: LeagueState, tournament: Tournament): Pairing[][] {
  return pairingIdsOf(tournament).map((ids) => ids.flatMap((id) => state.pairings.get(id) ?? []));
}

export function presentRoundOf(state: LeagueState, tournament: Tournament): Pairing[] {
  return presentRoundIds(tournament).flatMap((id) => state.pairings.get(id) ?? []);
}

export function openRoundOf(state: LeagueState, tournament: Tournament): Pairing[] {
  return openRoundIds(tournament).flatMap((id) => state.pairings.get(id) ?? []);
}

/** Whether a player has withdrawn, or has been removed or banned. */
export function isOut(state: LeagueState, { withdrawn }: Tournament, playerId: string): boolean {
  return withdrawn.includes(playerId) || !isOnBoard(playerOf(state, playerId));
}

export function isOfFirstEdition({ edition, sizes }: Tournament): boolean {
  return edition === undefined && sizes.length > 0;
}

export function roundsOfARoundRobin(players: number): number {
  return players - 1 + (players % 2);
}

/** A Swiss has the rounds that were asked for, up to what a round robin would have. */
export function roundsAsAsked(
  askedRounds: number,
  players: number,
): Pick<Tournament, 'askedRounds' | 'rounds'> {
  return { askedRounds, rounds: Math.min(askedRounds, roundsOfARoundRobin(players)) };
}

/** Whether a game of it has ended. A withdrawn player's forfeit is no result: it follows from the pairing. */
export function hasAResult({ games }: Pairing): boolean {
  return games.some(({ id, points }) => id !== undefined && points);
}

/** Who was absent from a round that has been paired, and for how many points. */
export function absentIn({ leftOut, absences = [] }: Tournament, round: number): Omit<Absence, 'round'>[] {
  const asked = new Map(
    absences.filter((each) => each.round === round).map((each) => [each.playerId, each.points]),
  );
  return (leftOut?.[round] ?? []).map((playerId) => ({ playerId, points: asked.get(playerId) ?? 0 }));
}

export function pointsIn({ playerIds, games }: Pairing): number[] {
  return playerIds.map((_, side) => games.reduce((total, { points }) => total + (points?.[side] ?? 0), 0));
}

export function openGameIn({ games }: Pairing): string | undefined {
  return games.find(({ points }) => !points)?.id;
}

export function openGamesIn(pairings: readonly Pairing[]): string[] {
  return pairings.flatMap((pairing) => openGameIn(pairing) ?? []);
}

/** The player who moves first in its next game: the two take turns. */
export function nextFirstIn({ playerIds, games }: Pairing): string | undefined {
  const firsts = (playerId: string): number => games.filter(({ first }) => first === playerId).length;
  return playerIds.toSorted((a, b) => firsts(a) - firsts(b))[0];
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
  return !pairing.unmade && openGameIn(pairing) === undefined && !wantsAGame(pairing);
}

/** Of the pairings that are waited for, the unmade ones that have every result before them. */
export function dueToBeRemade(open: readonly Pairing[]): Pairing[] {
  const undecided = open.filter((pairing) => !isDecided(pairing));
  const earliest = Math.min(...undecided.map(({ id }) => placeOfPairing(id).round));
  return undecided.filter(({ id, unmade }) => unmade && placeOfPairing(id).round === earliest);
}

/** Whether its next round waits for an organiser. */
export function isHeld({ hold = false, sizes, rounds = 0 }: Tournament): boolean {
  return hold && sizes.length < rounds;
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

export function noteReport(state: LeagueState, game: Game, reporterId: string, results: Game['seats']): void {
  changeGames(state, game.pairing, (pairing) =>
    pairing.games.map((each) =>
      each.id === game.id ? { ...each, report: { reporterId, points: pointsFor(pairing, results) } } : each,
    ),
  );
}

function pointsFor({ playerIds }: Pairing, seats: Game['seats']): number[] {
  return playerIds.map((id) => POINTS_FOR[seats.find(({ playerId }) => playerId === id)?.result ?? 'loss']);
}

/** Those who gave the game up, or let its time run out, without a move of their own. */
function noShowsOf({ seats, status, lastCause, lastMove }: Game): string[] | undefined {
  const isAbandoned = status === 'cancelled' && lastCause === 'timeout';
  const missing = new Set(seats.flatMap(({ forfeited }, seat) => (forfeited || isAbandoned ? seat : [])));
  for (let move = lastMove; move && missing.size > 0; move = move.previous) missing.delete(move.seat);
  return missing.size > 0
    ? seats.flatMap(({ playerId }, seat) => (missing.has(seat) ? playerId : []))
    : undefined;
}

export function dropFromPairing(state: LeagueState, game: Game): void {
  changeGames(state, game.pairing, ({ games }) => games.filter(({ id }) => id !== game.id));
}

/** A report that was not confirmed is no game, or the loser could reject it and take the winner's point. */
export function noteEnd(state: LeagueState, game: Game): void {
  if (game.outside && game.status === 'cancelled') return dropFromPairing(state, game);
  changeGames(state, game.pairing, (pairing) => {
    // The order in which a result's sides were entered says nothing of who moved first.
    const first = game.outside && pairing.edition ? nextFirstIn(pairing) : game.seats[0]?.playerId;
    const ended = { id: game.id, first, points: pointsFor(pairing, game.seats), forfeited: noShowsOf(game) };
    return pairing.games.map((each) => (each.id === game.id ? ended : each));
  });
}
