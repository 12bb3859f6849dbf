import type { Draw } from '../commands.js';
import type { Result } from '../events.js';
import { Refusal } from '../refusal.js';
import { type EventOf, matching, uuid, whole } from '../shape.js';
import { afterMove, seatOnTurn } from '../turns.js';
import type { GameRules } from './game-rules.js';

export const CODE_LENGTH = 3;
export const LAST_GUESS = 5;

/** Three digits, none of them twice. */
export const isCode = matching(/^(?!.*(.).*\1)[0-9]{3}$/);

const digitCount = whole(0, CODE_LENGTH);
export const GUESS_EVENTS = {
  GuessSubmitted: { gameId: uuid, playerId: uuid, guess: isCode, correct: digitCount, misplaced: digitCount },
};

export interface GuessMove {
  kind: 'code-break';
  guess: string;
}

export interface PlayedGuess {
  guess: string;
  correct: number;
  misplaced: number;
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

export function answerGuess(code: string, guess: string): Omit<PlayedGuess, 'guess'> {
  const digits = Array.from(guess);
  const correct = digits.filter((digit, place) => code[place] === digit).length;
  return { correct, misplaced: digits.filter((digit) => code.includes(digit)).length - correct };
}

function outcome(guessNumber: number, found: boolean): Result | undefined {
  if (guessNumber < LAST_GUESS) return found ? 'win' : undefined;
  return found ? 'tie' : 'loss';
}

export const codeBreak: GameRules<GuessMove, EventOf<typeof GUESS_EVENTS>> = {
  title: 'Code Break',
  betweenPlayers: false,
  secret: drawCode,

  decide(game, { guess }, context) {
    if (!isCode(guess))
      throw new Refusal('invalid-guess', 'Code must be 3 digits with all different numbers.');
    const { playerId } = seatOnTurn(game);
    const { correct, misplaced } = context.chance(game, (draw) => answerGuess(drawCode(draw), guess));
    return { type: 'GuessSubmitted', data: { gameId: game.id, playerId, guess, correct, misplaced } };
  },

  evolve: (game, { data: { guess, correct, misplaced } }, atMs) =>
    afterMove(game, { guess, correct, misplaced }, atMs),

  moveOf: ({ data }) => ({ kind: 'code-break', guess: data.guess }),

  results({ moves }) {
    const last = moves.at(-1);
    const result = last && 'guess' in last && outcome(moves.length, last.correct === CODE_LENGTH);
    return result ? [result] : undefined;
  },
};
