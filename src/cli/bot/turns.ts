import { type Game, isRefusal, type JsonObject, type LeagueClient } from '../../client/index.js';

/** The move to make, or nothing to resign. */
export type Choose = (game: Game) => Promise<JsonObject | undefined>;

/** Waits up to `wait` seconds for a turn, and then moves in each game for as long as it is the player's turn. */
export async function takeTurns(
  league: LeagueClient,
  { playerId, choose }: { playerId: string; choose: Choose },
  { wait, signal }: { wait: number; signal?: AbortSignal },
): Promise<void> {
  for (let game of (await league.turns({ wait }, { signal })).items) {
    try {
      while (game.toMove.includes(playerId)) {
        const move = await choose(game);
        game = await (move
          ? league.makeMove(game.id, move, { turn: game.turn }, { signal })
          : league.resign(game.id, {}, { signal }));
      }
    } catch (error) {
      // At a table of many, the game goes on without a seat that has run out of time.
      if (!isRefusal(error, 'game-over', 'stale-turn', 'not-your-turn', 'not-seated')) throw error;
    }
  }
}
