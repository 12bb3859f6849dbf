import { defineCommand, recognisedBy } from '../../command.js';
import { oneOf } from '../../fields.js';
import type { Result } from '../../state.js';
import type { Acting } from '../acting.js';
import type { Draw, Rules } from '../game-definition.js';
import { MOVE_COMMAND, playMove } from '../moves.js';
import { defineMoveEvent } from './move-event.js';

const KIND = 'rock-paper-scissors';
export const HANDS = ['rock', 'paper', 'scissors'] as const;
export type Hand = (typeof HANDS)[number];

export const BEATS: Record<Hand, Hand> = { rock: 'scissors', scissors: 'paper', paper: 'rock' };
export const THROWS = HANDS.map((hand) => ({ hand }));

export interface PlayedThrow {
  hand: Hand;
  computerHand: Hand;
}

function drawHand(draw: Draw): Hand {
  return HANDS[draw('hand', HANDS.length)] as Hand;
}

function resultOf({ hand, computerHand }: PlayedThrow): Result {
  if (hand === computerHand) return 'tie';
  return BEATS[hand] === computerHand ? 'win' : 'loss';
}

const HandThrown = defineMoveEvent({
  type: 'HandThrown',
  fields: { hand: oneOf(HANDS), computerHand: oneOf(HANDS) },
  read: ({ hand, computerHand }) => ({ move: { hand }, outcome: { computerHand } }),
  describe: ({ hand, computerHand }) => `chose ${hand}, and the computer chose ${computerHand}`,
});

export const rockPaperScissors: Rules<{ thrown?: PlayedThrow }, { hand: Hand }, { computerHand: Hand }> = {
  kind: KIND,
  title: 'Rock-Paper-Scissors',
  rules: 1,
  seats: { min: 1, max: 1 },
  secret: drawHand,
  setup: () => ({}),
  legalMoves: () => THROWS,
  chance: (_state, _move, { draw }) => ({ computerHand: drawHand(draw) }),
  play: (_state, { hand }, { outcome }) => ({ thrown: { hand, computerHand: outcome.computerHand } }),
  results: ({ thrown }) => thrown && [resultOf(thrown)],
  view: ({ thrown }) => thrown ?? {},
  events: {
    moveEvent: ({ gameId, playerId }, { hand }, { computerHand }) =>
      HandThrown.of({ gameId, playerId, hand, computerHand }),
    shownMove: ({ move, outcome }) => ({ hand: move?.hand, computerHand: outcome?.computerHand }),
  },
};

export const throwHand = defineCommand<{ type: 'ThrowHand'; hand: Hand } & Acting>({
  type: 'ThrowHand',
  ...MOVE_COMMAND,
  decide: (state, command, context) =>
    playMove(state, command, { move: { hand: command.hand } }, context, KIND),
  ...recognisedBy(HandThrown),
});

export const ROCK_PAPER_SCISSORS = { events: [HandThrown], commands: [throwHand] };
