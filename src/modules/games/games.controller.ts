import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { REFUSALS_OF_A_VOID } from '../../domain/games/voids.js';
import type { RefusalCode } from '../../domain/refusal.js';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type Caller,
  type CallerContext,
  CurrentCaller,
  CurrentContext,
  CurrentLeague,
  IdParam,
  type OpenLeague,
} from '../../http/caller.js';
import { type Page, paged } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { DeclineGame } from './commands/decline-game.js';
import { JoinGame } from './commands/join-game.js';
import { MakeMove, MoveDto } from './commands/make-move.js';
import { PassTurn } from './commands/pass-turn.js';
import { BidDto, PlaceBid } from './commands/place-bid.js';
import { PlayWord, WordDto } from './commands/play-word.js';
import { Rematch, RematchDto } from './commands/rematch.js';
import { Resign } from './commands/resign.js';
import { GuessDto, SubmitGuess } from './commands/submit-guess.js';
import { ThrowDto, ThrowHand } from './commands/throw-hand.js';
import { VoidDto, VoidGame } from './commands/void-game.js';
import { ActingDto, SeatDto, seatTaker, TurnDto } from './dto/acting.dto.js';
import { Game } from './dto/game.dto.js';
import { GetGame, ViewerDto } from './queries/get-game.js';
import { GameFilterDto, ListGames } from './queries/list-games.js';

const OF_A_BID: RefusalCode[] = ['player-not-found', 'not-enough-points', 'league-closed', 'limit-exceeded'];
const OF_A_SEAT: RefusalCode[] = ['game-not-found', 'game-over', 'not-seated', 'stale-turn'];
const OF_A_MOVE: RefusalCode[] = [...OF_A_SEAT, 'wrong-game', 'not-your-turn'];

/** The player named, or else the caller's own. */
function asSelf<Given extends TurnDto>({ caller }: CallerContext, body: Given): Given {
  return { ...body, playerId: body.playerId ?? caller.playerId };
}

@ApiTags('Games')
@Controller('v1/leagues/:slug/games')
export class GamesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post()
  @Operation('play', 'Bid points, which opens a game', {
    writes: Game,
    refusals: [...OF_A_BID, 'game-not-offered'],
  })
  placeBid(@CurrentContext() context: CallerContext, @Body() bid: BidDto): Promise<JsonResponse> {
    return this.commands.execute(new PlaceBid(context, bid));
  }

  @Post(':id/moves')
  @Operation('play', 'Make a move of any game', {
    writes: Game,
    refusals: [
      ...OF_A_SEAT,
      'not-your-turn',
      'rules-missing',
      'illegal-move',
      'invalid-guess',
      'letters-not-in-rack',
      'not-a-word',
    ],
  })
  makeMove(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: MoveDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new MakeMove(context, { ...asSelf(context, body), gameId }));
  }

  @Post(':id/throws')
  @Operation('play', 'Rock-Paper-Scissors: throw a hand', { writes: Game, refusals: OF_A_MOVE })
  throwHand(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: ThrowDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new ThrowHand(context, { gameId, ...body }));
  }

  @Post(':id/guesses')
  @Operation('play', 'Code Break: guess the code', {
    writes: Game,
    refusals: [...OF_A_MOVE, 'invalid-guess'],
  })
  submitGuess(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: GuessDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new SubmitGuess(context, { gameId, ...body }));
  }

  @Post(':id/seats')
  @Operation('play', 'Take a seat', {
    writes: Game,
    refusals: [
      ...OF_A_BID,
      'game-not-found',
      'game-over',
      'game-full',
      'already-seated',
      'not-invited',
      'rules-missing',
      'wrong-game',
    ],
  })
  joinGame(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: SeatDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(
      new JoinGame(context, { ...body, gameId, playerId: seatTaker(context, body) }),
    );
  }

  @Post(':id/declines')
  @Operation('play', 'Decline a challenge or a rematch', {
    writes: Game,
    refusals: ['game-not-found', 'game-over', 'wrong-game', 'already-seated', 'not-invited'],
  })
  declineGame(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: ActingDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new DeclineGame(context, { gameId, playerId: seatTaker(context, body) }));
  }

  @Post(':id/rematches')
  @Operation('play', 'Take a seat in the rematch of this game, and open it if nobody has', {
    writes: Game,
    refusals: [
      ...OF_A_BID,
      'game-not-found',
      'wrong-game',
      'not-seated',
      'game-not-offered',
      'rules-missing',
    ],
  })
  rematch(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: RematchDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new Rematch(context, gameId, body));
  }

  @Post(':id/words')
  @Operation('play', 'Word Zap: play a word', {
    writes: Game,
    refusals: [...OF_A_MOVE, 'letters-not-in-rack', 'not-a-word'],
  })
  playWord(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: WordDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new PlayWord(context, { ...asSelf(context, body), gameId }));
  }

  @Post(':id/passes')
  @Operation('play', 'Word Zap: pass, and draw a letter', { writes: Game, refusals: OF_A_MOVE })
  passTurn(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: TurnDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new PassTurn(context, { ...asSelf(context, body), gameId }));
  }

  @Post(':id/resignations')
  @Operation('play', 'Give up a game, or leave one that is waiting', {
    writes: Game,
    refusals: [...OF_A_SEAT, 'rules-missing'],
  })
  resign(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: TurnDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new Resign(context, { ...asSelf(context, body), gameId }));
  }

  @Post(':id/voids')
  @Operation('organise', "Reverse a finished game's points and counts", {
    writes: Game,
    refusals: REFUSALS_OF_A_VOID,
  })
  voidGame(
    @CurrentContext() context: CallerContext,
    @IdParam('game') gameId: string,
    @Body() body: VoidDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new VoidGame(context, gameId, body));
  }

  @Get()
  @Operation('read', 'Games, newest first', { answer: paged(Game) })
  listGames(
    @CurrentLeague() league: OpenLeague,
    @CurrentCaller() caller: Caller | undefined,
    @Query() filter: GameFilterDto,
  ): Promise<Page<Game>> {
    return this.queries.execute(new ListGames({ league, caller, filter }));
  }

  @Get(':id')
  @Operation('read', 'One game, now or at an earlier turn', { answer: Game, refusals: ['game-not-found'] })
  getGame(
    @CurrentLeague() league: OpenLeague,
    @CurrentCaller() caller: Caller | undefined,
    @IdParam('game') gameId: string,
    @Query() viewing: ViewerDto,
  ): Promise<Game> {
    return this.queries.execute(new GetGame({ league, caller, gameId, viewing }));
  }
}
