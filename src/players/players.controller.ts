import { Body, Controller, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiBody, ApiConsumes, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Page, Player, StatementLine } from '../client/contract.js';
import {
  type Caller,
  type CallerEnvelope,
  envelopeOf,
  type OpenLeague,
  TheCaller,
  TheEnvelope,
  TheId,
  TheLeague,
} from '../http/caller.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one, pageOfSchema, receipted } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import { withUpload } from '../http/uploads.js';
import type { Answer } from '../ledger/submission.js';
import { PagedPeriodDto } from '../moments/period.dto.js';
import { LIMITS } from '../rules/limits.js';
import { ErasePlayer } from './erase-player.js';
import { ImportPlayers } from './import-players.js';
import { ImportDto } from './import.dto.js';
import {
  AddPlayer,
  ChangePlayer,
  CorrectionDto,
  CorrectPoints,
  NewPlayerDto,
  PlayerChangesDto,
  RemovePlayer,
} from './players.commands.js';
import { GetPlayer, ListPlayers, PlayerFilterDto } from './players.queries.js';
import { GetStatement } from './statement.js';

const PLAYERS = `${LEAGUE_PATH}/players`;

@ApiTags('Players')
@Controller()
export class PlayersController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Route('POST', PLAYERS, {
    summary: 'Add a player',
    need: 'score',
    writes: true,
    answer: { json: receipted('Player') },
    refusals: ['player-exists', 'external-id-exists'],
  })
  addPlayer(@TheEnvelope() envelope: CallerEnvelope, @Body() player: NewPlayerDto): Promise<Answer> {
    return this.commands.execute(new AddPlayer(envelope, player));
  }

  @Route('POST', `${LEAGUE_PATH}/imports`, {
    summary: "Add a file's players, all or none",
    need: 'organise',
    writes: true,
    answer: { json: receipted('Import') },
    refusals: ['invalid-file', 'limit-exceeded', 'player-exists', 'external-id-exists'],
  })
  @ApiConsumes('text/plain', 'application/octet-stream')
  @ApiBody({
    description: "The file's bytes.",
    schema: { type: 'string', example: 'Lisa Smith\n16 13 2 1 105\n' },
  })
  @ApiResponse({ status: 200, description: 'A dry run', schema: receipted('Import') })
  importPlayers(
    @TheLeague() league: OpenLeague,
    @Query() options: ImportDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Answer> {
    return withUpload(reply, this.shares, LIMITS.importBytes, (bytes) => {
      if (options.dryRun) reply.status(200);
      return this.commands.execute(
        new ImportPlayers(envelopeOf(reply.request, bytes), league, bytes, options),
      );
    });
  }

  @Route('GET', PLAYERS, {
    summary: 'The players, by name',
    need: 'read',
    answer: { json: pageOfSchema('Player') },
  })
  listPlayers(
    @TheLeague() league: OpenLeague,
    @Query() filter: PlayerFilterDto,
    @TheCaller() caller: Caller | undefined,
  ): Promise<Page<Player>> {
    return this.queries.execute(new ListPlayers(league, filter, caller));
  }

  @Route('GET', `${PLAYERS}/:id`, {
    summary: 'One player',
    need: 'read',
    answer: { json: one('Player') },
    refusals: ['player-not-found'],
  })
  getPlayer(
    @TheLeague() league: OpenLeague,
    @TheId('player') id: string,
    @TheCaller() caller: Caller | undefined,
  ): Promise<Player> {
    return this.queries.execute(new GetPlayer(league, id, caller));
  }

  @Route('PATCH', `${PLAYERS}/:id`, {
    summary: 'Change a name, a group or an external id. With `selfRename`, players may rename themselves',
    need: 'play',
    writes: true,
    answer: { json: receipted('Player') },
    refusals: ['player-not-found', 'player-exists', 'external-id-exists'],
  })
  renamePlayer(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('player') id: string,
    @Body() changes: PlayerChangesDto,
  ): Promise<Answer> {
    return this.commands.execute(new ChangePlayer(envelope, id, changes));
  }

  @Route('DELETE', `${PLAYERS}/:id`, {
    summary: 'Remove a player, forfeiting their games and revoking their keys',
    need: 'organise',
    writes: true,
    answer: { json: receipted() },
    refusals: ['player-not-found'],
  })
  removePlayer(@TheEnvelope() envelope: CallerEnvelope, @TheId('player') id: string): Promise<Answer> {
    return this.commands.execute(new RemovePlayer(envelope, id));
  }

  @Route('GET', `${PLAYERS}/:id/statement`, {
    summary: "Every change to a player's points, from the opening balance on",
    need: 'read',
    answer: { json: pageOfSchema('StatementLine') },
    refusals: ['player-not-found', 'snapshot-not-found'],
  })
  getStatement(
    @TheLeague() league: OpenLeague,
    @TheId('player') id: string,
    @Query() filter: PagedPeriodDto,
    @TheCaller() caller: Caller | undefined,
  ): Promise<Page<StatementLine>> {
    return this.queries.execute(new GetStatement(league, id, filter, caller));
  }

  @Route('POST', `${PLAYERS}/:id/corrections`, {
    summary: 'Add or take points, with a note',
    need: 'organise',
    writes: true,
    answer: { json: receipted('Player') },
    refusals: ['player-not-found', 'not-enough-points', 'limit-exceeded'],
  })
  correctPoints(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('player') id: string,
    @Body() body: CorrectionDto,
  ): Promise<Answer> {
    return this.commands.execute(new CorrectPoints(envelope, id, body));
  }

  @Route('POST', `${PLAYERS}/:id/erasures`, {
    summary: 'Remove a player, and delete their names and the notes about them for good',
    need: 'organise',
    writes: true,
    answer: { json: receipted() },
    refusals: ['player-not-found'],
  })
  erasePlayer(@TheEnvelope() envelope: CallerEnvelope, @TheId('player') id: string): Promise<Answer> {
    return this.commands.execute(new ErasePlayer(envelope, id));
  }
}
