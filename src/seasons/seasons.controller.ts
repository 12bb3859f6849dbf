import { Body, Controller, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { Page, Season } from '../client/contract.js';
import { CallerGone } from '../http/caller-gone.js';
import { type CallerEnvelope, type OpenLeague, TheEnvelope, TheLeague, TheSlug } from '../http/caller.js';
import { PagingDto } from '../http/paging.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { pageOfSchema, receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import { ListSeasons } from './list-seasons.js';
import { CallOffSeason, ScheduleSeason, SeasonDto } from './seasons.commands.js';

const SEASONS = `${LEAGUE_PATH}/seasons`;

@ApiTags('Seasons')
@Controller()
export class SeasonsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Route('POST', SEASONS, {
    summary: 'Set when this season ends, and what follows',
    need: 'organise',
    writes: true,
    answer: { json: receipted('Season') },
    refusals: ['snapshot-exists', 'season-exists'],
  })
  scheduleSeason(@TheEnvelope() envelope: CallerEnvelope, @Body() season: SeasonDto): Promise<Answer> {
    return this.commands.execute(new ScheduleSeason(envelope, season));
  }

  @Route('GET', SEASONS, {
    summary: 'The coming season, and the past ones with their winners, newest first',
    need: 'read',
    answer: { json: pageOfSchema('Season') },
    sameForAll: true,
    shareOf: () => 'boards',
  })
  listSeasons(
    @TheLeague() league: OpenLeague,
    @Query() paging: PagingDto,
    @CallerGone() gone: AbortSignal,
  ): Promise<Page<Season>> {
    return this.queries.execute(new ListSeasons(league, paging, gone));
  }

  @Route('DELETE', `${SEASONS}/:label`, {
    summary: 'Call off the coming season',
    need: 'organise',
    writes: true,
    answer: { json: receipted() },
    refusals: ['season-not-found'],
  })
  callOffSeason(@TheEnvelope() envelope: CallerEnvelope, @TheSlug('season') label: string): Promise<Answer> {
    return this.commands.execute(new CallOffSeason(envelope, label));
  }
}
