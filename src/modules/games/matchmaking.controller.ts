import { Body, Controller, Query, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Game } from '../client/contract.js';
import { ENGLISH, wordsOf } from '../formats/dictionaries.js';
import { type CallerEnvelope, type OpenLeague, TheEnvelope, TheLeague } from '../http/caller.js';
import { sendDownload } from '../http/downloads.js';
import { WholeNumber } from '../http/fields.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { itemsOf, receipted } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import type { Answer } from '../ledger/submission.js';
import { viewerOf } from './game-presenter.js';
import { seatTaker } from './games.commands.js';
import { ActingDto } from './games.dto.js';
import { JoinQueue, QueueDto } from './queue.js';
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
@Controller()
export class MeetingController {
  private english?: Buffer;

  constructor(
    private readonly commands: CommandBus,
    private readonly turns: TurnReader,
    private readonly shares: Shares,
    private readonly watch: TurnWatch,
  ) {}

  @Route('POST', `${LEAGUE_PATH}/queue`, {
    summary: 'Take a seat in the oldest queued game with these terms, or else open one',
    need: 'play',
    writes: true,
    answer: { json: receipted('Game') },
    refusals: [
      'player-not-found',
      'not-enough-points',
      'league-closed',
      'limit-exceeded',
      'game-not-offered',
    ],
  })
  joinQueue(@TheEnvelope() envelope: CallerEnvelope, @Body() wish: QueueDto): Promise<Answer> {
    return this.commands.execute(new JoinQueue(envelope, wish));
  }

  @Route('GET', `${LEAGUE_PATH}/turns`, {
    summary: 'The games in which a player may move, as soon as there is one',
    need: 'read',
    waits: true,
    answer: { json: itemsOf('Game') },
  })
  async getTurns(
    @TheLeague() league: OpenLeague,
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
    const timer = setTimeout(end, wanted.wait * 1000);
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

  @Route('GET', '/v1/dictionaries/english', {
    summary: "Word Zap's words, a word a line",
    need: 'maybe-key',
    answer: { examples: { 'text/plain': 'aa\naah\naahed\n' } },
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
}
