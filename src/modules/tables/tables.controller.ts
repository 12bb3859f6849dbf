import { Controller, Get, Param, ParseEnumPipe, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { invalidField } from '../../domain/refusal.js';
import { listed } from '../../domain/wording.js';
import { TABLE_NAMES, type TableName } from '../../formats/tables/names.js';
import { callerGone } from '../../http/caller-gone.js';
import { type Caller, CurrentCaller, CurrentLeague, type OpenLeague } from '../../http/caller.js';
import { NDJSON, sendDownload } from '../../http/downloads.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { spooled } from '../../http/spool.js';
import { GetTable, TableDto } from './queries/get-table.js';

function TableParam(): ParameterDecorator {
  return Param(
    'name',
    new ParseEnumPipe(TABLE_NAMES, {
      exceptionFactory: () =>
        invalidField('name', `There is no such table. The tables are ${listed([...TABLE_NAMES])}.`),
    }),
  );
}

@ApiTags('History')
@Controller('v1/leagues/:slug')
export class TablesController {
  constructor(
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Get('tables/:name')
  @ApiParam({ name: 'name', enum: TABLE_NAMES, description: 'The table.' })
  @Operation('read', 'The history as a flat table, for DuckDB, pandas or a spreadsheet', {
    examples: {
      'text/csv': 'position,at,type,actor,game_id,sentence\r\n1,"2027-01-04T09:00:00.000Z",…\r\n',
      [NDJSON]: '{"position":1,"at":"2027-01-04T09:00:00.000Z",…}\n',
    },
    refusals: ['snapshot-not-found'],
  })
  getTable(
    @CurrentLeague() league: OpenLeague,
    @TableParam() name: TableName,
    @Query() wanted: TableDto,
    @CurrentCaller() reader: Caller | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const query = new GetTable({ league, name, wanted, reader, signal: callerGone(reply) });
    return this.shares.during(reply, 'transfers', async () => {
      const file = await this.queries.execute(query);
      // A table replays the log and holds its players, as an audit does.
      const chunks = spooled(file.chunks, (job) => this.shares.during(reply, 'audits', job));
      await sendDownload(reply, { ...file, chunks });
    });
  }
}
