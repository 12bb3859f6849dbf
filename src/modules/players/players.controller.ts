import { Body, Controller, Delete, Get, Patch, Post, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiBody, ApiConsumes, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { LIMITS } from '../../domain/limits.js';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type Caller,
  type CallerContext,
  commandContextOf,
  CurrentCaller,
  CurrentContext,
  CurrentLeague,
  IdParam,
  type OpenLeague,
} from '../../http/caller.js';
import { type Page, paged } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { withUpload } from '../../http/uploads.js';
import { PagedPeriodDto } from '../leagues/index.js';
import { AddPlayer, NewPlayerDto } from './commands/add-player.js';
import { ChangePlayer, PlayerChangesDto } from './commands/change-player.js';
import { CorrectionDto, CorrectPoints } from './commands/correct-points.js';
import { ErasePlayer } from './commands/erase-player.js';
import { ImportPlayers } from './commands/import-players.js';
import { RemovePlayer } from './commands/remove-player.js';
import { ImportDto } from './dto/import-options.dto.js';
import { ImportResult, Player, StatementLine } from './dto/player.dto.js';
import { GetPlayer } from './queries/get-player.js';
import { GetStatement } from './queries/get-statement.js';
import { ListPlayers, PlayerFilterDto } from './queries/list-players.js';

@ApiTags('Players')
@Controller('v1/leagues/:slug')
export class PlayersController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Post('players')
  @Operation('score', 'Add a player', {
    writes: Player,
    refusals: ['player-exists', 'external-id-exists', 'league-closed'],
  })
  addPlayer(@CurrentContext() context: CallerContext, @Body() player: NewPlayerDto): Promise<JsonResponse> {
    return this.commands.execute(new AddPlayer(context, player));
  }

  @Post('imports')
  @Operation('organise', "Add a file's players, all or none", {
    writes: ImportResult,
    refusals: ['invalid-file', 'limit-exceeded', 'player-exists', 'external-id-exists'],
  })
  @ApiConsumes('text/plain', 'application/octet-stream')
  @ApiBody({
    description: "The file's bytes.",
    schema: { type: 'string', example: 'Lisa Smith\n16 13 2 1 105\n' },
  })
  @ApiResponse({ status: 200, description: 'A dry run' })
  importPlayers(
    @CurrentLeague() league: OpenLeague,
    @Query() options: ImportDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JsonResponse> {
    return withUpload(reply, this.shares, LIMITS.importBytes, (bytes) => {
      if (options.dryRun) reply.status(200);
      return this.commands.execute(
        new ImportPlayers(commandContextOf(reply.request, bytes), league, bytes, options),
      );
    });
  }

  @Get('players')
  @Operation('read', 'The players, by name', { answer: paged(Player) })
  listPlayers(
    @CurrentLeague() league: OpenLeague,
    @Query() filter: PlayerFilterDto,
    @CurrentCaller() caller: Caller | undefined,
  ): Promise<Page<Player>> {
    return this.queries.execute(new ListPlayers({ league, filter, reader: caller }));
  }

  @Get('players/:id')
  @Operation('read', 'One player', { answer: Player, refusals: ['player-not-found'] })
  getPlayer(
    @CurrentLeague() league: OpenLeague,
    @IdParam('player') id: string,
    @CurrentCaller() caller: Caller | undefined,
  ): Promise<Player> {
    return this.queries.execute(new GetPlayer({ league, playerId: id, reader: caller }));
  }

  @Patch('players/:id')
  @Operation(
    'play',
    'Change a name, a group or an external id. With `selfRename`, players may rename themselves',
    {
      writes: Player,
      refusals: ['player-not-found', 'player-exists', 'external-id-exists', 'limit-exceeded'],
    },
  )
  renamePlayer(
    @CurrentContext() context: CallerContext,
    @IdParam('player') id: string,
    @Body() changes: PlayerChangesDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new ChangePlayer(context, id, changes));
  }

  @Delete('players/:id')
  @Operation('organise', 'Remove a player, forfeiting their games and revoking their keys', {
    writes: true,
    refusals: ['player-not-found'],
  })
  removePlayer(
    @CurrentContext() context: CallerContext,
    @IdParam('player') id: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new RemovePlayer(context, { playerId: id }));
  }

  @Get('players/:id/statement')
  @Operation('read', "Every change to a player's points, from the opening balance on", {
    answer: paged(StatementLine),
    refusals: ['player-not-found', 'snapshot-not-found'],
  })
  getStatement(
    @CurrentLeague() league: OpenLeague,
    @IdParam('player') id: string,
    @Query() filter: PagedPeriodDto,
    @CurrentCaller() caller: Caller | undefined,
  ): Promise<Page<StatementLine>> {
    return this.queries.execute(new GetStatement({ league, playerId: id, filter, reader: caller }));
  }

  @Post('players/:id/corrections')
  @Operation('organise', 'Add or take points, with a note', {
    writes: Player,
    refusals: ['player-not-found', 'not-enough-points', 'limit-exceeded'],
  })
  correctPoints(
    @CurrentContext() context: CallerContext,
    @IdParam('player') id: string,
    @Body() body: CorrectionDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new CorrectPoints(context, id, body));
  }

  @Post('players/:id/erasures')
  @Operation('organise', 'Remove a player, and delete their names and the notes about them for good', {
    writes: true,
    refusals: ['player-not-found'],
  })
  erasePlayer(
    @CurrentContext() context: CallerContext,
    @IdParam('player') id: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new ErasePlayer(context, id));
  }
}
