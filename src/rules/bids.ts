import type { CommandOf, Context, Decision } from './commands.js';
import { RULES_VERSION } from './events.js';
import { GAMES } from './games/index.js';
import { LIMITS } from './limits.js';
import { openGameOf } from './moves.js';
import { invalidField, Refusal } from './refusal.js';
import { activePlayerOf, availablePoints, gameOf, leagueOf, type LeagueState, type Player } from './state.js';

function checkLeagueOpen(state: LeagueState): void {
  if (leagueOf(state).closed) {
    throw new Refusal(
      'league-closed',
      'This league is closed and takes no new bids. An organiser can reopen it.',
    );
  }
}

function checkTerms(command: CommandOf<'PlaceBid'>): void {
  const rules = GAMES[command.kind];
  if (!rules.betweenPlayers) {
    const extra = (['seats', 'dictionary', 'nonce'] as const).find((field) => command[field] !== undefined);
    if (extra) throw invalidField(extra, `${rules.title} takes no ${extra}. Leave it out.`);
    if (command.bid < 1) throw invalidField('bid', `A bid on ${rules.title} is at least 1 point.`);
  } else if ((command.seats ?? 0) < 2) {
    throw invalidField('seats', `${rules.title} needs seats, from 2 to ${LIMITS.seats}.`);
  }
  rules.checkTerms?.(command);
}

function checkCanBid(player: Player, bid: number): void {
  if (bid > 0 && player.points > LIMITS.points) {
    throw new Refusal('limit-exceeded', 'A player with more than 10^15 points can place no more bids.');
  }
  if (player.bids.length >= LIMITS.openGamesPerPlayer) {
    const limit = `${LIMITS.openGamesPerPlayer} open games`;
    throw new Refusal('limit-exceeded', `A player may have at most ${limit}. Finish one first.`);
  }
  const available = availablePoints(player);
  if (bid > available) {
    throw new Refusal(
      'not-enough-points',
      `The bid is ${bid}, but the player has ${available} points available.`,
    );
  }
}

function* takeSeat(
  state: LeagueState,
  { gameId, playerId, nonce = '' }: Omit<CommandOf<'JoinGame'>, 'type'>,
  bid: number,
  context: Context,
): Decision {
  const rules = GAMES[gameOf(state, gameId).kind];
  checkCanBid(activePlayerOf(state, playerId), bid);
  yield { type: 'BidPlaced', data: { gameId, playerId, bid, ...(rules.betweenPlayers && { nonce }) } };

  const game = gameOf(state, gameId);
  if (game.status === 'playing' && rules.begin) yield rules.begin(game, context);
}

export function* placeBid(state: LeagueState, command: CommandOf<'PlaceBid'>, context: Context): Decision {
  const { gameId, kind, commitment, debug, seats = 1, dictionary } = command;
  checkTerms(command);
  checkLeagueOpen(state);
  if (state.games.get(gameId)) throw invalidField('gameId', `Game ${gameId} exists already.`);

  const { turnSeconds } = leagueOf(state);
  const data = { gameId, kind, rules: RULES_VERSION, commitment, seats, turnSeconds, debug };
  yield { type: 'GameOpened', data: dictionary === undefined ? data : { ...data, dictionary } };
  yield* takeSeat(state, command, command.bid, context);
}

export function* joinGame(state: LeagueState, command: CommandOf<'JoinGame'>, context: Context): Decision {
  const { title, betweenPlayers } = GAMES[gameOf(state, command.gameId).kind];
  if (!betweenPlayers) throw new Refusal('wrong-game', `${title} has one seat. Place a bid of your own.`);
  const game = openGameOf(state, command.gameId, context);
  if (game.seats.some(({ playerId }) => playerId === command.playerId)) {
    throw new Refusal('already-seated', 'This player already has a seat in this game.');
  }
  if (game.status !== 'waiting')
    throw new Refusal('game-full', 'Every seat is taken. Join or open another game.');
  checkLeagueOpen(state);
  yield* takeSeat(state, command, game.bid, context);
}
