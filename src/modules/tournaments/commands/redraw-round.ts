import { CommandHandler } from '@nestjs/cqrs';
import { uuid } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { MOST_SEATS_AT_A_TABLE } from '../../../domain/tournaments/records.js';
import { fits } from '../../../formats/check.js';
import { Field, NamesPlayers, unless } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { TournamentHandler } from '../tournament-handler.js';

const isPairing = (ids: unknown): boolean =>
  Array.isArray(ids) &&
  ids.length > 0 &&
  ids.length <= MOST_SEATS_AT_A_TABLE &&
  ids.every((id) => fits(uuid, id));

export class RedrawDto {
  @NamesPlayers()
  @Field(
    {
      description:
        'Sets the round by hand: a list of ids for each game, first mover first, or of one for a bye. Entrants who are not listed are absent.',
      optional: true,
    },
    {
      schema: {
        type: 'array',
        maxItems: LIMITS.entrants,
        items: { type: 'array', minItems: 1, maxItems: MOST_SEATS_AT_A_TABLE, items: { type: 'string' } },
      },
      fault: unless(
        (pairings) =>
          Array.isArray(pairings) && pairings.length <= LIMITS.entrants && pairings.every(isPairing),
        `must be at most ${LIMITS.entrants} lists, each of 1 to ${MOST_SEATS_AT_A_TABLE} UUIDs, in small letters, or ext: ids`,
      ),
    },
  )
  pairings?: string[][];
}

export class RedrawRound extends ruleCommand('RedrawRound') {}

@CommandHandler(RedrawRound)
export class RedrawRoundHandler extends TournamentHandler {}
