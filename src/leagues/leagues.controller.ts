import { Body, Controller, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { League, Page } from '../client/contract.js';
import {
  type Caller,
  type CallerEnvelope,
  type OpenLeague,
  TheCaller,
  TheEnvelope,
  TheLeague,
} from '../http/caller.js';
import { PagingDto } from '../http/paging.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one, pageOfSchema, receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import { ConfigureLeague, CreateLeague, LeagueChangesDto, NewLeagueDto } from './leagues.commands.js';
import { GetLeague, ListLeagues } from './leagues.queries.js';

@ApiTags('Leagues')
@Controller()
export class LeaguesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Route('POST', '/v1/leagues', {
    summary: 'Create a league',
    need: 'admin',
    writes: true,
    answer: { json: receipted('League') },
    refusals: ['league-exists'],
  })
  createLeague(
    @TheEnvelope() envelope: CallerEnvelope,
    @Body() { slug, verifierKey, ...settings }: NewLeagueDto,
  ): Promise<Answer> {
    return this.commands.execute(new CreateLeague({ ...envelope, league: slug }, settings));
  }

  @Route('GET', '/v1/leagues', {
    summary: 'The leagues that the caller may read',
    need: 'maybe-key',
    answer: { json: pageOfSchema('League') },
  })
  listLeagues(@TheCaller() caller: Caller | undefined, @Query() paging: PagingDto): Promise<Page<League>> {
    return this.queries.execute(new ListLeagues(caller, paging));
  }

  @Route('GET', LEAGUE_PATH, {
    summary: "A league's settings and head",
    need: 'read',
    answer: { json: one('League') },
    sameForAll: true,
  })
  getLeague(@TheLeague() league: OpenLeague): Promise<League> {
    return this.queries.execute(new GetLeague(league));
  }

  @Route('PATCH', LEAGUE_PATH, {
    summary: 'Change settings, or close the league',
    need: 'organise',
    writes: true,
    answer: { json: receipted('League') },
  })
  configureLeague(
    @TheEnvelope() envelope: CallerEnvelope,
    @Body() { verifierKey, ...changes }: LeagueChangesDto,
  ): Promise<Answer> {
    return this.commands.execute(new ConfigureLeague(envelope, changes));
  }
}
