import { Controller, Get, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Refusal } from '../../domain/refusal.js';
import { type Caller, CurrentCaller, CurrentLeague, type OpenLeague } from '../../http/caller.js';
import { NDJSON, sendDownload } from '../../http/downloads.js';
import { Flag } from '../../http/fields.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { mayInspect } from '../auth/index.js';
import { Archives } from './archives.js';
import { EventPage, Summary } from './dto/event.dto.js';
import { EventFilterDto, ListEvents } from './queries/list-events.js';
import { LiveStreams, StreamDto } from './streams/live-streams.js';

export class ArchiveDto {
  @Flag({
    description: "`false` leaves out the league's key and the head's checkpoint, unless a note is withheld.",
    optional: true,
    inQuery: true,
  })
  signed?: boolean;

  @Flag({
    description: 'For organisers and auditors: includes the private notes, which are otherwise withheld.',
    optional: true,
    inQuery: true,
  })
  privateNotes?: boolean;
}

@ApiTags('History')
@ApiExtraModels(Summary)
@Controller('v1/leagues/:slug')
export class HistoryController {
  constructor(
    private readonly queries: QueryBus,
    private readonly streams: LiveStreams,
    private readonly archives: Archives,
    private readonly shares: Shares,
  ) {}

  @Get('events')
  @Operation('read', 'The log', { answer: EventPage, refusals: ['snapshot-not-found', 'history-changed'] })
  listEvents(
    @CurrentLeague() league: OpenLeague,
    @Query() filter: EventFilterDto,
    @CurrentCaller() caller: Caller | undefined,
  ): Promise<EventPage> {
    return this.queries.execute(new ListEvents({ league, filter, reader: caller }));
  }

  @Get('events/stream')
  @Operation('read', 'The log as server-sent events, from any position on', {
    examples: { 'text/event-stream': 'id: 12\ndata: {"league":"main","position":12,…}\n\n' },
    refusals: ['history-changed'],
  })
  streamEvents(
    @CurrentLeague() league: OpenLeague,
    @Query() start: StreamDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.streams.open(reply, league, start);
  }

  @Get('archive')
  @Operation('read', 'The whole history as one file, for `playledger verify`', {
    examples: { [NDJSON]: '{"record":"header",…}\n{"record":"event","event":{…}}\n{"record":"end"}\n' },
  })
  downloadArchive(
    @CurrentLeague() league: OpenLeague,
    @Query() options: ArchiveDto,
    @CurrentCaller() caller: Caller | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    if (options.privateNotes && !mayInspect(caller))
      throw new Refusal(
        'forbidden',
        'Private notes are for organisers and auditors. Use such a key, or ask for the archive without them.',
      );
    const { slug, position } = league;
    const file = { contentType: NDJSON, fileName: `${slug}-${position}.ndjson`, position };
    return this.shares.during(reply, 'transfers', () =>
      sendDownload(reply, { ...file, chunks: this.archives.archive(league, options) }),
    );
  }
}
