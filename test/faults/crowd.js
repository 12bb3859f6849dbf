import { setTimeout } from 'node:timers/promises';
import { chance } from './chance.js';
import { until } from './waiting.js';

/** Shorter than a freeze, so that a repeat reaches one instance while the first try still waits in the other. */
const PATIENCE_MS = 3_000;
const GIVE_UP_MS = 300_000;
export const IDLE_TURN_MS = 2_000;
/** Longer than an idler's turn, so that any game which is charged for it is lost. */
const DOWN_MS = 2_500;

async function rockPaperScissors({ write, players: [playerId], luck }) {
  const { id } = await write('/games', { kind: 'rock-paper-scissors', playerId, bid: luck.between(1, 50) });
  await write(`/games/${id}/throws`, { hand: luck.pick(['rock', 'paper', 'scissors']) });
}

async function codeBreak({ write, players: [playerId], luck }) {
  let game = await write('/games', { kind: 'code-break', playerId, bid: luck.between(1, 50) });
  while (game.status === 'playing') {
    const guess = luck.shuffled([...'0123456789']).join('');
    game = await write(`/games/${game.id}/guesses`, { guess: guess.slice(0, 3), turn: game.turn });
  }
}

/** A friendly is played out. In a staked game, which needs real words, both pass until one resigns. */
async function wordZap({ write, players: [opener, joiner], luck }) {
  const terms = luck.pick([{ bid: 0, dictionary: 'none' }, { bid: luck.between(1, 50) }]);
  const { id } = await write('/games', { kind: 'word-zap', playerId: opener, seats: 2, ...terms });
  let game = await write(`/games/${id}/seats`, { playerId: joiner });
  while (game.status === 'playing') {
    const move = { playerId: game.turnOf, turn: game.turn };
    const { letters } = game.seats.find(({ playerId }) => playerId === game.turnOf);
    if (luck.between(0, 2) === 0) game = await write(`/games/${id}/passes`, move);
    else if (game.bid > 0) game = await write(`/games/${id}/resignations`, move);
    else game = await write(`/games/${id}/words`, { ...move, word: letters.slice(0, luck.between(2, 6)) });
  }
}

function correction({ write, players: [playerId], luck }) {
  return write(`/players/${playerId}/corrections`, { delta: luck.between(1, 9), note: 'A prize' });
}

/** Nobody moves, so its games run out in a second, and the instances race each other to open its three rounds. */
async function tournament({ write, players, label }) {
  await write('/tournaments', {
    label,
    kind: 'rock-paper-scissors-duel',
    format: 'round-robin',
    playerIds: players,
    turnSeconds: 1,
  });
  await write(`/tournaments/${label}/starts`, {});
  await setTimeout(4_000);
}

const ROUNDS = [rockPaperScissors, rockPaperScissors, codeBreak, wordZap, correction];

/**
 * Clients that repeat each command, with its idempotency key and on any instance, until it is answered.
 * They make legal moves only, so a refusal means that the service has forgotten or repeated something.
 */
export class Crowd {
  leagues = [];
  problems = [];
  /** Times in which it is certain that no instance could take a move. */
  downtimes = [];
  acknowledged = 0;
  repeated = 0;
  replayed = 0;
  #clients = [];
  #stopping = false;

  constructor(instances, { seed, pauseMs = 0 }) {
    Object.assign(this, { instances, seed, pauseMs });
  }

