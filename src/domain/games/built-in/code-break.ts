import { defineCommand, recognisedBy } from '../../command.js';
import { matching, whole } from '../../fields.js';
import { Refusal } from '../../refusal.js';
import type { Result } from '../../state.js';
import { counted } from '../../wording.js';
import type { Acting } from '../acting.js';
import type { Draw, Rules } from '../game-definition.js';
import { MOVE_COMMAND, playMove } from '../moves.js';
import { defineMoveEvent, onlyField } from './move-event.js';

const KIND = 'code-break';
export const CODE_LENGTH = 3;
export const LAST_GUESS = 5;

/** Three digits, none of them twice. */
const CODE = /^(?!.*(.).*\1)[0-9]{3}$/;

export interface PlayedGuess {
  guess: string;
  correct: number;
  misplaced: number;
}
type Answer = Omit<PlayedGuess, 'guess'>;

export function isCode(value: unknown): value is string {
  return typeof value === 'string' && CODE.test(value);
}

function drawCode(draw: Draw): string {
  let left = '0123456789';
  let code = '';
  while (code.length < CODE_LENGTH) {
    const digit = left.charAt(draw(`digit:${code.length}`, left.length));
    left = left.replace(digit, '');
    code += digit;
  }
  return code;
}

export function answerGuess(code: string, guess: string): Answer {
  const digits = Array.from(guess);
  const correct = digits.filter((digit, place) => code[place] === digit).length;
  return { correct, misplaced: digits.filter((digit) => code.includes(digit)).length - correct };
}

function resultOf(guessNumber: number, found: boolean): Result | undefined {
  if (guessNumber < LAST_GUESS) return found ? 'win' : undefined;
  return found ? 'tie' : 'loss';
}

const GuessSubmitted = defineMoveEvent({
  type: 'GuessSubmitted',
  fields: { guess: matching(CODE), correct: whole(0, CODE_LENGTH), misplaced: whole(0, CODE_LENGTH) },
  read: ({ guess, correct, misplaced }) => ({ move: { guess }, outcome: { correct, misplaced } }),
  describe: ({ guess, correct, misplaced }) =>
    correct === CODE_LENGTH
      ? `guessed ${guess} and broke the code`
      : `guessed ${guess}: ${counted(correct, 'digit')} in the right place, ${misplaced} in the wrong place`,
});

export const codeBreak: Rules<{ guesses: number; found: boolean }, { guess: string }, Answer> = {
  kind: KIND,
  title: 'Code Break',
  rules: 1,
  seats: { min: 1, max: 1 },
  secret: drawCode,
  setup: () => ({ guesses: 0, found: false }),
  check(_state, move) {
    if (!isCode(onlyField(move, 'guess', '{"guess": "012"}'))) {
      throw new Refusal('invalid-guess', 'Code must be 3 digits with all different numbers.');
    }
  },
  chance: (_state, { guess }, { draw }) => answerGuess(drawCode(draw), guess),
  play: ({ guesses }, _move, { outcome }) => ({
    guesses: guesses + 1,
    found: outcome.correct === CODE_LENGTH,
  }),
  results({ guesses, found }) {
    const result = resultOf(guesses, found);
    return result && [result];
  },
  view: ({ guesses }) => ({ guessesLeft: LAST_GUESS - guesses }),
  events: {
    moveEvent: ({ gameId, playerId }, { guess }, { correct, misplaced }) =>
      GuessSubmitted.of({ gameId, playerId, guess, correct, misplaced }),
    shownMove: ({ move, outcome }) => ({
      guess: move?.guess,
      correct: outcome?.correct,
      misplaced: outcome?.misplaced,
    }),
  },
};

/** `playMove` puts the guess to the rule above, logs `GuessSubmitted`, and settles the game if it is over. */
export const submitGuess = defineCommand<{ type: 'SubmitGuess'; guess: string } & Acting>({
  type: 'SubmitGuess',
  ...MOVE_COMMAND,
  decide: (state, command, context) =>
    playMove(state, command, { move: { guess: command.guess } }, context, KIND),
  ...recognisedBy(GuessSubmitted),
});

export const CODE_BREAK = { events: [GuessSubmitted], commands: [submitGuess] };
