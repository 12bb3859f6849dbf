import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type Caller,
  type CallerContext,
  CurrentCaller,
  CurrentContext,
  CurrentLeague,
  IdParam,
  type OpenLeague,
} from '../../http/caller.js';
import { HttpSettings } from '../../http/http-settings.js';
import { type Page, paged } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { IssueKey, KeyDto } from './commands/issue-key.js';
import { RevokeKey } from './commands/revoke-key.js';
import { Key, Me } from './dto/key.dto.js';
import { KeyFilterDto, ListKeys } from './queries/list-keys.js';

@ApiTags('Access')
@Controller('v1')
export class AuthController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly settings: HttpSettings,
  ) {}

  @Get('me')
  @Operation('any-key', 'Whose key this is', { answer: Me })
  me(@CurrentCaller() { role, league, playerId }: Caller): Me {
    return { role, league: league ?? null, playerId: playerId ?? null, publicUrl: this.settings.publicUrl };
  }

  @Post('leagues/:slug/keys')
  @Operation('organise', 'Issue a key, which is shown this once', {
    writes: Key,
    refusals: ['player-not-found', 'limit-exceeded'],
  })
  issueKey(@CurrentContext() context: CallerContext, @Body() wanted: KeyDto): Promise<JsonResponse> {
    return this.commands.execute(new IssueKey(context, wanted));
  }

  @Get('leagues/:slug/keys')
  @Operation('inspect', 'The keys in force, or all that were ever issued', { answer: paged(Key) })
  listKeys(@CurrentLeague() league: OpenLeague, @Query() filter: KeyFilterDto): Promise<Page<Key>> {
    return this.queries.execute(new ListKeys({ league, filter }));
  }

  @Delete('leagues/:slug/keys/:id')
  @Operation('organise', 'Revoke a key', { writes: true, refusals: ['key-not-found'] })
  revokeKey(@CurrentContext() context: CallerContext, @IdParam('key') keyId: string): Promise<JsonResponse> {
    return this.commands.execute(new RevokeKey(context, { keyId }));
  }
}
