import type { EventOf } from '../shape.js';
import { codeBreak, GUESS_EVENTS, type GuessMove, type PlayedGuess } from './code-break.js';
import type { GameRules } from './game-rules.js';
import { type PlayedThrow, rockPaperScissors, THROW_EVENTS, type ThrowMove } from './rock-paper-scissors.js';
import { type PlayedZap, wordZap, ZAP_EVENTS, type ZapMove } from './word-zap.js';

export type Move = ThrowMove | GuessMove | ZapMove;
export type PlayedMove = PlayedThrow | PlayedGuess | PlayedZap;
export const GAME_EVENTS = { ...THROW_EVENTS, ...GUESS_EVENTS, ...ZAP_EVENTS };

export type GameKind = Move['kind'];
export type GameEvent = EventOf<typeof GAME_EVENTS>;

export const GAMES: Record<GameKind, GameRules<Move, GameEvent>> = {
  'rock-paper-scissors': rockPaperScissors,
  'code-break': codeBreak,
  'word-zap': wordZap,
};

export const GAME_KINDS = Object.keys(GAMES) as GameKind[];
