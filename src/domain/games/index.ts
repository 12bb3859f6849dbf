// Start here. These are the steps of a game's life, in order, and all games share them. What sets one game apart is its
// `GameDefinition`, to which the `Referee` puts its questions. built-in/code-break.ts is a whole game on one page.
import { BIDS } from './bids.js';
import { CODE_BREAK } from './built-in/code-break.js';
import { ROCK_PAPER_SCISSORS } from './built-in/rock-paper-scissors.js';
import { WORD_ZAP } from './built-in/word-zap.js';
import { CHALLENGES } from './challenges.js';
import { DEADLINES } from './deadlines.js';
import { LEAVING } from './leaving.js';
import { MOVES } from './moves.js';
import { OUTSIDE } from './outside.js';
import { QUEUE } from './queue.js';
import { SETTLEMENT } from './settlement.js';
import { VOIDS } from './voids.js';

export const GAME_FEATURES = [
  BIDS, // A bid opens a game, and others take its seats,
  CHALLENGES, // or decline them, or ask for a rematch,
  QUEUE, // or strangers meet in a queue.
  ROCK_PAPER_SCISSORS, // They move, by a game's own commands
  CODE_BREAK,
  WORD_ZAP,
  MOVES, // or by `MakeMove`,
  DEADLINES, // unless they run out of time
  LEAVING, // or resign.
  SETTLEMENT, // `GamePlayed` ends the game, and `PointsChanged` pays.
  VOIDS, // An organiser may undo it.
  OUTSIDE, // A game that was played elsewhere has only a result.
] as const;
