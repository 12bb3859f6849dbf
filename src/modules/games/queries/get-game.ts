import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { invalidField } from '../../../domain/refusal.js';
import { gameNotFound } from '../../../domain/state.js';
import type { Caller, OpenLeague } from '../../../http/caller.js';
import { PlayerId, WholeNumber } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import type { Game } from '../dto/game.dto.js';
import { viewerOf } from '../game-presenter.js';
import { GameReader } from '../game-reader.js';
import { GameTimelines } from '../game-timelines.js';
import { type FoundGame, GameRow } from '../games.projection.js';

export class ViewerDto {
  @PlayerId({
    description:
      'The player whose `view` and `legalMoves` to give. Until the game is over, for organisers only.',
    optional: true,
  })
  playerId?: string;

  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description: 'The game as it was when its `turn` first became this, with only what could be seen then.',
    optional: true,
    inQuery: true,
  })
  turn?: number;
}

export class GetGame extends queryOf<
  Game,
  { league: OpenLeague; caller: Caller | undefined; gameId: string; viewing: ViewerDto }
>() {}

@QueryHandler(GetGame)
export class GetGameHandler implements IQueryHandler<GetGame> {
  constructor(
    private readonly database: Database,
    private readonly reader: GameReader,
    private readonly timelines: GameTimelines,
  ) {}

  async execute({ league, caller, gameId, viewing: { playerId, turn } }: GetGame): Promise<Game> {
    const { leagueId } = league;
    const [row] = await this.database.table(GameRow).find(this.database, { leagueId }, [{ id: gameId }]);
    if (!row) throw gameNotFound(gameId);
    const mayBeAnySeat = playerId !== undefined && row.deadline === null;
    const viewer = mayBeAnySeat ? { caller, playerId } : viewerOf(caller, playerId);
    const upTo = turn === undefined ? undefined : await this.positionOfTurn(leagueId, row, turn);
    const [game] = await this.reader.many(league, [row], viewer, upTo);
    if (!game) throw gameNotFound(gameId);
    return game;
  }

  private async positionOfTurn(leagueId: number, row: FoundGame, turn: number): Promise<number> {
    const [timeline] = await this.timelines.of(leagueId, [row]);
    const position = timeline?.turns.get(turn);
    if (position !== undefined) return position;
    const turns = [...(timeline?.turns.keys() ?? [])].sort((a, b) => a - b);
    const range = `from ${turns[0] ?? 0} to ${turns.at(-1) ?? 0}`;
    throw invalidField('turn', `This game has had no turn ${turn}. Its turns go ${range}.`);
  }
}
