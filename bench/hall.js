import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { BOTH_GAMES } from './bots.js';
import { Connection } from './connection.js';
import { Service } from './contenders.js';
import { listen } from './listener.js';
import {
  readBeforeBid,
  readsAfterEvent,
  readsAfterSummary,
  REST_MS,
  streamQuery,
  WITNESS_EVERY_MS,
  witnessReads,
} from './page-model.js';
import { median } from './report.js';

const MOVE_EVERY_MS = 4_000;
const GUESSES = ['012', '345', '678', '901', '234'];
const MOVES_A_ROUND = 2;

const p95 = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)];

/** A pupil's open page. Each of its reads has one request in flight at most, and rests between. */
class Page {
  #reads = new Map();
  #isOpen = true;
  #closeStream;
  #witnessing;
  /** Each board that it was given: its position, and when. */
  boards = [];

  constructor(url, pupil, screen) {
    Object.assign(this, { url, pupil, screen });
  }

  async open() {
    const { url, pupil, screen } = this;
    // A browser that has loaded the page has its connections.
    const paths = [
      ...readsAfterEvent(screen, pupil.playerId, { type: 'GamePlayed' }),
      ...readsAfterSummary(screen, { types: ['GamePlayed'] }),
    ];
    for (const path of paths) this.#reads.set(path, { connection: await Connection.open(url) });
    this.#closeStream = await listen(url, pupil, streamQuery(pupil.playerId), (name, data) => {
      const outdated = name ? readsAfterSummary(screen, data) : readsAfterEvent(screen, pupil.playerId, data);
      for (const path of outdated) this.#readAgain(path);
    });
    this.#witnessing = setTimeout(() => this.#witness(), Math.random() * WITNESS_EVERY_MS);
    return this;
  }

  async #witness() {
    const { url, pupil } = this;
    const headers = { authorization: `Bearer ${pupil.key}` };
    const receipts = WITNESS_EVERY_MS / MOVE_EVERY_MS;
    const sizes = Array.from({ length: receipts + 1 }, (_, back) => Math.max(1, pupil.number + 1 - back));
    for (const path of witnessReads(sizes))
      await (await fetch(`${url}/v1/leagues/${pupil.slug}${path}`, { headers })).text();
  }

  #readAgain(path) {
    const read = this.#reads.get(path);
    read.isOutdated = true;
    read.underWay ??= this.#readWhileOutdated(path, read).finally(() => (read.underWay = undefined));
  }

  async #readWhileOutdated(path, read) {
    await sleep(0);
    while (read.isOutdated && this.#isOpen) {
      read.isOutdated = false;
      const rest = sleep(REST_MS);
      const answer = await read.connection.send(
        'GET',
        `/v1/leagues/${this.pupil.slug}${path}`,
        this.pupil.key,
      );
      if (path.startsWith('/leaderboard'))
        this.boards.push({ position: answer.position, ms: performance.now() });
      await rest;
    }
  }

  async close() {
    this.#isOpen = false;
    this.#closeStream();
    clearTimeout(this.#witnessing);
    for (const { connection, underWay } of this.#reads.values()) {
      await underWay;
      connection.close();
    }
  }
}

function nextMove({ slug, game, number, gamesPlayed }) {
  const games = `/v1/leagues/${slug}/games`;
  if (game?.status !== 'playing') return [games, { kind: BOTH_GAMES[(number + gamesPlayed) % 2], bid: 10 }];
  if (game.kind === 'code-break') return [`${games}/${game.id}/guesses`, { guess: GUESSES[game.turn - 1] }];
  return [`${games}/${game.id}/throws`, { hand: 'rock' }];
}

