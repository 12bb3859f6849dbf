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
import { pointsFor, scoresFor } from './shares.js';
import type { Seating } from './tables.js';

export * from './shapes.js';

const TIE_BREAK_GAMES = 3;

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

export function seatingOf({ seats = 2, smallerTable }: Tournament): Seating {
  return { seats, smallerTables: smallerTable !== undefined };
}

/** A Swiss has the rounds that were asked for. In pairs nobody meets twice, so it has at most those of a round robin. */
export function roundsAsAsked(
  { seats }: Tournament,
  askedRounds: number,
  players: number,
): { askedRounds: number; rounds: number } {
  return { askedRounds, rounds: seats ? askedRounds : Math.min(askedRounds, roundsOfARoundRobin(players)) };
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

function totalsIn({ playerIds, games }: Pairing, of: 'points' | 'scores'): number[] {
  return playerIds.map((_, side) => games.reduce((total, game) => total + (game[of]?.[side] ?? 0), 0));
}

/** What its games have given so far, by the tournament's scoring. */
export function pointsIn(pairing: Pairing): number[] {
  return totalsIn(pairing, pairing.scoring ?? 'points');
}

/** Above 0 if the first of two leads, and below if the second does. Results part equal scores. */
export function leadIn(pairing: Pairing): number {
  const gap = ([first = 0, second = 0]: number[]): number => first - second;
  return gap(pointsIn(pairing)) || gap(totalsIn(pairing, 'points'));
}

/** Those who play its next game. */
export function seatedAt({ playerIds, gone = [] }: Pick<Pairing, 'playerIds' | 'gone'>): string[] {
  return playerIds.filter((id) => !gone.includes(id));
}

/** Whether these, each named once, are the players of its next game. */
export function isPlayedBy(pairing: Pairing, playerIds: readonly string[]): boolean {
  const seated = seatedAt(pairing);
  return playerIds.length === seated.length && playerIds.every((id) => seated.includes(id));
}

export function openGameIn({ games }: Pairing): string | undefined {
  return games.find(({ points }) => !points)?.id;
}

export function openGamesIn(pairings: readonly Pairing[]): string[] {
  return pairings.flatMap((pairing) => openGameIn(pairing) ?? []);
}

/** The seats of its next game. They rotate: the first goes to whoever has had it least, and the others follow in order. */
export function nextSeatsIn(pairing: Pairing): string[] {
  const seated = seatedAt(pairing);
  const firsts = seated.map((id) => pairing.games.filter(({ first }) => first === id).length);
  const turn = firsts.indexOf(Math.min(...firsts));
  return [...seated.slice(turn), ...seated.slice(0, turn)];
}

/** A tied knockout plays on, unless its last game was forfeited, or gave nobody anything. */
export function wantsAGame(pairing: Pairing): boolean {
  const { playerIds, games, length, knockout } = pairing;
  if (playerIds.length < 2 || openGameIn(pairing) !== undefined) return false;
  if (games.length < length) return true;
  const last = games.at(-1);
  return (
    knockout === true &&
    leadIn(pairing) === 0 &&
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
      each.id === game.id
        ? { ...each, report: { reporterId, points: pointsFor(pairing.playerIds, game, results) } }
        : each,
    ),
  );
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
    const first = game.outside && pairing.edition ? nextSeatsIn(pairing)[0] : game.seats[0]?.playerId;
    const ended = {
      id: game.id,
      first,
      points: pointsFor(pairing.playerIds, game),
      scores: pairing.scoring && scoresFor(pairing.playerIds, game),
      forfeited: noShowsOf(game),
      without: pairing.gone,
    };
    return pairing.games.map((each) => (each.id === game.id ? ended : each));
  });
}
