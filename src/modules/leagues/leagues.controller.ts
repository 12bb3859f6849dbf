import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type Caller,
  type CallerContext,
  CurrentCaller,
  CurrentContext,
  CurrentLeague,
  type OpenLeague,
} from '../../http/caller.js';
import { type Page, paged, PagingDto } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { ConfigureLeague, LeagueChangesDto } from './commands/configure-league.js';
import { CreateLeague, NewLeagueDto } from './commands/create-league.js';
import { DeleteLeague } from './commands/delete-league.js';
import { DeletedLeague, League } from './dto/league.dto.js';
import { GetLeague } from './queries/get-league.js';
import { ListLeagues } from './queries/list-leagues.js';

@ApiTags('Leagues')
@Controller('v1/leagues')
export class LeaguesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post()
  @Operation('admin', 'Create a league', { writes: League, refusals: ['league-exists'] })
  createLeague(
    @CurrentContext() context: CallerContext,
    @Body() { slug, verifierKey, ...settings }: NewLeagueDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new CreateLeague({ ...context, league: slug }, settings));
  }

  @Get()
  @Operation('maybe-key', 'The leagues that the caller may read', { answer: paged(League) })
  listLeagues(
    @CurrentCaller() caller: Caller | undefined,
    @Query() paging: PagingDto,
  ): Promise<Page<League>> {
    return this.queries.execute(new ListLeagues({ caller, paging }));
  }

  @Get(':slug')
  @Operation('read', "A league's settings and head", { answer: League, sameForAll: true })
  getLeague(@CurrentLeague() league: OpenLeague): Promise<League> {
    return this.queries.execute(new GetLeague({ league }));
  }

  @Patch(':slug')
  @Operation('organise', 'Change settings, or close the league', { writes: League })
  configureLeague(
    @CurrentContext() context: CallerContext,
    @Body() { verifierKey, ...changes }: LeagueChangesDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new ConfigureLeague(context, changes));
  }

  @Delete(':slug')
  @Operation('admin', 'Delete a closed league, with its whole history', {
    answer: DeletedLeague,
    waits: true,
    refusals: ['league-open'],
  })
  deleteLeague(@CurrentLeague() league: OpenLeague): Promise<DeletedLeague> {
    return this.commands.execute(new DeleteLeague(league.slug));
  }
}
