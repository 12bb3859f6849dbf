import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { uuid } from '../../../domain/fields.js';
import { Clock } from '../../../event-store/providers.js';
import type { OpenLeague } from '../../../http/caller.js';
import { Flag } from '../../../http/fields.js';
import { type Page, pageOf, PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import { LABEL_SQL } from '../actors.js';
import type { Key } from '../dto/key.dto.js';
import { KeyRow } from '../keys.projection.js';
import type { KeptText } from '../privacy.js';

export class KeyFilterDto extends PagingDto {
  @Flag({ description: 'Lists revoked and expired keys too.', optional: true, inQuery: true })
  revoked?: boolean;
}

interface FoundKey extends Pick<KeyRow, 'id' | 'role' | 'playerId' | 'externalIds' | 'expiresMs'> {
  label: KeptText | null;
  issuedAt: string;
  revokedAt: string | null;
}

// A key's row is made by its issue, and changed only by its revocation.
const KEYS_AFTER = `
  SELECT id, role, player_id AS "playerId", external_ids AS "externalIds", expires_ms AS "expiresMs", ${LABEL_SQL} AS label,
    (SELECT at FROM events WHERE league_id = $1 AND position = keys.since) AS "issuedAt",
    (SELECT at FROM events WHERE league_id = $1 AND position = keys.position AND keys.revoked) AS "revokedAt"
  FROM keys WHERE ${inUse('keys')} AND ($2::uuid IS NULL OR id > $2) AND ($3 OR (NOT revoked AND coalesce(expires_ms > $5, true)))
  ORDER BY id LIMIT $4`;

export class ListKeys extends queryOf<Page<Key>, { league: OpenLeague; filter: KeyFilterDto }>() {}

@QueryHandler(ListKeys)
export class ListKeysHandler implements IQueryHandler<ListKeys> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ league, filter: { limit, cursor, revoked = false } }: ListKeys): Promise<Page<Key>> {
    const rows = await this.database.query<FoundKey>(KEYS_AFTER, [
      league.leagueId,
      placeOf(cursor, uuid),
      revoked,
      limit + 1,
      this.clock.nowMs(),
    ]);
    const keys = rows.map(({ playerId, label, revokedAt, externalIds, expiresMs, ...key }) => ({
      ...key,
      playerId: playerId ?? undefined,
      label: label?.text,
      externalIds: externalIds ?? undefined,
      expiresAt: expiresMs === null ? undefined : new Date(expiresMs).toISOString(),
      revokedAt: revokedAt ?? undefined,
    }));
    return pageOf(keys, limit, ({ id }) => id);
  }
}
