import { Column, Entity, PrimaryColumn } from 'typeorm';
import { awaitedGuests } from '../../domain/games/guests.js';
import { queueOf } from '../../domain/games/queue-key.js';
import { changed, type Game, isOpen, type Seat } from '../../domain/state.js';
import { placeOfPairing } from '../../domain/tournaments/records.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { GameFolds } from '../../event-store/games/game-folds.js';
import { latest, type LogAccess, type Projection } from '../../event-store/projection.js';

/** It says which games there are and which are open. A game itself is read from its events, so no row grows with it. */
@Entity('games')
export class GameRow extends ProjectionRow {
  @PrimaryColumn('uuid') id!: string;
  /** Only while the game is open, so its index is also the list of open games. */
  @Column('timestamptz', { nullable: true }) deadline!: string | null;
  /** Only while it waits in a queue. */
  @Column('text', { nullable: true }) queue?: string;
  @Column('uuid', { name: 'player_ids', array: true }) playerIds!: string[];
  /** Once it is over, `seats` has each one's total, which no event says of a seat whose points did not move. */
  @Column('json') state!: Pick<Game, 'kind' | 'rules' | 'status'> & {
    debug?: true;
    tournament?: string;
    /** The invited players who may still take a seat. */
    guests?: string[];
    seats?: Pick<Seat, 'points'>[];
  };
}

export type FoundGame = Pick<GameRow, 'id' | 'position' | 'state'>;

/** The games of these rows, as they stood at each row's position or `upTo` an earlier one. */
export async function gamesOfRows(
  rows: readonly FoundGame[],
  { sql, leagueId, upTo = Infinity, folds = new GameFolds(), committed }: LogAccess,
): Promise<Game[]> {
  const wanted = rows.map(({ id, position }) => ({ id, upTo: Math.min(position, upTo) }));
  const games = await folds.read(sql, leagueId, wanted, committed);
  return rows.map(({ id, state }, index) => {
    const game = games[index];
    if (!game) throw new Error(`The log does not have the game ${id}. Run an audit.`);
    const seats = game.seats.map((seat, at) =>
      seat.result ? { ...seat, points: state.seats?.[at]?.points } : seat,
    );
    return changed(game, { seats });
  });
}

export const GAME_ROWS: Projection<GameRow> = {
  entity: GameRow,
  version: 4,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('games', changes).map(({ record: game, position, since }) => ({
      id: game.id,
      deadline: game.deadlineMs === undefined ? null : new Date(game.deadlineMs).toISOString(),
      queue: queueOf(game),
      playerIds: game.seats.map(({ playerId }) => playerId),
      state: {
        kind: game.kind,
        rules: game.rules,
        status: game.status,
        debug: game.debug || undefined,
        tournament: game.pairing && placeOfPairing(game.pairing).label,
        guests: game.invited && awaitedGuests(game),
        seats: isOpen(game) ? undefined : game.seats.map(({ points }) => ({ points })),
      },
      position,
      since,
    })),
  sources: {
    games: { idField: 'id', recordsOf: gamesOfRows },
    queues: { idField: 'queue', recordsOf: (rows) => rows.map(({ id }) => id) },
  },
};