  async start({ leagues, clients }) {
    const [first] = this.instances;
    for (let at = 0; at <= leagues; at++) {
      const [slug, path] = [`league-${at}`, `/v1/leagues/league-${at}`];
      const turnSeconds = at === leagues ? IDLE_TURN_MS / 1000 : undefined;
      const made = await first.ask('POST', '/v1/leagues', {
        body: { slug, startingPoints: 1_000_000, turnSeconds },
      });
      const { key, receipt } = await first.ask('POST', `${path}/keys`, { body: { role: 'organiser' } });
      this.leagues.push({ slug, path, key, receipts: [made.receipt, receipt] });
    }
    this.#clients = Array.from({ length: clients }, (_, at) =>
      this.#play(`client-${at}`, this.leagues[at % leagues]).catch(({ message }) =>
        this.problems.push(message),
      ),
    );
    for (const client of [this.#direct(this.leagues[0]), this.#idle(this.leagues[leagues])])
      this.#clients.push(client.catch(({ message }) => this.problems.push(message)));
  }

  /** For a fault that has left no instance able to take a move. */
  async waitOutDowntime() {
    const fromMs = Date.now();
    await setTimeout(DOWN_MS);
    this.downtimes.push({ fromMs, untilMs: Date.now() });
  }

  /** Throws as soon as a client has met a problem. */
  reach(commands) {
    return until(
      `${commands} commands`,
      () => {
        if (this.problems.length > 0) throw new Error(this.problems[0]);
        return this.acknowledged >= commands;
      },
      { limitMs: 2 * GIVE_UP_MS },
    );
  }

  /** Every client finishes its game, so no command is left in doubt. */
  async stop() {
    this.#stopping = true;
    await Promise.all(this.#clients);
  }

  async #play(name, league) {
    const [luck, route] = [chance(this.seed, name), chance(this.seed, `${name} route`)];
    let sent = 0;
    const write = (path, body) => this.#write(league, path, body, `${name}-${++sent}`, route);
    const players = [];
    for (const seat of ['a', 'b']) players.push((await write('/players', { name: `${name}${seat}` })).id);
    while (!this.#stopping) await luck.pick(ROUNDS)({ write, players: luck.shuffled(players), luck });
  }

  async #direct(league) {
    const route = chance(this.seed, 'director');
    let sent = 0;
    const write = (path, body) => this.#write(league, path, body, `director-${++sent}`, route);
    const players = [];
    for (const seat of 'abcd') players.push((await write('/players', { name: `entrant-${seat}` })).id);
    while (!this.#stopping) await tournament({ write, players, label: `cup-${sent}` });
  }

  /** Opens games and never moves, so that the log shows how much time each was given. */
  async #idle(league) {
    const route = chance(this.seed, 'idler');
    let sent = 0;
    const write = (path, body) => this.#write(league, path, body, `idler-${++sent}`, route);
    while (!this.#stopping) {
      const { id: playerId } = await write('/players', { name: `idler-${sent}` });
      await write('/games', { kind: 'code-break', playerId, bid: 1 });
      await setTimeout(IDLE_TURN_MS / 4);
    }
  }

  async #write(league, path, body, id, route) {
    if (this.pauseMs > 0) await setTimeout(route.between(0, 2 * this.pauseMs));
    const options = { key: league.key, body, headers: { 'idempotency-key': id } };
    const endMs = performance.now() + GIVE_UP_MS;
    for (let tries = 1; performance.now() < endMs; tries++) {
      const serving = this.instances.filter(({ url }) => url);
      // Patience grows, or on a busy machine the repeats alone would keep every answer late.
      const limitMs = PATIENCE_MS * tries;
      const answer = await route.pick(serving)?.send('POST', league.path + path, { ...options, limitMs });
      if (answer?.status === 201) {
        league.receipts.push(answer.body.receipt);
        this.acknowledged++;
        if (tries > 1) this.repeated++;
        if (answer.headers['idempotent-replayed']) this.replayed++;
        return answer.body;
      }
      if (answer && ![0, 429, 503].includes(answer.status)) {
        throw new Error(
          `A legal command was refused: ${answer.status} ${answer.body?.code} (try ${tries} of ${id}).`,
        );
      }
      await setTimeout(route.between(20, Math.min(50 * tries, 500)));
    }
    throw new Error(`${id} had no answer for ${GIVE_UP_MS / 1000} s.`);
  }
}
