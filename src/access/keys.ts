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
import type { IssuedKey, Key, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import type { OpenLeague } from '../http/caller.js';
import { Echoed, Flag, Id, Name, OneOf } from '../http/fields.js';
import { pageOf, PagingDto, placeOf } from '../http/paging.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Envelope } from '../ledger/submission.js';
import { uuid } from '../rules/fields.js';
import { KEY_ROLES, type KeyRole } from '../rules/state.js';
import { Actors, LABEL_SQL } from './actors.js';
import { keyHash, newLeagueKey } from './key-secret.js';
import { KeyRow } from './keys.projection.js';
import type { KeptText } from './privacy.js';

export class KeyDto {
  @OneOf(KEY_ROLES, { description: 'What the key may do.', example: 'auditor' })
  role!: KeyRole;

  @Id({ description: 'For the role `player`: whose key it is.', optional: true })
  playerId?: string;

  @Name({
    description:
      "Whose key it is, such as Ms Lee. Every reader sees it, unless the key is a player's: then it is a private note.",
    optional: true,
  })
  label?: string;

  @Echoed()
  issuedAt?: string;
}

export class KeyFilterDto extends PagingDto {
  @Flag({ description: 'Lists revoked keys too.', optional: true, inQuery: true })
  revoked?: boolean;
}

export class IssueKey extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly wanted: KeyDto,
  ) {
    super();
  }
}

@CommandHandler(IssueKey)
export class IssueKeyHandler implements ICommandHandler<IssueKey> {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
  ) {}

  execute({ envelope, wanted: { role, playerId, label } }: IssueKey): Promise<Answer> {
    const keyId = randomUUID();
    const key = newLeagueKey(envelope.league);
    const text = label === undefined ? undefined : saltText(label, role === 'player');
    return this.ledger.submit<IssuedKey, Key>({
      envelope,
      command: { type: 'IssueKey', keyId, role, playerId, labelDigest: text?.digest },
      texts: text && [text],
      keyHash: { keyId, hash: keyHash(key) },
      answer: ({ at }) => ({ id: keyId, role, playerId, issuedAt: at, label }),
      storedAs: {
        form: 'key',
        keep: ({ label, ...kept }) => kept,
        fill: async (kept, { leagueId }) => {
          const actor = `key:${kept.id}` as const;
          return {
            ...kept,
            label: (await Actors.find(this.database, leagueId, [actor])).by(actor, { role: 'organiser' })
              .label,
          };
        },
      },
      shownOnce: { key },
    });
  }
}

export class RevokeKey extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly keyId: string,
  ) {
    super();
  }
}

@CommandHandler(RevokeKey)
export class RevokeKeyHandler implements ICommandHandler<RevokeKey> {
  constructor(private readonly ledger: Ledger) {}

  execute({ envelope, keyId }: RevokeKey): Promise<Answer> {
    return this.ledger.submit({ envelope, command: { type: 'RevokeKey', keyId } });
  }
}

interface FoundKey extends Pick<KeyRow, 'id' | 'role' | 'playerId'> {
  label: KeptText | null;
  issuedAt: string;
  revokedAt: string | null;
}

// A key's row is made by its issue, and changed only by its revocation.
const KEYS_AFTER = `
  SELECT id, role, player_id AS "playerId", ${LABEL_SQL} AS label,
    (SELECT at FROM events WHERE league_id = $1 AND position = keys.since) AS "issuedAt",
    (SELECT at FROM events WHERE league_id = $1 AND position = keys.position AND keys.revoked) AS "revokedAt"
  FROM keys WHERE ${inUse('keys')} AND ($2::uuid IS NULL OR id > $2) AND ($3 OR NOT revoked) ORDER BY id LIMIT $4`;

export class ListKeys extends Query<Page<Key>> {
  constructor(
    readonly league: OpenLeague,
    readonly filter: KeyFilterDto,
  ) {
    super();
  }
}

@QueryHandler(ListKeys)
export class ListKeysHandler implements IQueryHandler<ListKeys> {
  constructor(private readonly database: Database) {}

  async execute({ league, filter: { limit, cursor, revoked = false } }: ListKeys): Promise<Page<Key>> {
    const rows = await this.database.query<FoundKey>(KEYS_AFTER, [
      league.leagueId,
      placeOf(cursor, uuid),
      revoked,
      limit + 1,
    ]);
    const keys = rows.map(({ playerId, label, revokedAt, ...key }) => ({
      ...key,
      playerId: playerId ?? undefined,
      label: label?.text,
      revokedAt: revokedAt ?? undefined,
    }));
    return pageOf(keys, limit, ({ id }) => id);
  }
}
