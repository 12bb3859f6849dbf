import { randomUUID } from 'node:crypto';
import {
  Command,
  CommandHandler,
  type ICommandHandler,
  type IQueryHandler,
  Query,
  QueryHandler,
} from '@nestjs/cqrs';
import { MoreThan } from 'typeorm';
import type { IssuedKey, Key, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import type { OpenLeague } from '../http/caller.js';
import { Id, OneOf } from '../http/fields.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Envelope } from '../ledger/submission.js';
import { uuid } from '../rules/fields.js';
import { KEY_ROLES, type KeyRole } from '../rules/state.js';
import { keyHash, newLeagueKey } from './key-secret.js';
import { KeyRow } from './keys.projection.js';

export class KeyDto {
  @OneOf(KEY_ROLES, { description: 'What the key may do.', example: 'auditor' })
  role!: KeyRole;

  @Id({ description: 'For the role `player`: whose key it is.', optional: true })
  playerId?: string;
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
  constructor(private readonly ledger: Ledger) {}

  execute({ envelope, wanted: { role, playerId } }: IssueKey): Promise<Answer> {
    const keyId = randomUUID();
    const key = newLeagueKey(envelope.league);
    return this.ledger.submit<IssuedKey, never>({
      envelope,
      command: { type: 'IssueKey', keyId, role, playerId },
      keyHash: { keyId, hash: keyHash(key) },
      answer: () => ({ id: keyId, role, playerId }),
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

export class ListKeys extends Query<Page<Key>> {
  constructor(
    readonly league: OpenLeague,
    readonly paging: PagingDto,
  ) {
    super();
  }
}

@QueryHandler(ListKeys)
export class ListKeysHandler implements IQueryHandler<ListKeys> {
  constructor(private readonly database: Database) {}

  async execute({ league, paging: { limit, cursor } }: ListKeys): Promise<Page<Key>> {
    const after = placeOf(cursor, uuid);
    const rows = await this.database.read(KeyRow, (keys) =>
      keys
        .createQueryBuilder()
        .where(inUse('keys', ':leagueId'), league)
        .andWhere({ revoked: false, ...(after && { id: MoreThan(after) }) })
        .orderBy('id')
        .limit(limit + 1)
        .getMany(),
    );
    const keys = rows.map(({ id, role, playerId }) => ({ id, role, playerId: playerId ?? undefined }));
    return pageOf(keys, limit, ({ id }) => id);
  }
}
