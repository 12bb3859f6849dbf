import { Connection } from './connection.js';

export const BOARD = 'level-0';

/** The requests of a game's server, which has one scorer's key and its own ids. */
export function scorerRequests(slug, key, boardOf = () => BOARD) {
  const path = `/v1/leagues/${slug}`;
  return {
    score: (n, value) => [
      'POST',
      `${path}/scores`,
      key,
      { playerId: `ext:u${n}`, name: `Player ${n}`, scores: [{ board: boardOf(n), value }] },
    ],
    rank: (n) => ['GET', `${path}/boards/${boardOf(n)}?players=ext:u${n}`, key],
    around: (n) => ['GET', `${path}/boards/${boardOf(n)}?around=ext:u${n}&limit=11`, key],
    top: (n) => ['GET', `${path}/boards/${boardOf(n)}?limit=50`, key],
  };
}

/** A league with these boards, and the key of its game's server. */
export async function newScoreLeague(client, slug, boards) {
  await client.createLeague({ slug, games: [], startingPoints: 0 });
  const league = client.league(slug);
  await Promise.all(boards.map((board) => league.scores.createBoard(board)));
  return (await league.issueKey({ role: 'scorer', externalIds: true })).key;
}

/** Spread over a million, in no order of the players. */
export const firstValueOf = (n) => (n * 7_919) % 1_000_003;

/** Gives each request's player, in no order, and for a score a value that beats their last. */
export function turnsOf(players) {
  const gains = new Int32Array(players);
  let turn = 0;
  return {
    nextPlayer: () => (turn++ * 104_729) % players,
    nextValue: (n) => firstValueOf(n) + (gains[n] += 1 + ((turn * 31) % 1_000)),
  };
}

/** A sample of requests a second. Each connection sends its next once it has an answer, until `seconds` or `requests` are used up. */
export async function rateOf(server, nextRequest, { connections, seconds = Infinity, requests = Infinity }) {
  const sockets = await Promise.all(Array.from({ length: connections }, () => Connection.open(server.url)));
  return server.metered(async () => {
    const startMs = performance.now();
    let sent = 0;
    await Promise.all(
      sockets.map(async (socket) => {
        while (sent < requests && performance.now() - startMs < seconds * 1000) {
          sent++;
          await socket.send(...nextRequest());
        }
        socket.close();
      }),
    );
    return { value: (sent * 1000) / (performance.now() - startMs), requests: sent };
  });
}

/** One kind of request, for one player after another. */
export function requestsOf(kind, { requests, turns }) {
  return () => {
    const n = turns.nextPlayer();
    return requests[kind](n, kind === 'score' ? turns.nextValue(n) : undefined);
  };
}
