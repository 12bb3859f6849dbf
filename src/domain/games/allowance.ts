// What a league lets a player begin.
import { DAY_MS, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import {
  availablePoints,
  changePlayer,
  type Game,
  gameOf,
  leagueOf,
  type LeagueState,
  type Player,
  playerOf,
} from '../state.js';
import { counted, listed } from '../wording.js';

export function checkLeagueOpen(state: LeagueState, what = 'bids'): void {
  if (leagueOf(state).closed)
    throw new Refusal(
      'league-closed',
      `This league is closed and takes no new ${what}. An organiser can reopen it.`,
    );
}

export function checkOffered(state: LeagueState, kind: string): void {
  const { games } = leagueOf(state);
  if (games === null || games.includes(kind)) return;
  throw new Refusal(
    'game-not-offered',
    `This league offers ${games.length > 0 ? `only ${listed(games)}` : 'no games to play here'}.`,
  );
}

export function checkRoomForAGame({ bids }: Player): void {
  if (bids.filter(({ uncounted }) => !uncounted).length < LIMITS.openGamesPerPlayer) return;
  throw new Refusal(
    'limit-exceeded',
    `A player may have at most ${LIMITS.openGamesPerPlayer} open games. Finish one first.`,
  );
}

function begunInADay({ begunMs = [] }: Player, nowMs: number): number[] {
  return begunMs.filter((atMs) => atMs > nowMs - DAY_MS);
}

/** A seat in a waiting game is held against the day's games, since that game may begin at any moment. */
function checkGamesOfTheDay(state: LeagueState, player: Player, nowMs: number): void {
  const { gamesPerDay } = leagueOf(state);
  if (gamesPerDay === null) return;
  const waiting = player.bids.filter(({ gameId }) => gameOf(state, gameId).status === 'waiting');
  if (begunInADay(player, nowMs).length + waiting.length < gamesPerDay) return;
  throw new Refusal(
    'limit-exceeded',
    `In this league a player may begin ${counted(gamesPerDay, 'game')} in any 24 hours.`,
  );
}

export function checkCanBid(state: LeagueState, player: Player, bid: number, nowMs: number): void {
  if (bid > 0 && player.points > LIMITS.points)
    throw new Refusal('limit-exceeded', 'A player with more than 10^15 points can place no more bids.');
  const { maxBid } = leagueOf(state);
  if (maxBid !== null && bid > maxBid)
    throw new Refusal('limit-exceeded', `The largest bid in this league is ${maxBid}.`);
  checkRoomForAGame(player);
  checkGamesOfTheDay(state, player, nowMs);
  const available = availablePoints(player);
  if (bid > available)
    throw new Refusal(
      'not-enough-points',
      `The bid is ${bid}, but the player has ${available} points available.`,
    );
}

export function noteBeginning(state: LeagueState, game: Game, atMs: number): void {
  if (leagueOf(state).gamesPerDay === null || game.pairing !== undefined) return;
  for (const { playerId } of game.seats)
    changePlayer(state, playerId, { begunMs: [...begunInADay(playerOf(state, playerId), atMs), atMs] });
}
