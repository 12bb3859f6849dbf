import { Flag, Id, Note, OneOf, Pattern, Text, WholeNumber } from '../http/fields.js';
import { PagingDto } from '../http/paging.js';
import { GAME_KINDS, type GameKind } from '../rules/games/index.js';
import { type Hand, HANDS } from '../rules/games/rock-paper-scissors.js';
import { LIMITS } from '../rules/limits.js';
import { GAME_STATUSES, type GameStatus } from '../rules/state.js';

/** Longer than any rack can grow. */
const LONGEST_MOVE = 200;

class ActingDto {
  @Id({ description: "Who acts. A player's key may leave it out.", optional: true })
  playerId?: string;
}

export class SeatDto extends ActingDto {
  @Pattern(/^([0-9a-fA-F]{32})?$/, '32 hex digits', {
    description: 'Word Zap: 32 random hex digits, which keep the service from picking the deal.',
    optional: true,
  })
  nonce?: string;
}

export class BidDto extends SeatDto {
  @OneOf(GAME_KINDS, { description: 'Which game.', example: 'code-break' })
  kind!: GameKind;

  @WholeNumber(0, LIMITS.bid, {
    description: 'The points at stake. Only Word Zap takes 0, a friendly.',
    example: 30,
  })
  bid!: number;

  @Flag({ description: 'Shows the secret to organisers from the start. The log marks it.', optional: true })
  debug?: boolean;

  @WholeNumber(2, LIMITS.seats, { description: 'Word Zap: how many will play.', optional: true })
  seats?: number;

  @OneOf(['english', 'none'], { description: 'Word Zap: `english` by default.', optional: true })
  dictionary?: 'english' | 'none';
}

export class TurnDto extends ActingDto {
  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description: 'The turn that this is meant for. Any other is refused as `stale-turn`.',
    optional: true,
  })
  turn?: number;
}

export class ThrowDto extends TurnDto {
  @OneOf(HANDS, { description: 'The hand to throw.', example: 'rock' })
  hand!: Hand;
}

export class GuessDto extends TurnDto {
  @Text(0, LONGEST_MOVE, { description: 'Three different digits.', example: '012' })
  guess!: string;
}

export class WordDto extends TurnDto {
  @Text(1, LONGEST_MOVE, { description: "A word from the rack's letters.", example: 'hair' })
  word!: string;
}

export class VoidDto {
  @Note({ description: "Why. It shows in the players' statements.", example: 'Played on the wrong account' })
  note!: string;
}

export class GameFilterDto extends PagingDto {
  @Id({ description: 'Games in which this player has a seat.', optional: true })
  playerId?: string;

  @OneOf(GAME_STATUSES, { description: '`waiting` gives the games that have a free seat.', optional: true })
  status?: GameStatus;

  @OneOf(GAME_KINDS, { description: 'Games of one kind.', optional: true })
  kind?: GameKind;

  @Id({ description: "Games that wait for this player's move.", optional: true })
  turnOf?: string;
}
