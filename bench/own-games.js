import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Connection } from './connection.js';
import { ADMIN_KEY, Service } from './contenders.js';
import { alternate, median, timedMs } from './report.js';

const MODULE = fileURLToPath(new URL('counting-game.js', import.meta.url));
const [SHORT, LONG, LONGEST] = [50, 5_000, 9_900];
const SAMPLES = 40;
const CONNECTIONS = 16;

/** A game in a league of its own, which is played through any instance. */
async function openGame(service, slug, terms) {
  await service.client.createLeague({ slug, turnSeconds: 3_600 });
  const league = service.client.league(slug);
  const players = [(await league.addPlayer('Ada')).id, (await league.addPlayer('Bob')).id];
  const { id } = await league.placeBid({ kind: 'counting', playerId: players[0], bid: 0, terms });
  await league.joinGame(id, players[1]);
  const path = `/v1/leagues/${slug}/games/${id}`;
  let made = 0;
  const move = (through, move = { n: made++ }) =>
    through.send('POST', `${path}/moves`, ADMIN_KEY, { move, playerId: players[0] });
  return {
    move,
    read: (through) => through.send('GET', path, ADMIN_KEY),
    resign: (through) => through.client.league(slug).resign(id, { playerId: players[0] }),
    async playTo(moves) {
      const player = async () => {
        const connection = await Connection.open(service.url);
        while (made < moves) await move(connection);
        connection.close();
      };
      await Promise.all(Array.from({ length: CONNECTIONS }, player));
    },
  };
}

async function medianMs(work) {
  const samples = [];
  for (let nth = 0; nth < SAMPLES; nth++) samples.push(await timedMs(() => work(nth)));
  return median(samples);
}

/** One league's moves, a few milliseconds apart, while `disturb` is called again and again on another connection. */
async function neighbour(service, slug, seconds, disturb) {
  const game = await openGame(service, slug);
  const [ours, theirs] = [await Connection.open(service.url), await Connection.open(service.url)];
  await game.playTo(SHORT);
  const endMs = performance.now() + seconds * 1000;
  const disturbing = (async () => {
    while (disturb && performance.now() < endMs) await disturb(theirs).catch(() => undefined);
  })();
  const samples = [];
  for (; performance.now() < endMs; await setTimeout(5)) samples.push(await timedMs(() => game.move(ours)));
  for (const connection of [ours, theirs]) connection.close();
  await disturbing;
  samples.sort((a, b) => a - b);
  return { p95: samples[Math.floor(samples.length * 0.95)], longest: samples.at(-1) };
}

export async function ownGames({ report, newDatabase, seconds }) {
  const store = { ...(await newDatabase()), PLAYLEDGER_GAMES: MODULE };
  const [first, second] = [await Service.start(store), await Service.start(store)];
  const instances = [await Connection.open(first.url), await Connection.open(second.url)];

  const [short, long] = [await openGame(first, 'short'), await openGame(first, 'long')];
  await long.playTo(LONG - SAMPLES);
  await short.playTo(SHORT - SAMPLES / 2);
  for (const game of [short, long]) await game.read(instances[1]);
  for (const [how, through] of [
    ['one instance', () => instances[0]],
    ['alternating instances', (nth) => instances[nth % 2]],
  ]) {
    const ms = await alternate(SAMPLES, {
      short: (nth) => timedMs(() => short.move(through(nth))),
      long: (nth) => timedMs(() => long.move(through(nth))),
    });
    report.ratio(`Move 5,000 of a game, ${how}`, ms.long, ['move 50', ms.short], 'ms', { atMost: 2 });
  }
  await long.playTo(LONGEST);
  for (const connection of instances) connection.close();
  for (const service of [first, second]) await service.stop();

  // The long game's state is now a list, which this instance has yet to work out.
  const listing = await Service.start({ ...store, STATE: 'list', PLAYLEDGER_LOG_LEVEL: 'silent' });
  const [looping, large] = [
    await openGame(listing, 'looping'),
    await openGame(listing, 'large', { listed: 10_000 }),
  ];
  const quiet = await neighbour(listing, 'quiet', seconds);
  let loops = 0;
  const disturbances = Object.entries({
    'a looping move, sent again and again': (through) => looping.move(through, { loops: true }),
    'ever new looping moves': (through) => looping.move(through, { loops: ++loops }),
    'moves in a list of 10,000': (through) => large.move(through),
    'a list of 9,900 moves being played through': (through) => long.read(through),
  });
  for (const [nth, [what, disturb]] of disturbances.entries()) {
    const { p95, longest } = await neighbour(listing, `beside-${nth}`, seconds, disturb);
    report.ratio(`Another league's p95 beside ${what}`, p95, ['quiet', quiet.p95], 'ms', { atMost: 5 });
    report.figure(`Its longest move beside ${what}`, longest, 'ms', { atMost: 1_000 });
  }
  report.figure('Stopping meanwhile', await timedMs(() => listing.stop()), 'ms');

  const service = await Service.start(store);
  const reader = await Connection.open(service.url);
  const openMs = await medianMs(() => long.read(reader));
  await long.resign(service);
  const finishedMs = await medianMs(() => long.read(reader));
  report.ratio('Reading a finished game of 9,900 moves', finishedMs, ['open', openMs], 'ms', { atMost: 2 });
  reader.close();
  await service.auditAll();
  await service.stop();
}
