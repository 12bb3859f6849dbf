// The two games as every baseline plays them: the same rules, committed seeds and answers as the service.
import { randomBytes } from 'node:crypto';
import { v7 as timeOrderedId } from 'uuid';
import { commitmentOf, drawsOf } from '../../dist/src/proofs/node/draws.js';
import { answerGuess } from '../../dist/src/domain/games/built-in/code-break.js';
import { GAMES_WITHOUT_WORDS as GAMES } from '../../dist/src/domain/games/built-in/index.js';
import { Refusal } from '../../dist/src/domain/refusal.js';

const DAY_MS = 86_400_000;
const COUNT_OF = { win: 'won', loss: 'lost', tie: 'tied' };

export function newPlayer(id, league, name, points) {
  return { id, league, name, points, held: 0, played: 0, won: 0, lost: 0, tied: 0 };
}

export function openGame(player, { kind, bid }) {
  if (bid > player.points - player.held) throw new Refusal('not-enough-points', 'Not enough points.');
  const seed = randomBytes(32).toString('hex');
  const secret = GAMES.latest(kind).secret(drawsOf({ capacity: 1, seats: [] }, seed));
  const [id, commitment] = [timeOrderedId(), commitmentOf(seed)];
  return { id, playerId: player.id, kind, bid, seed, secret, commitment, moves: [], result: null };
}

/** The game after the move. */
export function moved(game, playerId, { hand, guess }) {
  if (game?.playerId !== playerId) throw new Refusal('game-not-found', 'No such game.');
  if (game.result) throw new Refusal('game-over', 'The game is over.');
  const move = hand ? { hand, computerHand: game.secret } : { guess, ...answerGuess(game.secret, guess) };
  const moves = [...game.moves, move];
  const rules = GAMES.latest(game.kind);
  const state = moves.reduce((before, made) => rules.play(before, made, { outcome: made }), rules.setup());
  return { ...game, moves, result: rules.results(state)?.[0] ?? null };
}

export function deltaOf({ result, bid }) {
  return { win: bid, loss: -bid, tie: 0 }[result];
}

/** The fields of the player that a finished game changes. */
export function settled(player, game) {
  const count = COUNT_OF[game.result];
  const [points, held] = [player.points + deltaOf(game), player.held - game.bid];
  return { points, held, played: player.played + 1, [count]: player[count] + 1 };
}

export function answerOf(game, player) {
  const { id, kind, bid, commitment, moves, result } = game;
  const seat = { playerId: player.id, name: player.name, forfeited: false };
  return {
    id,
    kind,
    status: result ? 'finished' : 'playing',
    bid,
    commitment,
    debug: false,
    capacity: 1,
    turn: moves.length + 1,
    turnOf: result ? null : player.id,
    deadline: result ? null : new Date(Date.now() + DAY_MS).toISOString(),
    seats: [result ? { ...seat, result, delta: deltaOf(game), points: player.points } : seat],
    moves,
    ...(result && { secret: game.secret, seed: game.seed }),
  };
}
