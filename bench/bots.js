import { randomUUID } from 'node:crypto';
import { Connection } from './connection.js';
import { median } from './report.js';

const HANDS = ['rock', 'paper', 'scissors'];
const GUESSES = ['012', '345', '678', '901', '234'];
const LONGEST_RUN_SECONDS = 900;

export const BOTH_GAMES = ['rock-paper-scissors', 'code-break'];

/**
 * Has the seat play `games` games, and gives a function that sends their requests again, in a circle and with their
 * idempotency keys, as fast as `connections` can for `seconds`.
 */
export async function repeater(url, { slug, key }, games) {
  const sent = [];
  const socket = await Connection.open(url);
  const post = (path, json) => {
    sent.push(['POST', `/v1/leagues/${slug}/games${path}`, key, json, randomUUID()]);
    return socket.send(...sent.at(-1));
  };
  for (let n = 0; n < games; n++) {
    const { id } = await post('', { kind: 'rock-paper-scissors', bid: 1 });
    await post(`/${id}/throws`, { hand: 'rock' });
  }
  socket.close();

  return async ({ connections, seconds }) => {
    const endMs = performance.now() + seconds * 1000;
    let repeats = 0;
    const repeat = async () => {
      const own = await Connection.open(url);
      while (performance.now() < endMs) await own.send(...sent[repeats++ % sent.length]);
      own.close();
    };
    await Promise.all(Array.from({ length: connections }, repeat));
    return repeats;
  };
}

/**
 * Each connection plays whole games, one request at a time, as its own share of `seats` ({slug, key}) in turn.
 * It stops after `seconds`, after `gamesEach` for each seat, or once `enough(totals)` says so.
 */
export async function playGames(
  url,
  seats,
  { connections, seconds = LONGEST_RUN_SECONDS, kinds = BOTH_GAMES, gamesEach = Infinity, enough },
) {
  const sockets = await Promise.all(Array.from({ length: connections }, () => Connection.open(url)));
  const totals = { requests: 0, games: 0, position: 0 };
  const latencies = [];
  const startMs = performance.now();

  const isOver = () => performance.now() - startMs >= seconds * 1000 || enough?.(totals);

  async function post(socket, path, key, json) {
    const sentMs = performance.now();
    const game = await socket.send('POST', path, key, json);
    latencies.push(performance.now() - sentMs);
    totals.requests++;
    totals.position = Math.max(totals.position, game.receipt?.position ?? 0);
    return game;
  }

  async function bot(socket, number) {
    const own = seats.filter((_, index) => index % connections === number);
    for (let round = number; round - number < gamesEach * own.length && !isOver(); round++) {
      const { slug, key } = own[Math.floor(round / kinds.length) % own.length];
      const kind = kinds[round % kinds.length];
      const games = `/v1/leagues/${slug}/games`;
      let game = await post(socket, games, key, { kind, bid: 1 + Math.floor(Math.random() * 100) });
      while (game.status === 'playing') {
        const [route, move] =
          kind === 'code-break'
            ? ['guesses', { guess: GUESSES[game.turn - 1] }]
            : ['throws', { hand: HANDS[round % 3] }];
        game = await post(socket, `${games}/${game.id}/${route}`, key, move);
      }
      totals.games++;
    }
  }

  await Promise.all(sockets.map(bot)).finally(() => sockets.forEach((socket) => socket.close()));
  const elapsedSeconds = (performance.now() - startMs) / 1000;
  return { ...totals, perSecond: totals.requests / elapsedSeconds, medianMs: median(latencies) };
}

const sampleOf = (figure) => (server, seats, load) =>
  server.metered(async () => {
    const played = await playGames(server.url, seats, load);
    return { value: played[figure], requests: played.requests };
  });

/** These play as playGames does, and give a sample: of requests a second, and of a request's milliseconds. */
export const playRate = sampleOf('perSecond');
export const playLatency = sampleOf('medianMs');
