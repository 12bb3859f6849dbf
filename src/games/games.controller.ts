import { Body, Controller, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { Game, Kind, Page } from '../client/contract.js';
import {
  type Caller,
  type CallerEnvelope,
  type OpenLeague,
  TheCaller,
  TheEnvelope,
  TheId,
  TheLeague,
} from '../http/caller.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { KINDS, one, pageOfSchema, receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import type { RefusalCode } from '../rules/refusal.js';
import { viewerOf } from './game-presenter.js';
import { JoinGame, MakeMove, PlaceBid, Resign, VoidGame } from './games.commands.js';
import {
  BidDto,
  GameFilterDto,
  GuessDto,
  MoveDto,
  SeatDto,
  ThrowDto,
  TurnDto,
  ViewerDto,
  VoidDto,
  WordDto,
} from './games.dto.js';
import { GetGame, ListGames, ListKinds } from './games.queries.js';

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

/** The player named, or else the caller's own. */
function asSelf({ caller }: CallerEnvelope, { playerId = caller.playerId, turn }: TurnDto): TurnDto {
  return { playerId, turn };
}

@ApiTags('Games')
@Controller()
export class GamesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Play('', 'Bid points, which opens a game', [...OF_A_BID, 'game-not-offered'])
  placeBid(@TheEnvelope() envelope: CallerEnvelope, @Body() bid: BidDto): Promise<Answer> {
    return this.commands.execute(new PlaceBid(envelope, bid));
  }

  @Play('/:id/moves', 'Make a move of any game', [
    ...OF_A_SEAT,
    'not-your-turn',
    'rules-missing',
    'illegal-move',
    'invalid-guess',
    'letters-not-in-rack',
    'not-a-word',
  ])
  makeMove(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('game') id: string,
    @Body() body: MoveDto,
  ): Promise<Answer> {
    return this.commands.execute(new MakeMove(envelope, id, asSelf(envelope, body), body.move));
  }

  @Play('/:id/throws', 'Rock-Paper-Scissors: throw a hand', OF_A_MOVE)
  throwHand(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('game') id: string,
    @Body() body: ThrowDto,
  ): Promise<Answer> {
    return this.commands.execute(
      new MakeMove(envelope, id, body, { hand: body.hand }, 'rock-paper-scissors'),
    );
  }

  @Play('/:id/guesses', 'Code Break: guess the code', [...OF_A_MOVE, 'invalid-guess'])
  submitGuess(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('game') id: string,
    @Body() body: GuessDto,
  ): Promise<Answer> {
    return this.commands.execute(new MakeMove(envelope, id, body, { guess: body.guess }, 'code-break'));
  }

  @Play('/:id/seats', 'Take a seat', [
    ...OF_A_BID,
    'game-not-found',
    'game-over',
    'game-full',
    'already-seated',
    'not-invited',
    'rules-missing',
    'wrong-game',
  ])
  joinGame(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('game') id: string,
    @Body() body: SeatDto,
  ): Promise<Answer> {
    return this.commands.execute(new JoinGame(envelope, id, body));
  }

  @Play('/:id/words', 'Word Zap: play a word', [...OF_A_MOVE, 'letters-not-in-rack', 'not-a-word'])
  playWord(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('game') id: string,
    @Body() body: WordDto,
  ): Promise<Answer> {
    return this.commands.execute(
      new MakeMove(envelope, id, asSelf(envelope, body), { word: body.word }, 'word-zap'),
    );
  }

  @Play('/:id/passes', 'Word Zap: pass, and draw a letter', OF_A_MOVE)
  passTurn(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('game') id: string,
    @Body() body: TurnDto,
  ): Promise<Answer> {
    return this.commands.execute(
      new MakeMove(envelope, id, asSelf(envelope, body), { pass: true }, 'word-zap'),
    );
  }

  @Play('/:id/resignations', 'Give up a game, or leave one that is waiting', [...OF_A_SEAT, 'rules-missing'])
  resign(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('game') id: string,
    @Body() body: TurnDto,
  ): Promise<Answer> {
    return this.commands.execute(new Resign(envelope, id, asSelf(envelope, body)));
  }

  @Route('POST', `${GAMES}/:id/voids`, {
    summary: "Reverse a finished game's points and counts",
    need: 'organise',
    writes: true,
    answer: { json: receipted('Game') },
    refusals: ['game-not-found', 'game-over', 'not-voidable', 'not-enough-points', 'limit-exceeded'],
  })
  voidGame(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('game') id: string,
    @Body() body: VoidDto,
  ): Promise<Answer> {
    return this.commands.execute(new VoidGame(envelope, id, body));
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
    @Query() { playerId }: ViewerDto,
  ): Promise<Game> {
    return this.queries.execute(new GetGame(league, viewerOf(caller, playerId), id));
  }

  @Route('GET', '/v1/kinds', {
    summary: 'The games that this service can run',
    need: 'maybe-key',
    answer: { json: KINDS },
  })
  listKinds(): Promise<{ items: Kind[] }> {
    return this.queries.execute(new ListKinds());
  }
}
