import { isObject, UUID_PATTERN } from '../../../domain/fields.js';
import { MOST_GAMES_IN_A_VOID } from '../../../domain/games/voids.js';
import { invalidField } from '../../../domain/refusal.js';
import {
  Field,
  Flag,
  NamesPlayers,
  Note,
  PlayerId,
  PlayerIds,
  Private,
  Slug,
  unless,
  WholeNumber,
} from '../../../http/fields.js';
import { DtoPipe } from '../../../http/validation.js';
import { PeriodDto } from '../../leagues/index.js';

export class GameChoiceDto extends PeriodDto {
  @Slug({ description: 'Games of one kind.', optional: true })
  kind?: string;

  @WholeNumber(1, Number.MAX_SAFE_INTEGER, {
    description: 'Games under this version of their rules.',
    optional: true,
  })
  rules?: number;

  @PlayerId({ description: 'Games in which this player has a seat.', optional: true })
  playerId?: string;

  @PlayerIds(2, { description: 'Games in which both of these players have a seat.', optional: true })
  between?: string[];

  @Slug({ description: 'Games of the tournament with this label.', optional: true })
  tournament?: string;
}

const areGameIds = (ids: unknown): boolean =>
  Array.isArray(ids) &&
  ids.length > 0 &&
  ids.length <= MOST_GAMES_IN_A_VOID &&
  ids.every((id) => typeof id === 'string' && UUID_PATTERN.test(id.toLowerCase()));

export class VoidsDto {
  @Note({ description: 'Why. A dry run needs none.', example: 'Thrown to a friend', optional: true })
  note?: string;

  @Private()
  private?: boolean;

  @Flag({
    description: 'Takes back only what each player has available, and passes over removed players.',
    optional: true,
  })
  partial?: boolean;

  @Flag({
    description: 'Says what the void would do, and writes nothing. Auditors may ask too.',
    optional: true,
  })
  dryRun?: boolean;

  @Field(
    { description: 'The games. Give this or `where`.', optional: true },
    {
      schema: {
        type: 'array',
        items: { type: 'string', format: 'uuid' },
        minItems: 1,
        maxItems: MOST_GAMES_IN_A_VOID,
      },
      fault: unless(areGameIds, `must be a list of 1 to ${MOST_GAMES_IN_A_VOID.toLocaleString('en')} UUIDs`),
    },
  )
  gameIds?: string[];

  @Field(
    {
      description: 'The finished games that meet all of these. `from` and `to` go by when a game was opened.',
      example: { kind: 'code-break' },
      optional: true,
    },
    { schema: { type: GameChoiceDto }, fault: unless(isObject, 'must be an object') },
  )
  @NamesPlayers()
  where?: GameChoiceDto;
}

/** Games by their ids, each once, or by what they have in common. */
export type GameChoice = string[] | GameChoiceDto;

const pipe = new DtoPipe();

export async function choiceIn({ gameIds, where }: VoidsDto): Promise<GameChoice> {
  if (gameIds && !where) return [...new Set(gameIds.map((id) => id.toLowerCase()))];
  if (gameIds || !where) throw invalidField('where', 'Choose the games with one of gameIds and where.');
  const choice = (await pipe.transform(where, { type: 'body', metatype: GameChoiceDto })) as GameChoiceDto;
  if (Object.keys(where).length === 0)
    throw invalidField(
      'where',
      'where needs one of kind, rules, playerId, between, tournament, from and to.',
    );
  if (choice.between && new Set(choice.between).size !== 2)
    throw invalidField('between', 'between must be two different players.');
  return choice;
}
