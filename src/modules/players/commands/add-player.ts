import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse, Submission } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import type { CallerContext } from '../../../http/caller.js';
import { ExternalId, Name } from '../../../http/fields.js';
import { type SaltedText, saltText } from '../../../proofs/node/texts.js';
import type { Player } from '../dto/player.dto.js';
import { externalIdExists, holdersOfIds } from '../external-ids.js';
import { ExternalPlayers, type Subject } from '../external-players.js';
import { type KeptPlayer, PlayerAnswers } from '../player-answers.js';

export const NAME = { description: 'Unique in the league, whatever the letter case.', example: 'Ada King' };

export class DetailsDto {
  @ExternalId({
    description: 'Their id in another system. Only they and callers who may use external ids see it.',
    optional: true,
    nullable: true,
  })
  externalId?: string | null;

  @Name({ description: 'A section or a team.', optional: true, nullable: true })
  group?: string | null;
}

export class NewPlayerDto extends DetailsDto {
  @Name(NAME)
  name!: string;
}

export function salted(...texts: (string | null | undefined)[]): (SaltedText | undefined)[] {
  return texts.map((text) => (typeof text === 'string' ? saltText(text) : undefined));
}

export async function checkIdFree({ sql, head }: Batch, externalId: string): Promise<void> {
  if ((await holdersOfIds(sql, head.leagueId, [externalId])).size > 0) throw externalIdExists();
}

export class AddPlayer extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly player: NewPlayerDto,
  ) {
    super();
  }
}

@CommandHandler(AddPlayer)
export class AddPlayerHandler implements ICommandHandler<AddPlayer> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
    private readonly externalPlayers: ExternalPlayers,
  ) {}

  execute({ context, player }: AddPlayer): Promise<JsonResponse> {
    const { name, externalId } = player;
    const [group] = salted(player.group);
    const adding = (
      { playerId, nameDigest = '' }: Subject,
      ...texts: SaltedText[]
    ): Submission<Player, KeptPlayer> => ({
      context,
      command: { type: 'AddPlayer', playerId, nameDigest, groupDigest: group?.digest },
      texts: group ? [...texts, group] : texts,
      ...this.answers.of(playerId, context.caller, player),
    });
    if (typeof externalId !== 'string') {
      const text = saltText(name);
      return this.ledger.submit(adding({ playerId: randomUUID(), nameDigest: text.digest }, text));
    }
    return this.externalPlayers.submit(
      context,
      { playerId: `ext:${externalId}`, name, exact: true },
      (subject) => ({
        ...adding(subject),
        revise() {
          if (subject.nameDigest === undefined) throw externalIdExists();
          return {};
        },
      }),
    );
  }
}
