import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Connection } from './connection.js';
import { ADMIN_KEY, Service } from './contenders.js';
import { alternate, counted, timedMs } from './report.js';

const MODULE = fileURLToPath(new URL('counting-game.js', import.meta.url));
const SHORT = 50;
const MOVES_A_ROUND = 8;
const READS_A_ROUND = 10;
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

/** The p95 of one league's moves, a few milliseconds apart, while `disturb` is called again and again on another connection. */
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
  return { value: samples[Math.floor(samples.length * 0.95)], longest: samples.at(-1) };
}

export async function ownGames({ report, newDatabase, rounds, fewRounds, seconds, sized }) {
  const [longMoves, longestMoves] = sized([5_000, 9_900], [100, 200]);
  const measuredMoves = 2 * rounds * MOVES_A_ROUND;
  const store = { ...(await newDatabase()), PLAYLEDGER_GAMES: MODULE };
  const [first, second] = [await Service.start(store), await Service.start(store)];
  const instances = [await Connection.open(first.url), await Connection.open(second.url)];

  const [short, long] = [await openGame(first, 'short'), await openGame(first, 'long')];
  await long.playTo(longMoves - measuredMoves / 2);
  await short.playTo(SHORT - measuredMoves / 2);
  for (const game of [short, long]) await game.read(instances[1]);
  for (const [how, through] of [
    ['one instance', () => instances[0]],
    ['alternating instances', (nth) => instances[nth % 2]],
  ]) {
    // A round is too short for Linux to count its processor time.
    const moves = (game) => async () =>
      (await first.timeRequests(MOVES_A_ROUND, (nth) => game.move(through(nth)))).value;
    const ms = await alternate(rounds, { short: moves(short), long: moves(long) });
    report.ratio(`Move ${counted(longMoves)} of a game, ${how}`, ms.long, [`move ${SHORT}`, ms.short], 'ms', {
      atMost: 2,
    });
  }
  await long.playTo(longestMoves);
  for (const connection of instances) connection.close();
  for (const service of [first, second]) await service.stop();

  // The long game's state is now a list, which this instance has yet to work out.
  const listing = await Service.start({ ...store, STATE: 'list', PLAYLEDGER_LOG_LEVEL: 'silent' });
  const [looping, large] = [
    await openGame(listing, 'looping'),
    await openGame(listing, 'large', { listed: 10_000 }),
  ];
  let [loops, neighbours] = [0, 0];
  const beside = (disturb) => () => neighbour(listing, `beside-${neighbours++}`, seconds, disturb);
  const { quiet, ...disturbed } = await alternate(fewRounds, {
    quiet: beside(),
    'a looping move, sent again and again': beside((through) => looping.move(through, { loops: true })),
    'ever new looping moves': beside((through) => looping.move(through, { loops: ++loops })),
    'moves in a list of 10,000': beside((through) => large.move(through)),
  });
  // Only the first read works the state out, so this case has one round.
  disturbed[`a list of ${counted(longestMoves)} moves being replayed`] = [await beside(long.read)()];
  for (const [what, p95] of Object.entries(disturbed)) {
    report.ratio(`Another league's p95 beside ${what}`, p95, ['quiet', quiet.slice(-p95.length)], 'ms', {
      atMost: 5,
    });
  }
  const longest = Math.max(
    ...Object.values(disturbed)
      .flat()
      .map((sample) => sample.longest),
  );
  report.figure('Its longest move beside any of these', longest, 'ms', { atMost: 1_000 });
  report.figure('Stopping meanwhile', await timedMs(() => listing.stop()), 'ms');

  const service = await Service.start(store);
  const reader = await Connection.open(service.url);
  const reads = async () =>
    (await alternate(rounds, { ms: () => service.timeRequests(READS_A_ROUND, () => long.read(reader)) })).ms;
  await long.read(reader);
  const openMs = await reads();
  await long.resign(service);
  report.ratio(
    `Reading a finished game of ${counted(longestMoves)} moves`,
    await reads(),
    ['open', openMs],
    'ms',
    { atMost: 2 },
  );
  reader.close();
  await service.auditAll();
  await service.stop();
}
