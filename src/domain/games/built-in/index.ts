import { GameSet } from '../game-set.js';
import { codeBreak, type PlayedGuess } from './code-break.js';
import { duel } from './duel.js';
import { type PlayedThrow, rockPaperScissors } from './rock-paper-scissors.js';
import { type Dictionaries, type PlayedZap, wordZap } from './word-zap.js';

export type BuiltInMove = PlayedThrow | PlayedGuess | PlayedZap;

export function builtInGames(dictionaries: Dictionaries): GameSet {
  return new GameSet([rockPaperScissors, codeBreak, wordZap(dictionaries), duel]);
}

/** The games for a browser, which has no word lists, and takes the service's word on what is a word. */
export const GAMES_WITHOUT_WORDS = builtInGames({ english: 'english', has: () => true, isWord: () => true });
