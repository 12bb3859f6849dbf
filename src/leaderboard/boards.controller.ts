import { Controller, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Group, Leaderboard, Player, RatedPlayer } from '../client/contract.js';
import { embeddedBoard } from '../formats/embedded-board.js';
import { CallerGone, callerGone } from '../http/caller-gone.js';
import { type OpenLeague, TheLeague, TheSlug } from '../http/caller.js';
import { Name, Slug, WholeNumber } from '../http/fields.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { boardOf, itemsOf } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import { Ladders } from '../ratings/ladders.js';
import { kindOfBoard } from './board-views.js';
import { BoardChoiceDto } from './export-board.js';
import { ListGroups } from './groups.js';
import { GetLeaderboard, LeaderboardDto, shareOfBoard } from './leaderboard.queries.js';

export class EmbedDto {
  @Slug({ description: "The league's `homeBoard` by default.", optional: true })
  board?: string;

  @Name({ description: 'That group alone.', optional: true })
  group?: string;

  @WholeNumber(1, 100, { description: 'Rows; 10 by default.', optional: true, inQuery: true })
  limit = 10;
}

@ApiTags('Leaderboard')
@Controller()
export class BoardsController {
  constructor(
    private readonly queries: QueryBus,
    private readonly shares: Shares,
    private readonly ladders: Ladders,
  ) {}

  @Route('GET', `${LEAGUE_PATH}/boards/:kind`, {
    summary: "A page of one kind's rating board, now or in the past",
    need: 'read',
    answer: {
      json: { anyOf: [boardOf('RatedPlayer'), boardOf('Player')], example: boardOf('RatedPlayer').example },
    },
    sameForAll: true,
    shareOf: shareOfBoard,
    refusals: ['board-not-found', 'player-not-found', 'snapshot-not-found'],
  })
  getBoard(
    @TheLeague() league: OpenLeague,
    @TheSlug('board') board: string,
    @Query() wanted: LeaderboardDto,
    @CallerGone() gone: AbortSignal,
  ): Promise<Leaderboard<RatedPlayer | Player>> {
    return this.queries.execute(
      new GetLeaderboard<RatedPlayer | Player>(league, wanted, gone, kindOfBoard(board)),
    );
  }

  @Route('GET', `${LEAGUE_PATH}/groups`, {
    summary: "Each group's size, and its mean points or rating",
    need: 'read',
    answer: { json: itemsOf('Group') },
    sameForAll: true,
    shareOf: () => 'boards',
    refusals: ['board-not-found', 'snapshot-not-found'],
  })
  listGroups(
    @TheLeague() league: OpenLeague,
    @Query() wanted: BoardChoiceDto,
    @CallerGone() gone: AbortSignal,
  ): Promise<{ items: Group[] }> {
    return this.queries.execute(new ListGroups(league, wanted, gone));
  }

  @Route('GET', `${LEAGUE_PATH}/embed`, {
    summary: "The top of a board, as a page for another site's frame, which sends no key",
    need: 'read',
    answer: { examples: { 'text/html': '<!doctype html>…' } },
    refusals: ['board-not-found'],
  })
  async embedBoard(
    @TheLeague() league: OpenLeague,
    @Query() { board = league.settings.homeBoard, group, limit }: EmbedDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const kind = kindOfBoard(board);
    const query = new GetLeaderboard<RatedPlayer | Player>(league, { limit, group }, callerGone(reply), kind);
    const { items } = await this.shares.during(reply, shareOfBoard({ group }) ?? 'reads', () =>
      this.queries.execute(query),
    );
    const title = [league.settings.title ?? league.slug, kind && this.ladders.titleOf(league, kind), group]
      .filter(Boolean)
      .join(' · ');
    const rows = items.map((row) => ({ ...row, figure: 'rating' in row ? row.rating : row.points }));
    await reply.type('text/html; charset=utf-8').send(embeddedBoard(title, kind ? 'Rating' : 'Points', rows));
  }
}
