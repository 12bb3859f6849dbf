import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { GameFailure } from '../../domain/games/game-definition.js';
import { GameSet } from '../../domain/games/game-set.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { GameRow, GameTimelines, MoveTeller } from '../games/index.js';

/** Readers have no game modules, so the service words their games' moves for them. */
@Injectable()
export class MovePhrases {
  constructor(
    private readonly database: Database,
    private readonly games: GameSet,
    private readonly timelines: GameTimelines,
    private readonly teller: MoveTeller,
  ) {}

  /** By position. A sealed move has words only once its game is over. */
  async of(leagueId: number, events: readonly LedgerEvent[]): Promise<Record<string, string>> {
    const moves = events.filter((event) => event.type === 'MoveMade');
    const ids = [...new Set(moves.map(({ data }) => data.gameId))].map((id) => ({ id }));
    const rows = await this.database.table(GameRow).find(this.database, { leagueId }, ids);
    const rulesOf = new Map(rows.map(({ id, state }) => [id, this.games.find(state)]));
    const phrases: Record<string, string> = {};
    for (const { position, data } of moves) {
      const { gameId, move, outcome = {} } = data;
      try {
        const phrase = move && rulesOf.get(gameId)?.describe?.(move, outcome);
        if (phrase) phrases[position] = phrase;
      } catch (error) {
        if (!(error instanceof GameFailure)) throw error;
        rulesOf.delete(gameId); // Its moves are then shown as their JSON.
      }
    }

    const onPage = new Set(moves.map(({ position }) => position));
    const unsealed = rows.filter(
      ({ deadline, state }) => deadline === null && this.games.find(state)?.sealed,
    );
    for (const { game, moves: positions } of await this.timelines.of(leagueId, unsealed)) {
      const told = game ? await this.teller.tell(game) : [];
      for (const [index, position] of positions.entries()) {
        if (onPage.has(position) && told[index]) phrases[position] = told[index].phrase;
      }
    }
    return phrases;
  }
}
