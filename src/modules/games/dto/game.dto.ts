import type { JsonObject } from '../../../domain/fields.js';
import type { BuiltInMove } from '../../../domain/games/built-in/index.js';
import { HANDS } from '../../../domain/games/built-in/rock-paper-scissors.js';
import {
  type EndedBy,
  ENDINGS,
  GAME_STATUSES,
  type GameStatus,
  type Result,
  RESULTS,
} from '../../../domain/state.js';
import {
  allOf,
  anyOf,
  choice,
  HASH,
  ID,
  INSTANT,
  JSON_OBJECT,
  KIND,
  Maybe,
  nullable,
  objectOf,
  type Shape,
  Shown,
} from '../../../http/answer-fields.js';

class SeatRange {
  @Shown(1) min!: number;
  @Shown(1) max!: number;
}

export class Kind {
  @Shown(KIND) kind!: string;
  @Shown('Code Break') title!: string;
  @Shown(1, 'The version that new games get.') rules!: number;
  @Shown(SeatRange) seats!: SeatRange;
  @Maybe(JSON_OBJECT, 'The default terms of a game that takes any. Empty if it has no defaults.')
  terms?: JsonObject;
}

export class Seat {
  @Shown(ID) playerId!: string;
  @Shown('Lisa Smith') name!: string;
  @Shown(false) forfeited!: boolean;
  @Maybe('rliaeha', 'The rack, in Word Zap.') letters?: string;
  @Maybe('', 'In Word Zap.') nonce?: string;
  @Maybe(choice(RESULTS)) result?: Result;
  @Maybe(1, '1 is best, and equal places tie.') place?: number;
  @Maybe(27, 'In a game that gives scores.') score?: number;
  @Maybe(30, 'The points won or lost.') delta?: number;
  @Maybe(135, 'The new total.') points?: number;
}

export class Side {
  @Shown([ID]) playerIds!: string[];
  @Shown(1, '1 is best, and equal places tie.') place!: number;
  @Maybe('21') score?: string;
}

export class OwnMove {
  @Shown(ID) playerId!: string;
  @Maybe(JSON_OBJECT, 'A sealed move is left out until the game is over.') move?: JsonObject;
  @Maybe(JSON_OBJECT, 'What chance added.') outcome?: JsonObject;
}

export class MoveText {
  @Maybe('Lisa Smith played the word "hair".', 'Its sentence, once the game is over.') text?: string;
}

export type PlayedMove = (BuiltInMove | OwnMove) & MoveText;

const MOVES: Shape[] = [
  objectOf({ guess: '123', correct: 0, misplaced: 2 }),
  objectOf({ hand: choice(HANDS), computerHand: choice(HANDS) }),
  objectOf({ playerId: ID, word: 'hair' }),
  objectOf({ playerId: ID, letter: 'e' }),
  OwnMove,
];

export class Game {
  @Shown(ID) id!: string;
  @Shown(KIND) kind!: string;
  @Shown(1, 'The version of its rules.') rules!: number;
  @Shown(choice(GAME_STATUSES, 'playing')) status!: GameStatus;
  @Shown(30) bid!: number;
  @Shown(HASH) commitment!: string;
  @Shown(false) debug!: boolean;
  @Shown(1) capacity!: number;
  @Shown(2, 'The number of the next move, from 1; 0 while waiting.') turn!: number;
  @Shown(nullable(ID), 'The first of `toMove`.') turnOf!: string | null;
  @Shown([ID]) toMove!: string[];
  @Shown(nullable(INSTANT)) deadline!: string | null;
  @Shown(INSTANT) openedAt!: string;
  @Maybe(INSTANT) endedAt?: string;
  @Shown([Seat]) seats!: Seat[];
  @Shown([anyOf(...MOVES.map((move) => allOf(move, MoveText)))]) moves!: PlayedMove[];
  @Maybe(
    120,
    'How many `moves` leaves out. Commands and waits for a turn give only the latest 500 of an open game of your own.',
  )
  earlierMoves?: number;
  @Shown(
    allOf({ example: { guessesLeft: 4 } }),
    'What the game shows this caller: any JSON, and `null` before it begins.',
  )
  view!: unknown;
  @Maybe(JSON_OBJECT, "The game's own options.") terms?: JsonObject;
  @Maybe([ID], 'The only players who may join.') invited?: string[];
  @Maybe([ID], 'Those of them who said no.') declined?: string[];
  @Maybe({ type: 'boolean', enum: [true] }) queued?: true;
  @Maybe('spring') tournament?: string;
  @Maybe([Side], 'Of a game that was played elsewhere.') sides?: Side[];
  @Maybe('A close one') note?: string;
  @Maybe(ID) reporterId?: string;
  @Maybe([JSON_OBJECT], "The caller's own, in a game that lists them.") legalMoves?: JsonObject[];
  @Maybe(choice(ENDINGS)) endedBy?: EndedBy;
  @Maybe([objectOf({ playerId: ID, points: 30 })], 'What a partial void could not take back.') untaken?: {
    playerId: string;
    points: number;
  }[];
  @Maybe('This service does not have version 1 of the game connect-four.', 'Why there is no view.')
  viewError?: string;
  @Maybe(choice(['english', 'none'])) dictionary?: 'english' | 'none';
  @Maybe('216', 'Once the game is over, or to an organiser in a debug game.') secret?: string;
  @Maybe(HASH, 'Once the game is over.') seed?: string;
}
