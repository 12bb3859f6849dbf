import { Controller, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { EventPage } from '../client/contract.js';
import { type Caller, type OpenLeague, TheCaller, TheLeague } from '../http/caller.js';
import { NDJSON, sendDownload } from '../http/downloads.js';
import { Flag } from '../http/fields.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { EVENT_PAGE } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import { Archives } from './archives.js';
import { EventFilterDto, ListEvents } from './list-events.js';
import { LiveStreams, StreamDto } from './live-streams.js';

export class ArchiveDto {
  @Flag({
    description: "Version 2, whose header has the league's key and the head's checkpoint.",
    optional: true,
    inQuery: true,
  })
  signed?: boolean;
}

@ApiTags('History')
@Controller()
export class HistoryController {
  constructor(
    private readonly queries: QueryBus,
    private readonly streams: LiveStreams,
    private readonly archives: Archives,
    private readonly shares: Shares,
  ) {}

  @Route('GET', `${LEAGUE_PATH}/events`, {
    summary: 'The log',
    need: 'read',
    answer: { json: EVENT_PAGE },
    refusals: ['snapshot-not-found', 'history-changed'],
  })
  listEvents(
    @TheLeague() league: OpenLeague,
    @Query() filter: EventFilterDto,
    @TheCaller() caller: Caller | undefined,
  ): Promise<EventPage> {
    return this.queries.execute(new ListEvents(league, filter, caller));
  }

  @Route('GET', `${LEAGUE_PATH}/events/stream`, {
    summary: 'The log as server-sent events, from any position on',
    need: 'read',
    answer: { examples: { 'text/event-stream': 'id: 12\ndata: {"league":"main","position":12,…}\n\n' } },
    refusals: ['history-changed'],
  })
  streamEvents(
    @TheLeague() league: OpenLeague,
    @Query() start: StreamDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.streams.open(reply, league, start);
  }

  @Route('GET', `${LEAGUE_PATH}/archive`, {
    summary: 'The whole history as one file, for `playledger verify`',
    need: 'read',
    answer: {
      examples: { [NDJSON]: '{"record":"header",…}\n{"record":"event","event":{…}}\n{"record":"end"}\n' },
    },
  })
  downloadArchive(
    @TheLeague() league: OpenLeague,
    @Query() { signed = false }: ArchiveDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { slug, position } = league;
    const file = { contentType: NDJSON, fileName: `${slug}-${position}.ndjson`, position };
    return this.shares.during(reply, 'transfers', () =>
      sendDownload(reply, { ...file, chunks: this.archives.archive(league, signed, reply.request.caller) }),
    );
  }
}
