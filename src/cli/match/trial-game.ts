import { randomInt } from 'node:crypto';
import { isRefusal, type Playledger, type QueueWish } from '../../client/index.js';
import { reasonOf } from '../failure.js';

const LEAGUE = 'trial';
const MOST_MOVES = 1_000;

/**
 * Whether a game gives scores, which only the end of one shows. So one is played at random, in a league that is then
 * deleted. Its seats resign if it lists no moves, or goes on too long.
 */
export async function givesScores(
  client: Playledger,
  wish: Pick<QueueWish, 'kind' | 'terms'> & { seats: number },
  stop: AbortSignal,
): Promise<boolean> {
  const league = client.league((await client.createLeague(LEAGUE)).slug);
  try {
    let id = '';
    for (let seat = 1; seat <= wish.seats; seat++)
      ({ id } = await league.queue({ ...wish, playerId: (await league.addPlayer(`Seat ${seat}`)).id }));
    let game = await league.game(id);
    while (game.turnOf !== null && !stop.aborted) {
      const playerId = game.turnOf;
      const { legalMoves = [], turn } = await league.game(id, { playerId });
      const move = turn > MOST_MOVES ? undefined : legalMoves[randomInt(legalMoves.length || 1)];
      game = await (move ? league.makeMove(id, move, { playerId }) : league.resign(id, playerId));
    }
    return game.seats.some(({ score }) => score !== undefined);
  } catch (cause) {
    if (isRefusal(cause, 'invalid-request')) throw cause;
    const advice = 'To see the line and the moves at which it fails, run playledger check-game on its file.';
    throw new Error(`A trial game of ${wish.kind} failed. ${reasonOf(cause)}\n${advice}`, { cause });
  } finally {
    await league.configure({ closed: true });
    await client.deleteLeague(LEAGUE);
  }
}
