import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { IssuedKey, Key, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { OpenLeague } from '../http/caller.js';
import { Id, OneOf } from '../http/fields.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { Ledger } from '../ledger/ledger.js';
import { IN_USE } from '../ledger/projection.js';
import type { Answer, Origin } from '../ledger/submission.js';
import { KEY_ROLES, type KeyRole } from '../rules/events.js';
import { uuid } from '../rules/shape.js';
import { keyHash, newLeagueKey } from './key-secret.js';
import type { KeyRow } from './keys.projection.js';

export class KeyDto {
  @OneOf(KEY_ROLES, { description: 'What the key may do.', example: 'auditor' })
  role!: KeyRole;

  @Id({ description: 'For the role `player`: whose key it is.', optional: true })
  playerId?: string;
}

export class IssueKey extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly wanted: KeyDto,
  ) {
    super();
  }
}

@CommandHandler(IssueKey)
export class IssueKeyHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ origin, wanted: { role, playerId } }: IssueKey): Promise<Answer> {
    const keyId = randomUUID();
    const key = newLeagueKey(origin.league);
    return this.ledger.submit<IssuedKey>(origin, {
      command: { type: 'IssueKey', keyId, role, playerId },
      keyHash: { keyId, hash: keyHash(key) },
      answer: () => ({ id: keyId, role, playerId }),
      shownOnce: { key },
    });
  }
}

export class RevokeKey extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly keyId: string,
  ) {
    super();
  }
}

@CommandHandler(RevokeKey)
export class RevokeKeyHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ origin, keyId }: RevokeKey): Promise<Answer> {
    return this.ledger.submit(origin, { command: { type: 'RevokeKey', keyId } });
  }
}

export class ListKeys extends Query<Page<Key>> {
  constructor(
    readonly league: OpenLeague,
    readonly paging: PagingDto,
  ) {
    super();
  }
}

@QueryHandler(ListKeys)
export class ListKeysHandler {
  constructor(private readonly database: Database) {}

  async execute({ league, paging: { limit, cursor } }: ListKeys): Promise<Page<Key>> {
    const rows = await this.database.query<KeyRow>(
      `SELECT id, role, player_id AS "playerId" FROM keys
       WHERE ${IN_USE} AND NOT revoked AND ($2::uuid IS NULL OR id > $2) ORDER BY id LIMIT $3`,
      [league.leagueId, placeOf(cursor, uuid), limit + 1],
    );
    const keys = rows.map(({ id, role, playerId }) => ({ id, role, playerId: playerId ?? undefined }));
    return pageOf(keys, limit, ({ id }) => id);
  }
}
