import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { JsonResponse } from '../../event-store/submission.js';
import { CallerGone } from '../../http/caller-gone.js';
import {
  type CallerContext,
  CurrentContext,
  CurrentLeague,
  type OpenLeague,
  SlugParam,
} from '../../http/caller.js';
import { type Page, paged, PagingDto } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { CallOffSeason } from './commands/call-off-season.js';
import { ScheduleSeason, SeasonDto } from './commands/schedule-season.js';
import { Season } from './dto/season.dto.js';
import { ListSeasons } from './queries/list-seasons.js';

@ApiTags('Seasons')
@Controller('v1/leagues/:slug/seasons')
export class SeasonsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post()
  @Operation('organise', 'Set when this season ends, and what follows', {
    writes: Season,
    refusals: ['snapshot-exists', 'season-exists'],
  })
  scheduleSeason(@CurrentContext() context: CallerContext, @Body() season: SeasonDto): Promise<JsonResponse> {
    return this.commands.execute(new ScheduleSeason(context, season));
  }

  @Get()
  @Operation('read', 'The coming season, and the past ones with their winners, newest first', {
    answer: paged(Season),
    sameForAll: true,
    shareOf: () => 'boards',
  })
  listSeasons(
    @CurrentLeague() league: OpenLeague,
    @Query() paging: PagingDto,
    @CallerGone() gone: AbortSignal,
  ): Promise<Page<Season>> {
    return this.queries.execute(new ListSeasons({ league, paging, signal: gone }));
  }

  @Delete(':label')
  @Operation('organise', 'Call off the coming season', { writes: true, refusals: ['season-not-found'] })
  callOffSeason(
    @CurrentContext() context: CallerContext,
    @SlugParam('season') label: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new CallOffSeason(context, { label }));
  }
}
