import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { matching, uuid } from '../../../domain/fields.js';
import { Clock } from '../../../event-store/providers.js';
import type { OpenLeague } from '../../../http/caller.js';
import { Flag, OneOf } from '../../../http/fields.js';
import { type Page, pageOf, PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import { LABEL_SQL } from '../actors.js';
import type { Key } from '../dto/key.dto.js';
import { KeyRow } from '../keys.projection.js';
import type { KeptText } from '../privacy.js';

export class KeyFilterDto extends PagingDto {
  @Flag({ description: 'Lists revoked and expired keys too.', optional: true, inQuery: true })
  revoked?: boolean;

  @OneOf(['id', 'name'], {
    description: "`name` is by the player's, after the keys of no player.",
    optional: true,
  })
  order?: 'id' | 'name';
}

interface FoundKey extends Pick<KeyRow, 'id' | 'role' | 'playerId' | 'externalIds' | 'expiresMs'> {
  label: KeptText | null;
  issuedAt: string;
  revokedAt: string | null;
  place: string;
}

const BY_ID = { place: 'id', type: 'uuid', shape: uuid };
/** The spaces sort before anything with which a longer name goes on. */
const BY_NAME = {
  place: `(coalesce((SELECT sort FROM names WHERE ${inUse('names')} AND id = keys.player_id), '') || '   ' || id) COLLATE "C"`,
  type: 'text',
  shape: matching(/^[ -~\u00a0-\uffff]+$/),
};

// A key's row is made by its issue, and changed only by its revocation.
const keysAfter = ({ place, type }: typeof BY_NAME): string => `
  SELECT ${place} AS place, id, role, player_id AS "playerId", external_ids AS "externalIds", expires_ms AS "expiresMs", ${LABEL_SQL} AS label,
    (SELECT at FROM events WHERE league_id = $1 AND position = keys.since) AS "issuedAt",
    (SELECT at FROM events WHERE league_id = $1 AND position = keys.position AND keys.revoked) AS "revokedAt"
  FROM keys WHERE ${inUse('keys')} AND ($2::${type} IS NULL OR ${place} > $2) AND ($3 OR (NOT revoked AND coalesce(expires_ms > $5, true)))
  ORDER BY place LIMIT $4`;

export class ListKeys extends queryOf<Page<Key>, { league: OpenLeague; filter: KeyFilterDto }>() {}

@QueryHandler(ListKeys)
export class ListKeysHandler implements IQueryHandler<ListKeys> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ league, filter: { limit, cursor, revoked = false, order } }: ListKeys): Promise<Page<Key>> {
    const by = order === 'name' ? BY_NAME : BY_ID;
    const rows = await this.database.query<FoundKey>(keysAfter(by), [
      league.leagueId,
      placeOf(cursor, by.shape),
      revoked,
      limit + 1,
      this.clock.nowMs(),
    ]);
    const { items, next } = pageOf(rows, limit, ({ place }) => place);
    const keys = items.map(({ place, playerId, label, revokedAt, externalIds, expiresMs, ...key }) => ({
      ...key,
      playerId: playerId ?? undefined,
      label: label?.text,
      externalIds: externalIds ?? undefined,
      expiresAt: expiresMs === null ? undefined : new Date(expiresMs).toISOString(),
      revokedAt: revokedAt ?? undefined,
    }));
    return { items: keys, next };
  }
}
