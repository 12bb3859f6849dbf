import { Body, Controller, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { Game, Page } from '../client/contract.js';
import {
  type Caller,
  type OpenLeague,
  TheCaller,
  TheId,
  TheLeague,
  TheWrite,
  type Write,
} from '../http/caller.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one, pageOfSchema, receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import type { RefusalCode } from '../rules/refusal.js';
import {
  JoinGame,
  PassTurn,
  PlaceBid,
  PlayWord,
  Resign,
  SubmitGuess,
  ThrowHand,
  VoidGame,
} from './games.commands.js';
import {
  BidDto,
  GameFilterDto,
  GuessDto,
  SeatDto,
  ThrowDto,
  TurnDto,
  VoidDto,
  WordDto,
} from './games.dto.js';
import { GetGame, ListGames } from './games.queries.js';

const GAMES = `${LEAGUE_PATH}/games`;
const OF_A_BID: RefusalCode[] = ['player-not-found', 'not-enough-points', 'league-closed', 'limit-exceeded'];
const OF_A_SEAT: RefusalCode[] = ['game-not-found', 'game-over', 'not-seated', 'stale-turn'];
const OF_A_MOVE: RefusalCode[] = [...OF_A_SEAT, 'wrong-game', 'not-your-turn'];

function Play(path: string, summary: string, refusals: RefusalCode[]): MethodDecorator {
  return Route('POST', GAMES + path, {
    summary,
    refusals,
    need: 'play',
    writes: true,
    answer: { json: receipted('Game') },
  });
}

@ApiTags('Games')
@Controller()
export class GamesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Play('', 'Bid points, which opens a game', OF_A_BID)
  placeBid(@TheWrite() write: Write, @Body() bid: BidDto): Promise<Answer> {
    return this.commands.execute(new PlaceBid(write, bid));
  }

  @Play('/:id/throws', 'Rock-Paper-Scissors: throw a hand', OF_A_MOVE)
  throwHand(@TheWrite() write: Write, @TheId('game') id: string, @Body() body: ThrowDto): Promise<Answer> {
    return this.commands.execute(new ThrowHand(write, id, body));
  }

  @Play('/:id/guesses', 'Code Break: guess the code', [...OF_A_MOVE, 'invalid-guess'])
  submitGuess(@TheWrite() write: Write, @TheId('game') id: string, @Body() body: GuessDto): Promise<Answer> {
    return this.commands.execute(new SubmitGuess(write, id, body));
  }

  @Play('/:id/seats', 'Word Zap: take a seat', [
    ...OF_A_BID,
    'game-not-found',
    'game-over',
    'game-full',
    'already-seated',
    'wrong-game',
  ])
  joinGame(@TheWrite() write: Write, @TheId('game') id: string, @Body() body: SeatDto): Promise<Answer> {
    return this.commands.execute(new JoinGame(write, id, body));
  }

  @Play('/:id/words', 'Word Zap: play a word', [...OF_A_MOVE, 'letters-not-in-rack', 'not-a-word'])
  playWord(@TheWrite() write: Write, @TheId('game') id: string, @Body() body: WordDto): Promise<Answer> {
    return this.commands.execute(new PlayWord(write, id, body));
  }

  @Play('/:id/passes', 'Word Zap: pass, and draw a letter', OF_A_MOVE)
  passTurn(@TheWrite() write: Write, @TheId('game') id: string, @Body() body: TurnDto): Promise<Answer> {
    return this.commands.execute(new PassTurn(write, id, body));
  }

  @Play('/:id/resignations', 'Give up a game, or leave one that is waiting', OF_A_SEAT)
  resign(@TheWrite() write: Write, @TheId('game') id: string, @Body() body: TurnDto): Promise<Answer> {
    return this.commands.execute(new Resign(write, id, body));
  }

  @Route('POST', `${GAMES}/:id/voids`, {
    summary: "Reverse a finished game's points and counts",
    need: 'organise',
    writes: true,
    answer: { json: receipted('Game') },
    refusals: ['game-not-found', 'game-over', 'not-voidable', 'not-enough-points', 'limit-exceeded'],
  })
  voidGame(@TheWrite() write: Write, @TheId('game') id: string, @Body() body: VoidDto): Promise<Answer> {
    return this.commands.execute(new VoidGame(write, id, body));
  }

  @Route('GET', GAMES, {
    summary: 'Games, newest first',
    need: 'read',
    answer: { json: pageOfSchema('Game') },
  })
  listGames(
    @TheLeague() league: OpenLeague,
    @TheCaller() caller: Caller | undefined,
    @Query() filter: GameFilterDto,
  ): Promise<Page<Game>> {
    return this.queries.execute(new ListGames(league, caller, filter));
  }

  @Route('GET', `${GAMES}/:id`, {
    summary: 'One game',
    need: 'read',
    answer: { json: one('Game') },
    refusals: ['game-not-found'],
  })
  getGame(
    @TheLeague() league: OpenLeague,
    @TheCaller() caller: Caller | undefined,
    @TheId('game') id: string,
  ): Promise<Game> {
    return this.queries.execute(new GetGame(league, caller, id));
  }
}
