import { CommandHandler } from '@nestjs/cqrs';
import { uuid } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { fits } from '../../../formats/check.js';
import { Field, NamesPlayers, unless } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { TournamentHandler } from '../tournament-handler.js';

const isPairing = (ids: unknown): boolean =>
  Array.isArray(ids) && [1, 2].includes(ids.length) && ids.every((id) => fits(uuid, id));

export class RedrawDto {
  @NamesPlayers()
  @Field(
    {
      description:
        'Sets the round by hand: lists of two ids, first mover first, or of one for the bye. Entrants who are not listed are absent.',
      optional: true,
    },
    {
      schema: {
        type: 'array',
        maxItems: LIMITS.entrants,
        items: { type: 'array', minItems: 1, maxItems: 2, items: { type: 'string' } },
      },
      fault: unless(
        (pairings) =>
          Array.isArray(pairings) && pairings.length <= LIMITS.entrants && pairings.every(isPairing),
        `must be at most ${LIMITS.entrants} lists, each of one or two UUIDs, in small letters, or ext: ids`,
      ),
    },
  )
  pairings?: string[][];
}

export class RedrawRound extends ruleCommand('RedrawRound') {}

@CommandHandler(RedrawRound)
export class RedrawRoundHandler extends TournamentHandler {}
