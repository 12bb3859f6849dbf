import { Controller, Get, Param, Query, Res, UseFilters } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { POINTS_BOARD } from '../../domain/players/standing.js';
import { anyOf } from '../../http/answer-fields.js';
import { callerGone, CallerGone } from '../../http/caller-gone.js';
import { type Caller, CurrentCaller, CurrentLeague, IdParam, type OpenLeague } from '../../http/caller.js';
import { itemsOf } from '../../http/paging.js';
import { MOST_ROWS_OF_A_SHORT_READ } from '../../http/reads.interceptor.js';
import { Operation } from '../../http/route.js';
import { type ShareName, Shares } from '../../http/shares.js';
import { mayUseExternalIds } from '../auth/index.js';
import {
  type AnyRow,
  BoardEntry,
  boardOf,
  BoardPlayer,
  Group,
  type Leaderboard,
  PlayerRating,
  RatedPlayer,
  ScoredPlayer,
} from './dto/board.dto.js';
import { FrameFilter } from './frame.filter.js';
import { EmbedBoard, EmbedDto } from './queries/embed-board.js';
import { BoardChoiceDto, BoardPageDto, GetLeaderboard, shareOfBoard } from './queries/get-leaderboard.js';
import { GetRatings } from './queries/get-ratings.js';
import { ListBoards } from './queries/list-boards.js';
import { ListGroups } from './queries/list-groups.js';

/** The rows around players of score boards are read many at a time. Those of a rating board come from memory. */
function shareOfAround(
  { around, limit }: Record<string, unknown>,
  { league, params }: FastifyRequest,
): ShareName | undefined {
  const mayBeScores = league?.settings.scoreBoards && (params as { board: string }).board !== POINTS_BOARD;
  return mayBeScores && around !== undefined && !(Number(limit) > MOST_ROWS_OF_A_SHORT_READ)
    ? 'gatheredReads'
    : undefined;
}

@ApiTags('Leaderboard')
@Controller('v1/leagues/:slug')
export class BoardsController {
  constructor(
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Get('boards/:board')
  @Operation('read', 'A page of a board of any type, now or in the past', {
    answer: anyOf(boardOf(RatedPlayer), boardOf(ScoredPlayer), boardOf(BoardPlayer)),
    audienceOf: mayUseExternalIds,
    shareOf: (query, request) => shareOfBoard(query) ?? shareOfAround(query, request),
    refusals: ['board-not-found', 'player-not-found', 'snapshot-not-found'],
  })
  getBoard(
    @CurrentLeague() league: OpenLeague,
    @Param('board') label: string,
    @Query() wanted: BoardPageDto,
    @CurrentCaller() reader: Caller | undefined,
    @CallerGone() gone: AbortSignal,
  ): Promise<Leaderboard<AnyRow>> {
    return this.queries.execute(new GetLeaderboard({ league, label, wanted, reader, signal: gone }));
  }

  @Get('groups')
  @Operation('read', "Each group's size, and its mean points, rating or score", {
    answer: itemsOf(Group),
    sameForAll: true,
    shareOf: () => 'boards',
    refusals: ['board-not-found', 'snapshot-not-found'],
  })
  listGroups(
    @CurrentLeague() league: OpenLeague,
    @Query() wanted: BoardChoiceDto,
    @CallerGone() gone: AbortSignal,
  ): Promise<{ items: Group[] }> {
    return this.queries.execute(new ListGroups({ league, wanted, signal: gone }));
  }

  @Get('embed')
  @UseFilters(FrameFilter)
  @Operation('read', "The top of a board, as a page for another site's frame, which sends no key", {
    examples: { 'text/html': '<!doctype html>…' },
    refusals: ['board-not-found'],
  })
  async embedBoard(
    @CurrentLeague() league: OpenLeague,
    @Query() wanted: EmbedDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const query = new EmbedBoard({ league, wanted, signal: callerGone(reply) });
    const page = await this.shares.during(reply, shareOfBoard({ group: wanted.group }) ?? 'reads', () =>
      this.queries.execute(query),
    );
    await reply.type('text/html; charset=utf-8').send(page);
  }

  @Get('boards')
  @Operation('read', 'The points board, each kind that has a rated game, and the score boards', {
    answer: itemsOf(BoardEntry),
    sameForAll: true,
  })
  listBoards(@CurrentLeague() league: OpenLeague): Promise<{ items: BoardEntry[] }> {
    return this.queries.execute(new ListBoards({ league }));
  }

  @Get('players/:id/ratings')
  @Operation('read', "A player's ratings, and what their latest games did to each", {
    answer: itemsOf(PlayerRating),
    sameForAll: true,
    refusals: ['player-not-found'],
  })
  getRatings(
    @CurrentLeague() league: OpenLeague,
    @IdParam('player') id: string,
  ): Promise<{ items: PlayerRating[] }> {
    return this.queries.execute(new GetRatings({ league, playerId: id }));
  }
}
