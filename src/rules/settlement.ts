import type { CommandOf, Context, Decision } from './commands.js';
import type { NewEvent, Result } from './events.js';
import { GAMES } from './games/index.js';
import { LIMITS } from './limits.js';
import { Refusal } from './refusal.js';
import { availablePoints, type Game, gameOf, isOpen, type LeagueState, playerOf } from './state.js';

/** Against the computer, the bid is won or lost. Between players, the others share the losers' bids. */
function payouts(game: Game, results: Result[]): number[] {
  if (!GAMES[game.kind].betweenPlayers) {
    return results.map((result) => ({ win: game.bid, loss: -game.bid, tie: 0 })[result]);
  }
  const sharers = results.filter((result) => result !== 'loss').length;
  const pot = (results.length - sharers) * game.bid;
  let remainder = pot % sharers;
  const share = (pot - remainder) / sharers;
  return results.map((result) => (result === 'loss' ? -game.bid : share + (remainder-- > 0 ? 1 : 0)));
}

function resultsByForfeit(game: Game): Result[] | undefined {
  const seatsLeft = game.seats.filter(({ forfeited }) => !forfeited).length;
  if (seatsLeft >= (GAMES[game.kind].betweenPlayers ? 2 : 1)) return undefined;
  return game.seats.map(({ forfeited }) => (forfeited ? 'loss' : 'win'));
}

function pointsChanged(
  state: LeagueState,
  change: { playerId: string; delta: number; reason: 'game' | 'void'; gameId: string },
): NewEvent {
  const points = playerOf(state, change.playerId).points + change.delta;
  return { type: 'PointsChanged', data: { ...change, points } };
}

export function* settleIfOver(state: LeagueState, gameId: string, context: Context): Decision {
  const game = gameOf(state, gameId);
  const outcomes = resultsByForfeit(game) ?? GAMES[game.kind].results(game);
  if (!outcomes) return;

  const results = game.seats.map(({ playerId }, seat) => ({ playerId, result: outcomes[seat] ?? 'loss' }));
  yield { type: 'GamePlayed', data: { gameId, kind: game.kind, seed: context.seedOf(game), results } };
  const deltas = payouts(game, outcomes);
  for (const [seat, { playerId }] of game.seats.entries()) {
    const delta = deltas[seat];
    if (delta) yield pointsChanged(state, { playerId, delta, reason: 'game', gameId });
  }
}

export function* voidGame(
  state: LeagueState,
  { gameId, noteDigest }: CommandOf<'VoidGame'>,
  context: Context,
): Decision {
  const game = gameOf(state, gameId);
  if (isOpen(game))
    throw new Refusal('not-voidable', 'This game is still open. Void it once it has finished.');
  if (game.status !== 'finished') throw new Refusal('game-over', `This game is already ${game.status}.`);
  for (const { playerId, delta = 0 } of game.seats) {
    const player = playerOf(state, playerId);
    if (player.status !== 'active') {
      throw new Refusal('not-voidable', 'A player of this game was removed. Correct the others instead.');
    }
    if (delta > availablePoints(player)) {
      const shortfall = `${delta} points from ${player.name}, who has ${availablePoints(player)} available`;
      throw new Refusal(
        'not-enough-points',
        `Voiding would take ${shortfall}. Correct their points instead.`,
      );
    }
    if (!context.isReplay && delta < 0 && player.points - delta > LIMITS.pointsAfterVoid) {
      const excess = `raise ${player.name} above 8 × 10^15 points, where sums stop being exact`;
      throw new Refusal('limit-exceeded', `Voiding would ${excess}. Take some away by a correction first.`);
    }
  }

  yield { type: 'GameVoided', data: { gameId, noteDigest } };
  for (const { playerId, delta } of game.seats) {
    if (delta) yield pointsChanged(state, { playerId, delta: -delta, reason: 'void', gameId });
  }
}
