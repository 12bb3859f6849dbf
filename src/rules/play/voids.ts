import { type Context, defineCommand } from '../command.js';
import { defineEvent, theGame } from '../event.js';
import { exactly, hex32, uuid } from '../fields.js';
import { LIMITS } from '../limits.js';
import { pointsOfGame } from '../points.js';
import { Refusal } from '../refusal.js';
import { availablePoints, changed, gameOf, isOpen, type Player, playerOf } from '../state.js';
import { withNote } from '../wording.js';
import { withCount } from './settlement.js';

export const GameVoided = defineEvent({
  type: 'GameVoided',
  shape: exactly({ gameId: uuid, noteDigest: hex32 }),
  refers: theGame,
  text: ({ noteDigest }) => ({ is: 'note', digest: noteDigest }),
  evolve(state, { gameId }) {
    const game = gameOf(state, gameId);
    for (const { playerId, result } of game.seats) {
      state.players.set(playerId, withCount(playerOf(state, playerId), game, result, -1));
    }
    state.games.set(gameId, changed(game, { status: 'voided' }));
  },
  sentence: ({ noteDigest }, { texts }) =>
    withNote('A game was voided, so it no longer counts.', texts[noteDigest]),
});

function checkReversible(player: Player, won: number, { replay }: Context): void {
  if (player.status !== 'active') {
    throw new Refusal('not-voidable', 'A player of this game was removed. Correct the others instead.');
  }
  if (won > availablePoints(player)) {
    const shortfall = `${won} points from ${player.name}, who has ${availablePoints(player)} available`;
    throw new Refusal('not-enough-points', `Voiding would take ${shortfall}. Correct their points instead.`);
  }
  if (!replay && won < 0 && player.points - won > LIMITS.pointsAfterVoid) {
    const excess = `raise ${player.name} above 8 × 10^15 points, where sums stop being exact`;
    throw new Refusal('limit-exceeded', `Voiding would ${excess}. Take some away by a correction first.`);
  }
}

const voidGame = defineCommand<{ type: 'VoidGame'; gameId: string; noteDigest: string }>({
  type: 'VoidGame',
  givenBy: 'organiser',
  needs: theGame,
  *decide(state, { gameId, noteDigest }, context) {
    const game = gameOf(state, gameId);
    if (isOpen(game))
      throw new Refusal('not-voidable', 'This game is still open. Void it once it has finished.');
    if (game.status !== 'finished') throw new Refusal('game-over', `This game is already ${game.status}.`);
    for (const { playerId, delta = 0 } of game.seats)
      checkReversible(playerOf(state, playerId), delta, context);

    yield GameVoided.of({ gameId, noteDigest });
    for (const { playerId, delta } of game.seats) {
      if (delta) yield pointsOfGame(state, { playerId, delta: -delta, reason: 'void', gameId });
    }
  },
  beginsWith: [GameVoided.type],
  recognise: ([first]) => GameVoided.dataOf(first),
});

export const VOIDS = { events: [GameVoided], commands: [voidGame] };
