import type { Game, JsonObject } from '../../client/index.js';
import { isSameJson } from '../../domain/fields.js';
import { answerGuess, isCode, type PlayedGuess } from '../../domain/games/built-in/code-break.js';
import { DUEL, type DuelView } from '../../domain/games/built-in/duel.js';
import { BEATS, type Hand, HANDS } from '../../domain/games/built-in/rock-paper-scissors.js';
import { rackWithout } from '../../domain/games/built-in/word-zap.js';

export interface Mind {
  playerId: string;
  /** From 1 to 3. */
  strength: number;
  /** A whole number from 0 to n − 1. */
  random: (n: number) => number;
  words(): Promise<string[]>;
}

const CODES = Array.from({ length: 1000 }, (_, code) => String(code).padStart(3, '0')).filter(isCode);

const pick = <T>(choices: readonly T[], { random }: Mind): T | undefined =>
  choices[random(Math.max(1, choices.length))];

/** The weakest remembers only its last guess. The strongest asks what splits the remaining codes into most parts. */
function guess({ moves }: Game, mind: Mind): JsonObject {
  const played = (moves as PlayedGuess[]).slice(mind.strength === 1 ? -1 : 0);
  const left = CODES.filter((code) =>
    played.every(({ guess: asked, correct, misplaced }) =>
      isSameJson(answerGuess(code, asked), { correct, misplaced }),
    ),
  );
  if (mind.strength < 3 || played.length === 0) return { guess: pick(left, mind) };
  const worth = (asked: string): number => {
    const parts = new Set(
      left.map((code) => answerGuess(code, asked)).map(({ correct, misplaced }) => 4 * correct + misplaced),
    );
    return parts.size + Number(left.includes(asked)) / 2;
  };
  // From the fourth guess on, only a right one is of use.
  const scored = (played.length < 3 ? CODES : left).map((code) => ({ code, worth: worth(code) }));
  return { guess: scored.reduce((best, each) => (each.worth > best.worth ? each : best)).code };
}

/** Any word; the longest; or the one that starts the quickest way to an empty rack. */
async function zap({ seats }: Game, mind: Mind): Promise<JsonObject> {
  const rack = seats.find(({ playerId }) => playerId === mind.playerId)?.letters ?? '';
  const words = (await mind.words())
    .filter((word) => word.length <= rack.length && rackWithout(rack, word) !== undefined)
    .sort((a, b) => b.length - a.length);
  const empties = (letters: string, turns: number): string | undefined =>
    words.slice(0, 300).find((word) => {
      const rest = rackWithout(letters, word);
      return rest === '' || (rest !== undefined && turns > 1 && empties(rest, turns - 1) !== undefined);
    });
  const word =
    mind.strength === 1
      ? pick(words, mind)
      : mind.strength === 2
        ? words[0]
        : (empties(rack, 1) ?? empties(rack, 2) ?? empties(rack, 3) ?? words[0]);
  return word === undefined ? { pass: true } : { word };
}

/** The weakest has a habit to be found. The others beat what the opponent threw most, or most after their last hand. */
function duelHand({ seats, view }: Game, mind: Mind): JsonObject {
  const [seat, { throws }] = [
    seats.findIndex(({ playerId }) => playerId === mind.playerId),
    view as DuelView,
  ];
  if (mind.strength === 1)
    return { hand: (mind.random(3) > 0 ? throws.at(-1)?.[seat] : undefined) ?? pick(HANDS, mind) };
  const theirs = throws.map((hands) => hands[1 - seat]);
  const seen =
    mind.strength === 2
      ? theirs
      : theirs.filter((_, index) => index > 0 && theirs[index - 1] === theirs.at(-1));
  const gain = (hand: Hand): number =>
    seen.reduce(
      (sum, other) => sum + Number(BEATS[hand] === other) - Number(other && BEATS[other] === hand),
      0,
    );
  return {
    hand: pick(
      HANDS.filter((hand) => HANDS.every((other) => gain(other) <= gain(hand))),
      mind,
    ),
  };
}

/** Of any other game, a legal move at random. Nothing, if it lists none. */
export async function chooseMove(game: Game, mind: Mind): Promise<JsonObject | undefined> {
  if (game.kind === 'code-break') return guess(game, mind);
  if (game.kind === 'word-zap') return zap(game, mind);
  return game.kind === DUEL ? duelHand(game, mind) : pick(game.legalMoves ?? [], mind);
}
