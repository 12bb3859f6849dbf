import { DataSource, EntitySchema } from 'typeorm';
import { answerOf, moved, openGame, settled } from './games.js';

const integer = { type: 'integer' };
const text = { type: 'text' };
const id = { type: 'uuid', primary: true };

const Player = new EntitySchema({
  name: 'plain_players',
  columns: {
    id,
    league: text,
    name: text,
    points: integer,
    held: integer,
    played: integer,
    won: integer,
    lost: integer,
    tied: integer,
  },
  indices: [{ columns: ['league', 'points'] }, { columns: ['league', 'name'], unique: true }],
});

const Game = new EntitySchema({
  name: 'plain_games',
  columns: {
    id,
    playerId: { type: 'uuid' },
    kind: text,
    bid: integer,
    seed: text,
    secret: text,
    commitment: text,
    moves: { type: 'json' },
    result: { type: 'text', nullable: true },
  },
  indices: [{ columns: ['playerId'] }],
});

const Reply = new EntitySchema({
  name: 'plain_replies',
  columns: { key: { type: 'text', primary: true }, request: text, answer: { type: 'json' } },
});

const UNIQUE_VIOLATION = '23505';

/** A transaction a request, the player's row locked, no history. A repeat is found by its key's unique index. */
export async function createBackend({ url, poolSize }) {
  const database = new DataSource({
    type: 'postgres',
    url,
    poolSize,
    entities: [Player, Game, Reply],
    synchronize: true,
  });
  await database.initialize();

  async function asPlayer({ caller, idempotency }, work) {
    try {
      return await database.transaction(async (manager) => {
        const player = await manager.findOne(Player, {
          where: { id: caller.playerId },
          lock: { mode: 'pessimistic_write' },
        });
        const answer = await work(manager, player);
        await manager.insert(Reply, { ...idempotency, answer });
        return answer;
      });
    } catch (error) {
      if (error.code !== UNIQUE_VIOLATION) throw error;
      return (await database.manager.findOneBy(Reply, { key: idempotency.key })).answer;
    }
  }

  return {
    addPlayers: (players) => database.manager.insert(Player, players),

    placeBid: (envelope, bid) =>
      asPlayer(envelope, async (manager, player) => {
        const game = openGame(player, bid);
        await manager.insert(Game, game);
        await manager.update(Player, player.id, { held: player.held + game.bid });
        return answerOf(game, player);
      }),

    move: (envelope, gameId, move) =>
      asPlayer(envelope, async (manager, player) => {
        const game = moved(await manager.findOneBy(Game, { id: gameId }), player.id, move);
        await manager.update(Game, gameId, { moves: game.moves, result: game.result });
        if (!game.result) return answerOf(game, player);
        const changes = settled(player, game);
        await manager.update(Player, player.id, changes);
        return answerOf(game, { ...player, ...changes });
      }),
  };
}
