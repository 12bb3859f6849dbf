import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { GameFailure } from '../../domain/games/game-definition.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { GamePacer } from '../../event-store/games/game-pacer.js';
import type { LeagueRef } from '../../event-store/log.js';
import { GameRow, GameTimelines, MoveTeller } from '../games/index.js';

/** Readers have no game modules, so the service words their games' moves for them. */
@Injectable()
export class MovePhrases {
  constructor(
    private readonly database: Database,
    private readonly pacer: GamePacer,
    private readonly timelines: GameTimelines,
    private readonly teller: MoveTeller,
  ) {}

  /** By position. A sealed move has words only once its game is over. */
  async of({ leagueId, slug }: LeagueRef, events: readonly LedgerEvent[]): Promise<Record<string, string>> {
    const moves = events.filter((event) => event.type === 'MoveMade');
    const ids = [...new Set(moves.map(({ data }) => data.gameId))].map((id) => ({ id }));
    const rows = await this.database.table(GameRow).find(this.database, { leagueId }, ids);
    const phrases: Record<string, string> = {};
    for (const { id, state } of rows) {
      const [game, rules] = [{ id, kind: state.kind, rules: state.rules }, this.pacer.games.find(state)];
      const describeAll = (): void => {
        for (const { position, data } of moves.filter(({ data }) => data.gameId === id)) {
          const phrase = data.move && rules?.describe?.(data.move, data.outcome ?? {});
          if (phrase) phrases[position] = phrase;
        }
      };
      await this.pacer
        .read(slug, 'phrases', game, () => this.pacer.ask(game, describeAll))
        .catch((error: unknown) => {
          if (!(error instanceof GameFailure)) throw error; // Its other moves are then shown as their JSON.
        });
    }

    const onPage = new Set(moves.map(({ position }) => position));
    const unsealed = rows.filter(
      ({ deadline, state }) => deadline === null && this.pacer.games.find(state)?.sealed,
    );
    for (const { game, moves: positions } of await this.timelines.of(leagueId, unsealed)) {
      const told = game ? await this.pacer.read(slug, 'moves', game, () => this.teller.told(game)) : [];
      for (const [index, position] of positions.entries()) {
        if (onPage.has(position) && told[index]) phrases[position] = told[index].phrase;
      }
    }
    return phrases;
  }
}
