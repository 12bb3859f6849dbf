import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { JsonResponse } from '../../event-store/submission.js';
import { ENGLISH, wordsOf } from '../../formats/dictionaries.js';
import { type CallerContext, CurrentContext, CurrentLeague, type OpenLeague } from '../../http/caller.js';
import { sendDownload } from '../../http/downloads.js';
import { WholeNumber } from '../../http/fields.js';
import { itemsOf } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { JoinQueue, QueueDto } from './commands/join-queue.js';
import { ActingDto, seatTaker } from './dto/acting.dto.js';
import { Game, Kind } from './dto/game.dto.js';
import { viewerOf } from './game-presenter.js';
import { ListKinds } from './queries/list-kinds.js';
import { TurnReader } from './turn-reader.js';
import { TurnWatch } from './turn-watch.js';

const LONGEST_WAIT_SECONDS = 30;

export class TurnsDto extends ActingDto {
  @WholeNumber(0, LONGEST_WAIT_SECONDS, {
    description: 'Seconds to wait, if it is nowhere their turn.',
    optional: true,
    inQuery: true,
  })
  wait?: number;
}

@ApiTags('Games')
@Controller('v1')
export class MatchmakingController {
  private english?: Buffer;

  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly turns: TurnReader,
    private readonly shares: Shares,
    private readonly watch: TurnWatch,
  ) {}

  @Post('leagues/:slug/queue')
  @Operation('play', 'Take a seat in the oldest queued game with these terms, or else open one', {
    writes: Game,
    refusals: [
      'player-not-found',
      'not-enough-points',
      'league-closed',
      'limit-exceeded',
      'game-not-offered',
    ],
  })
  joinQueue(@CurrentContext() context: CallerContext, @Body() wish: QueueDto): Promise<JsonResponse> {
    return this.commands.execute(new JoinQueue(context, wish));
  }

  @Get('leagues/:slug/turns')
  @Operation('read', 'The games in which a player may move, as soon as there is one', {
    answer: itemsOf(Game),
    waits: true,
  })
  async getTurns(
    @CurrentLeague() league: OpenLeague,
    @Query() wanted: TurnsDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<{ items: Game[] }> {
    const playerId = seatTaker(reply.request, wanted);
    const viewer = viewerOf(reply.request.caller, playerId);
    const read = (): Promise<Game[]> => this.turns.read(league, playerId, viewer);
    this.shares.admitStream(reply);
    if (!wanted.wait) return { items: await read() };

    const waiting = { isOver: reply.raw.destroyed, wake: (): void => undefined };
    const end = (): void => {
      waiting.isOver = true;
      waiting.wake();
    };
    const { caller, arrivedMs = 0 } = reply.request;
    const timer = setTimeout(end, Math.min(wanted.wait * 1000, (caller?.expiresMs ?? Infinity) - arrivedMs));
    reply.raw.once('close', end);
    const stop = this.watch.listen(league, playerId, (waking) =>
      waking === 'shut' ? end() : waiting.wake(),
    );
    try {
      while (!waiting.isOver) {
        // Made before the read, so that no move can slip between the two.
        const woken = new Promise<void>((resolve) => (waiting.wake = resolve));
        const items = await read();
        if (items.length > 0) return { items };
        await woken;
      }
      return { items: [] };
    } finally {
      stop();
      clearTimeout(timer);
    }
  }

  @Get('dictionaries/english')
  @Operation('maybe-key', "Word Zap's words, a word a line", {
    examples: { 'text/plain': 'aa\naah\naahed\n' },
  })
  getDictionary(@Res() reply: FastifyReply): Promise<void> {
    return this.shares.during(reply, 'transfers', () =>
      sendDownload(reply, {
        contentType: 'text/plain; charset=utf-8',
        fileName: 'english.txt',
        chunks: [(this.english ??= Buffer.from(wordsOf(ENGLISH).trimStart()))],
      }),
    );
  }

  @Get('kinds')
  @Operation('maybe-key', 'The games that this service can run', { answer: itemsOf(Kind) })
  listKinds(): Promise<{ items: Kind[] }> {
    return this.queries.execute(new ListKinds());
  }
}
