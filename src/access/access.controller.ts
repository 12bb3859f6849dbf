import { Body, Controller, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { Key, Me, Page } from '../client/contract.js';
import {
  type Caller,
  type CallerEnvelope,
  type OpenLeague,
  TheCaller,
  TheEnvelope,
  TheId,
  TheLeague,
} from '../http/caller.js';
import { HttpSettings } from '../http/http-settings.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one, pageOfSchema, receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import { IssueKey, KeyDto, KeyFilterDto, ListKeys, RevokeKey } from './keys.js';

@ApiTags('Access')
@Controller()
export class AccessController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly settings: HttpSettings,
  ) {}

  @Route('GET', '/v1/me', { summary: 'Whose key this is', need: 'any-key', answer: { json: one('Me') } })
  me(@TheCaller() { role, league, playerId }: Caller): Me {
    return { role, league: league ?? null, playerId: playerId ?? null, publicUrl: this.settings.publicUrl };
  }

  @Route('POST', `${LEAGUE_PATH}/keys`, {
    summary: 'Issue a key, which is shown this once',
    need: 'organise',
    writes: true,
    answer: { json: receipted('Key') },
    refusals: ['player-not-found', 'limit-exceeded'],
  })
  issueKey(@TheEnvelope() envelope: CallerEnvelope, @Body() wanted: KeyDto): Promise<Answer> {
    return this.commands.execute(new IssueKey(envelope, wanted));
  }

  @Route('GET', `${LEAGUE_PATH}/keys`, {
    summary: 'The keys in force, or all that were ever issued',
    need: 'inspect',
    answer: { json: pageOfSchema('Key') },
  })
  listKeys(@TheLeague() league: OpenLeague, @Query() filter: KeyFilterDto): Promise<Page<Key>> {
    return this.queries.execute(new ListKeys(league, filter));
  }

  @Route('DELETE', `${LEAGUE_PATH}/keys/:id`, {
    summary: 'Revoke a key',
    need: 'organise',
    writes: true,
    answer: { json: receipted() },
    refusals: ['key-not-found'],
  })
  revokeKey(@TheEnvelope() envelope: CallerEnvelope, @TheId('key') keyId: string): Promise<Answer> {
    return this.commands.execute(new RevokeKey(envelope, keyId));
  }
}
