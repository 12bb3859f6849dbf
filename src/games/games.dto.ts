import {
  type About,
  Field,
  Flag,
  Id,
  Ids,
  Note,
  OneOf,
  Pattern,
  Private,
  Slug,
  Text,
  unless,
  WholeNumber,
} from '../http/fields.js';
import { PagingDto } from '../http/paging.js';
import { isObject, type JsonObject } from '../rules/fields.js';
import { type Hand, HANDS } from '../rules/games/rock-paper-scissors.js';
import { LIMITS } from '../rules/limits.js';
import { GAME_STATUSES, type GameStatus } from '../rules/state.js';

/** Longer than any rack can grow. */
const LONGEST_MOVE = 200;

export function OwnJson(about: About): PropertyDecorator {
  const isFit = (value: unknown): boolean =>
    isObject(value) && JSON.stringify(value).length <= LIMITS.moveCharacters;
  const fault = unless(isFit, `must be a JSON object of at most ${LIMITS.moveCharacters} characters`);
  return Field(about, { schema: { type: 'object', additionalProperties: true }, fault });
}

export class ActingDto {
  @Id({ description: "Who acts. A player's key may leave it out.", optional: true })
  playerId?: string;
}

export class SeatDto extends ActingDto {
  @Pattern(/^([0-9a-fA-F]{32})?$/, '32 hex digits', {
    description: 'Between players: 32 random hex digits, which keep the service from picking the deal.',
    optional: true,
  })
  nonce?: string;
}

export class BidDto extends SeatDto {
  @Slug({ description: 'Which game. `/v1/kinds` lists them.', example: 'code-break' })
  kind!: string;

  @WholeNumber(0, LIMITS.bid, {
    description: 'The points at stake. Only a game between players takes 0, a friendly.',
    example: 30,
  })
  bid!: number;

  @Flag({ description: 'Shows the secret to organisers from the start. The log marks it.', optional: true })
  debug?: boolean;

  @WholeNumber(1, LIMITS.seats, {
    description: 'How many will play, in a game that leaves the choice.',
    optional: true,
  })
  seats?: number;

  @OneOf(['english', 'none'], { description: 'Word Zap: `english` by default.', optional: true })
  dictionary?: 'english' | 'none';

  @OwnJson({ description: "The game's own options.", optional: true })
  terms?: JsonObject;

  @Ids(LIMITS.seats, { description: 'The only players who may join.', optional: true })
  invited?: string[];
}

export class TurnDto extends ActingDto {
  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description: 'The turn that this is meant for. Any other is refused as `stale-turn`.',
    optional: true,
  })
  turn?: number;
}

export class MoveDto extends TurnDto {
  @OwnJson({
    description: "The game's own JSON, such as `{hand}`, `{guess}`, `{word}` or `{pass: true}`.",
    example: { guess: '012' },
  })
  move!: JsonObject;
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
  @Note({
    description: 'Why. Every reader sees it, unless it is `private`.',
    example: 'Played on the wrong account',
  })
  note!: string;

  @Private()
  private?: boolean;

  @Flag({
    description: 'Takes back only what each player has available, and passes over removed players.',
    optional: true,
  })
  partial?: boolean;
}

export class ViewerDto {
  @Id({ description: 'For organisers: the player whose `view` and `legalMoves` to give.', optional: true })
  playerId?: string;
}

export class GameFilterDto extends PagingDto {
  @Id({ description: 'Games in which this player has a seat.', optional: true })
  playerId?: string;

  @OneOf(GAME_STATUSES, { description: '`waiting` gives the games that have a free seat.', optional: true })
  status?: GameStatus;

  @Slug({ description: 'Games of one kind.', optional: true })
  kind?: string;

  @Id({ description: "Games that wait for this player's move.", optional: true })
  turnOf?: string;

  @Flag({
    description: 'Games whose secret organisers could see, or the others.',
    optional: true,
    inQuery: true,
  })
  debug?: boolean;
}