/** Each pupil bids or moves every four seconds, at a moment of their own. */
async function play(url, pupils, seconds, { onPages = false } = {}) {
  const connections = await pLimit(32).map(pupils, () => Connection.open(url));
  const [latencies, endings] = [[], []];
  const startMs = performance.now();
  const playAs = async (pupil, index) => {
    for (let dueMs = Math.random() * MOVE_EVERY_MS; dueMs < seconds * 1000; dueMs += MOVE_EVERY_MS) {
      await sleep(Math.max(0, startMs + dueMs - performance.now()));
      const [path, json] = nextMove(pupil);
      if (onPages && json.bid) {
        const look = `/v1/leagues/${pupil.slug}${readBeforeBid(pupil.playerId, json.kind)}`;
        await connections[index].send('GET', look, pupil.key);
      }
      const sentMs = performance.now();
      pupil.game = await connections[index].send('POST', path, pupil.key, json);
      latencies.push(performance.now() - sentMs);
      if (pupil.game.status === 'playing') continue;
      pupil.gamesPlayed++;
      endings.push({ position: pupil.game.receipt.position, ms: performance.now() });
    }
  };
  await Promise.all(pupils.map(playAs));
  for (const connection of connections) connection.close();
  return { latencies, endings };
}

/** A lag is the time from a game's last answer until one page has a board that holds it. */
async function playWithPages(url, pupils, seconds) {
  const open = (pupil, index) => new Page(url, pupil, index % 2 ? 'board' : 'play').open();
  const pages = await pLimit(32).map(pupils, open);
  const { latencies, endings } = await play(url, pupils, seconds, { onPages: true });
  const boards = pages.filter(({ screen }) => screen === 'board').map((page) => page.boards);
  const last = Math.max(0, ...endings.map(({ position }) => position));
  for (let waits = 0; boards.some((shown) => (shown.at(-1)?.position ?? 0) < last); waits++) {
    if (waits === 300) throw new Error('A board never showed the last game.');
    await sleep(100);
  }
  await Promise.all(pages.map((page) => page.close()));
  const lagOf = (shown, { position, ms }) => shown.find((board) => board.position >= position).ms - ms;
  return { latencies, lags: boards.flatMap((shown) => endings.map((ending) => lagOf(shown, ending))) };
}

async function measure({ report, fewRounds }, { name, store, size, targets }) {
  const service = await Service.start(store);
  const seats = await service.newLeague('hall', size);
  const pupils = await pLimit(32).map(seats, async (seat, number) => {
    const me = await fetch(`${service.url}/v1/me`, { headers: { authorization: `Bearer ${seat.key}` } });
    return { ...seat, playerId: (await me.json()).playerId, number, gamesPlayed: 0 };
  });
  await playWithPages(service.url, pupils, MOVE_EVERY_MS / 1000);
  const seconds = (MOVES_A_ROUND * MOVE_EVERY_MS) / 1000;
  const [alone, watched, lags] = [[], [], []];
  for (let round = 0; round < fewRounds; round++) {
    alone.push((await play(service.url, pupils, seconds)).latencies);
    const run = await playWithPages(service.url, pupils, seconds);
    watched.push(run.latencies);
    lags.push(run.lags);
  }
  await service.audit('hall');
  await service.stop();

  const scene = `${size.toLocaleString('en')} pages open, ${name}`;
  for (const [figure, of] of Object.entries({ median, p95 })) {
    const beside = ['no page open', alone.map(of)];
    report.ratio(`A move, with ${scene}: ${figure}`, watched.map(of), beside, 'ms', targets[figure]);
  }
  report.figure(`The boards' lag, with ${scene}: p95`, p95(lags.flat()), 'ms');
}

export async function hall(run) {
  await measure(run, {
    name: 'embedded',
    store: { PLAYLEDGER_DATA: join(run.scratch, 'hall') },
    size: 300,
    targets: { median: { atMost: 2 }, p95: { atMost: 4 } },
  });
  const store = await run.newDatabase();
  await measure(run, { name: 'on PostgreSQL', store, size: 1_000, targets: { median: { atMost: 3 } } });
}
