import type { Draw } from '../commands.js';
import type { Result } from '../events.js';
import { type EventOf, oneOf, uuid } from '../shape.js';
import { afterMove, seatOnTurn } from '../turns.js';
import type { GameRules } from './game-rules.js';

export const HANDS = ['rock', 'paper', 'scissors'] as const;
export type Hand = (typeof HANDS)[number];

const BEATS: Record<Hand, Hand> = { rock: 'scissors', scissors: 'paper', paper: 'rock' };

export const THROW_EVENTS = {
  HandThrown: { gameId: uuid, playerId: uuid, hand: oneOf(HANDS), computerHand: oneOf(HANDS) },
};

export interface ThrowMove {
  kind: 'rock-paper-scissors';
  hand: Hand;
}

export interface PlayedThrow {
  hand: Hand;
  computerHand: Hand;
}

function drawHand(draw: Draw): Hand {
  return HANDS[draw('hand', HANDS.length)] as Hand;
}

function outcome({ hand, computerHand }: PlayedThrow): Result {
  if (hand === computerHand) return 'tie';
  return BEATS[hand] === computerHand ? 'win' : 'loss';
}

export const rockPaperScissors: GameRules<ThrowMove, EventOf<typeof THROW_EVENTS>> = {
  title: 'Rock-Paper-Scissors',
  betweenPlayers: false,
  secret: drawHand,

  decide(game, { hand }, context) {
    const { playerId } = seatOnTurn(game);
    const { computerHand } = context.chance(game, (draw) => ({ computerHand: drawHand(draw) }));
    return { type: 'HandThrown', data: { gameId: game.id, playerId, hand, computerHand } };
  },

  evolve: (game, { data: { hand, computerHand } }, atMs) => afterMove(game, { hand, computerHand }, atMs),

  moveOf: ({ data }) => ({ kind: 'rock-paper-scissors', hand: data.hand }),

  results: ({ moves: [move] }) => (move && 'hand' in move ? [outcome(move)] : undefined),
};
