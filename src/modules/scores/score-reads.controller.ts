import { Controller, Get, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller, CurrentLeague, IdParam, type OpenLeague } from '../../http/caller.js';
import { itemsOf, type Page, paged } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { mayUseExternalIds } from '../auth/index.js';
import { ListedRun } from './dto/listed-run.dto.js';
import { PlayerScore } from './dto/player-score.dto.js';
import { GetPlayerScores } from './queries/get-player-scores.js';
import { ListScores, ScoreFilterDto } from './queries/list-scores.js';

@ApiTags('Scores')
@Controller('v1/leagues/:slug')
export class ScoreReadsController {
  constructor(private readonly queries: QueryBus) {}

  @Get('scores')
  @Operation('read', 'The runs, newest first, voided or not', {
    answer: paged(ListedRun),
    sameForAll: true,
    refusals: ['board-not-found', 'snapshot-not-found'],
  })
  listScores(@CurrentLeague() league: OpenLeague, @Query() filter: ScoreFilterDto): Promise<Page<ListedRun>> {
    return this.queries.execute(new ListScores({ league, filter }));
  }

  @Get('players/:id/scores')
  @Operation('read', "A player's row on each score board that they are on", {
    answer: itemsOf(PlayerScore),
    audienceOf: mayUseExternalIds,
    refusals: ['player-not-found'],
  })
  getPlayerScores(
    @CurrentLeague() league: OpenLeague,
    @IdParam('player') playerId: string,
    @CurrentCaller() reader: Caller | undefined,
  ): Promise<{ items: PlayerScore[] }> {
    return this.queries.execute(new GetPlayerScores({ league, playerId, reader }));
  }
}
