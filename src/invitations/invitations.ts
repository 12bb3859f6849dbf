import { randomUUID } from 'node:crypto';
import {
  Command,
  CommandHandler,
  type ICommandHandler,
  type IQueryHandler,
  Query,
  QueryHandler,
} from '@nestjs/cqrs';
import { saltText } from '../chain/texts.js';
import type { Invitation, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import type { OpenLeague } from '../http/caller.js';
import { Instant, Name, WholeNumber } from '../http/fields.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { Ledger } from '../ledger/ledger.js';
import { Clock } from '../ledger/providers.js';
import type { Answer, Envelope } from '../ledger/submission.js';
import { whole } from '../rules/fields.js';
import { codeHash, storeCode } from './codes.js';
import type { InvitationRow } from './invitations.projection.js';

export class InvitationDto {
  @Name({ description: 'The group that its players join.', optional: true })
  group?: string;

  @WholeNumber(1, 1_000_000, { description: 'How many may join by it.', optional: true, example: 30 })
  maxUses?: number;

  @Instant({ description: 'When it stops working.', optional: true })
  expiresAt?: string;
}

export class Invite extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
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
    envelope,
    league: { leagueId },
    terms: { group, maxUses, expiresAt },
    code,
  }: Invite): Promise<Answer> {
    const invitationId = randomUUID();
    await storeCode(this.database, { hash: codeHash(code), leagueId, invitationId });
    const text = group === undefined ? undefined : saltText(group);
    return this.ledger.submit<Invitation, never>({
      envelope,
      command: { type: 'Invite', invitationId, groupDigest: text?.digest, maxUses, expiresAt },
      texts: text && [text],
      answer: () => ({ id: invitationId, group, maxUses, expiresAt, uses: 0 }),
      shownOnce: { code },
    });
  }
}

export class RevokeInvitation extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly invitationId: string,
  ) {
    super();
  }
}

@CommandHandler(RevokeInvitation)
export class RevokeInvitationHandler implements ICommandHandler<RevokeInvitation> {
  constructor(private readonly ledger: Ledger) {}

  execute({ envelope, invitationId }: RevokeInvitation): Promise<Answer> {
    return this.ledger.submit({ envelope, command: { type: 'RevokeInvitation', invitationId } });
  }
}

export class ListInvitations extends Query<Page<Invitation>> {
  constructor(
    readonly league: OpenLeague,
    readonly paging: PagingDto,
  ) {
    super();
  }
}

const IN_FORCE = `
  SELECT since, state FROM invitations
  WHERE ${inUse('invitations')} AND since > $2 AND state ->> 'revoked' = 'false'
    AND ((state ->> 'uses')::bigint >= (state ->> 'maxUses')::bigint OR (state ->> 'expiresAt')::timestamptz <= $3) IS NOT TRUE
  ORDER BY since LIMIT $4`;

@QueryHandler(ListInvitations)
export class ListInvitationsHandler implements IQueryHandler<ListInvitations> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ league, paging: { limit, cursor } }: ListInvitations): Promise<Page<Invitation>> {
    const now = new Date(this.clock.nowMs()).toISOString();
    const rows = await this.database.query<InvitationRow>(IN_FORCE, [
      league.leagueId,
      placeOf(cursor, whole()) ?? 0,
      now,
      limit + 1,
    ]);
    const { items, next } = pageOf(rows, limit, ({ since }) => since);
    return { items: items.map(({ state: { revoked, ...invitation } }) => invitation), next };
  }
}
