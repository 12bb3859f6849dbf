import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import type { Game } from '../rules/state.js';

/** It holds no name and no open secret. */
@Entity('games')
export class GameRow extends ViewRow {
  @PrimaryColumn('uuid') id!: string;
  /** Only while the game is open, so its index is also the list of open games. */
  @Column('timestamptz', { nullable: true }) deadline!: string | null;
  @Column('uuid', { name: 'player_ids', array: true }) playerIds!: string[];
  @Column('json') state!: Omit<Game, 'id'>;
}

export function gameOfRow({ id, state }: Pick<GameRow, 'id' | 'state'>): Game {
  return { id, ...state };
}

export const GAME_ROWS: Projection<GameRow> = {
  entity: GameRow,
  version: 1,
  onConflict: 'replace',
  rows: (changes) =>
    latest('games', changes).map(({ record: { id, ...state }, position, since }) => ({
      id,
      deadline: state.deadlineMs === undefined ? null : new Date(state.deadlineMs).toISOString(),
      playerIds: state.seats.map(({ playerId }) => playerId),
      state,
      position,
      since,
    })),
  sources: { games: { idField: 'id', recordOf: gameOfRow } },
};
