import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { whole } from '../../../domain/fields.js';
import { LeagueClocks } from '../../../event-store/league-clocks.js';
import { Clock } from '../../../event-store/providers.js';
import type { OpenLeague } from '../../../http/caller.js';
import { type Page, pageOf, type PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import type { Invitation } from '../dto/invitation.dto.js';
import type { InvitationRow } from '../invitations.projection.js';

export class ListInvitations extends queryOf<Page<Invitation>, { league: OpenLeague; paging: PagingDto }>() {}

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
    private readonly leagueClocks: LeagueClocks,
  ) {}

  async execute({ league, paging: { limit, cursor } }: ListInvitations): Promise<Page<Invitation>> {
    const now = new Date(this.clock.nowMs() + this.leagueClocks.leadMs(league)).toISOString();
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
