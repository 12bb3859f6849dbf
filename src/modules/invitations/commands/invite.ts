import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { OpenLeague } from '../../../http/caller.js';
import { Instant, Name, WholeNumber } from '../../../http/fields.js';
import { saltText } from '../../../proofs/node/texts.js';
import { codeHash, storeCode } from '../codes.js';
import type { Invitation } from '../dto/invitation.dto.js';

export class InvitationDto {
  @Name({ description: 'The group that its players join.', optional: true })
  group?: string;

  @WholeNumber(1, 1_000_000, { description: 'How many may join by it.', optional: true, example: 30 })
  maxUses?: number;

  @Instant({
    description: 'When it stops working: in two hours by default, or never with `null`.',
    optional: true,
    nullable: true,
  })
  expiresAt?: string | null;
}

export class Invite extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly league: OpenLeague,
    readonly terms: InvitationDto,
    readonly code: string,
  ) {
    super();
  }
}

@CommandHandler(Invite)
export class InviteHandler implements ICommandHandler<Invite> {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
  ) {}

  /** The code is stored first. One whose invitation never comes leads nowhere. */
  async execute({
    context,
    league: { leagueId },
    terms: { group, maxUses, expiresAt },
    code,
  }: Invite): Promise<JsonResponse> {
    const invitationId = randomUUID();
    await storeCode(this.database, { hash: codeHash(code), leagueId, invitationId });
    const text = group === undefined ? undefined : saltText(group);
    return this.ledger.submit<Invitation, never>({
      context,
      command: { type: 'Invite', invitationId, groupDigest: text?.digest, maxUses, expiresAt },
      texts: text && [text],
      answer: ({ state }) => ({
        id: invitationId,
        group,
        maxUses,
        expiresAt: state.invitations.get(invitationId)?.expiresAt,
        uses: 0,
      }),
      shownOnce: { code },
    });
  }
}
