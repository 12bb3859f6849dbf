import { rawSql, sql } from '@event-driven-io/dumbo';
import { CommandHandler, projections } from '@event-driven-io/emmett';
import { getPostgreSQLEventStore, postgreSQLRawBatchSQLProjection } from '@event-driven-io/emmett-postgresql';
import pg from 'pg';
import { answerOf, moved, openGame, settled } from '../games.js';

function evolve(state, { type, data }) {
  switch (type) {
    case 'PlayerAdded':
      return { ...state, player: data };
    case 'BidPlaced':
      state.games.set(data.game.id, data.game);
      state.answered.set(data.key, data.game.id);
      return { ...state, player: { ...state.player, held: state.player.held + data.game.bid } };
    case 'MoveMade': {
      const game = state.games.get(data.gameId);
      state.games.set(game.id, { ...game, moves: [...game.moves, data.move], result: data.result });
      state.answered.set(data.key, game.id);
      return state;
    }
    case 'GamePlayed':
      return { ...state, player: { ...state.player, ...data } };
  }
}

const leaderboard = postgreSQLRawBatchSQLProjection({
  name: 'leaderboard',
  canHandle: ['PlayerAdded', 'GamePlayed'],
  init: () =>
    rawSql(`CREATE TABLE IF NOT EXISTS emmett_board (
              id uuid PRIMARY KEY, league text, name text, points int, played int, won int, lost int, tied int);
            CREATE INDEX IF NOT EXISTS emmett_board_order ON emmett_board (league, points)`),
  evolve: (events) =>
    events
      .filter(({ type }) => type === 'PlayerAdded' || type === 'GamePlayed')
      .map(({ data: { id, league, name, points, played, won, lost, tied } }) =>
        sql(
          `INSERT INTO emmett_board VALUES (%L, %L, %L, %s, %s, %s, %s, %s) ON CONFLICT (id) DO UPDATE SET
           (points, played, won, lost, tied) = (excluded.points, excluded.played, excluded.won, excluded.lost, excluded.tied)`,
          ...[id, league, name, points, played, won, lost, tied],
        ),
      ),
});

/** A stream a player, and an inline leaderboard. Idempotency keys ride in the events, and cost no statement. */
export async function createBackend({ url, poolSize }) {
  const store = getPostgreSQLEventStore(url, {
    projections: projections.inline([leaderboard]),
    connectionOptions: { pool: new pg.Pool({ connectionString: url, max: poolSize }) },
  });
  await store.schema.migrate();
  const initialState = () => ({ player: undefined, games: new Map(), answered: new Map() });
  const handle = CommandHandler({ evolve, initialState, retry: { onVersionConflict: true } });

  async function asPlayer({ caller, idempotency: { key } }, decide) {
    const { newState } = await handle(store, `player-${caller.playerId}`, (state) =>
      state.answered.has(key) ? [] : decide(state, key),
    );
    return answerOf(newState.games.get(newState.answered.get(key)), newState.player);
  }

  return {
    addPlayers: (players) =>
      Promise.all(
        players.map((data) => store.appendToStream(`player-${data.id}`, [{ type: 'PlayerAdded', data }])),
      ),

    placeBid: (envelope, bid) =>
      asPlayer(envelope, ({ player }, key) => ({
        type: 'BidPlaced',
        data: { key, game: openGame(player, bid) },
      })),

    move: (envelope, gameId, move) =>
      asPlayer(envelope, ({ player, games }, key) => {
        const game = moved(games.get(gameId), player.id, move);
        const made = {
          type: 'MoveMade',
          data: { key, gameId, move: game.moves.at(-1), result: game.result },
        };
        return game.result
          ? [made, { type: 'GamePlayed', data: { ...player, ...settled(player, game) } }]
          : made;
      }),
  };
}
