import { answerOf, moved, openGame, settled } from './games.js';

/** Players and open games in maps. It keeps no history and no idempotency records, and hashes no events. */
export function createBackend() {
  const players = new Map();
  const games = new Map();
  return {
    addPlayers(added) {
      for (const player of added) players.set(player.id, player);
    },

    placeBid({ caller }, bid) {
      const player = players.get(caller.playerId);
      const game = openGame(player, bid);
      player.held += game.bid;
      games.set(game.id, game);
      return answerOf(game, player);
    },

    move({ caller }, gameId, move) {
      const player = players.get(caller.playerId);
      const game = moved(games.get(gameId), player.id, move);
      games.set(gameId, game);
      if (game.result) {
        Object.assign(player, settled(player, game));
        games.delete(gameId);
      }
      return answerOf(game, player);
    },
  };
}
