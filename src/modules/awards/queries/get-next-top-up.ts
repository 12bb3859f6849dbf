import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { DAY_MS } from '../../../domain/limits.js';
import { playerNotFound } from '../../../domain/state.js';
import { LeagueClocks } from '../../../event-store/league-clocks.js';
import { Clock } from '../../../event-store/providers.js';
import { INSTANT, nullable, Shown } from '../../../http/answer-fields.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';

const TOPPED_UP = `SELECT topped_up_ms::float8 AS ms FROM players WHERE ${inUse('players')} AND id = $2 AND status = 'active'`;

export class NextTopUp {
  @Shown(nullable(INSTANT), '`null` if the player has had no top-up in the last 24 hours.')
  nextAt!: string | null;
}

export class GetNextTopUp extends queryOf<NextTopUp, { league: OpenLeague; playerId: string }>() {}

@QueryHandler(GetNextTopUp)
export class GetNextTopUpHandler implements IQueryHandler<GetNextTopUp> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly leagueClocks: LeagueClocks,
  ) {}

  async execute({ league, playerId }: GetNextTopUp): Promise<NextTopUp> {
    const [player] = await this.database.query<{ ms: number | null }>(TOPPED_UP, [league.leagueId, playerId]);
    if (!player) throw playerNotFound(playerId);
    const nextMs = (player.ms ?? -Infinity) + DAY_MS - this.leagueClocks.leadMs(league);
    return { nextAt: nextMs > this.clock.nowMs() ? new Date(nextMs).toISOString() : null };
  }
}
