import { setMaxListeners } from 'node:events';
import { get } from 'node:http';
import { finished } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { playGames } from './bots.js';
import { playerFile, Service } from './contenders.js';
import { alternate } from './report.js';

const READERS = 32;
const PLAYERS = 100_000;
const GAMES = 10_000;

const below = (limit) => Math.floor(Math.random() * limit);

/** No two are likely to be equal, so that none shares another's answer. */
const FLOODS = {
  lists: () => {
    const lists = [
      'games?',
      'games?status=voided&',
      'events?type=GuessSubmitted&',
      'events?order=newest&',
      'players?',
    ];
    return `${lists[below(lists.length)]}limit=${500 + below(501)}`;
  },
  'past boards': (head) => `${['leaderboard', 'export'][below(2)]}?at=${head - below(GAMES)}`,
};

/** Keyless readers, each at an address of its own, who ask again as soon as they are answered. */
async function duringFlood(url, nextPath, work) {
  const stop = new AbortController();
  setMaxListeners(2 * READERS, stop.signal);
  const reader = async (_, number) => {
    const options = { localAddress: `127.0.0.${number + 2}`, signal: stop.signal };
    while (!stop.signal.aborted) {
      const response = await new Promise((resolve, reject) =>
        get(`${url}/v1/leagues/flooded/${nextPath()}`, options, resolve).on('error', reject),
      );
      if (response.statusCode !== 200) throw new Error(`A reader was answered ${response.statusCode}.`);
      await finished(response.resume());
    }
  };
  const readers = Promise.all(Array.from({ length: READERS }, reader));
  try {
    return await Promise.race([readers, setTimeout(500).then(work)]);
  } finally {
    stop.abort();
    await setTimeout(500);
  }
}

export async function flood({ report, newDatabase, rounds, seconds }) {
  const service = await Service.start(await newDatabase());
  const crowd = await service.newLeague('flooded', 256);
  const flooded = service.client.league('flooded');
  await flooded.configure({ public: true });
  await flooded.importPlayers(playerFile(crowd.length, PLAYERS, (n) => (n * 7919) % 100_000));
  const { position } = await playGames(service.url, crowd, {
    connections: 64,
    kinds: ['rock-paper-scissors'],
    enough: ({ games }) => games >= GAMES,
  });

  const seats = await service.newLeague('quiet', 16);
  const move = async () => (await playGames(service.url, seats, { connections: 1, seconds })).medianMs;
  await move();
  const flooding = Object.entries(FLOODS).map(([name, pathAt]) => [
    name,
    () => duringFlood(service.url, () => pathAt(position), move),
  ]);
  const { calm, ...during } = await alternate(rounds, { calm: move, ...Object.fromEntries(flooding) });
  for (const [name, ms] of Object.entries(during)) {
    report.ratio(`A move, while 32 read another league's ${name}`, ms, ['no flood', calm], 'ms', {
      atMost: 5,
    });
  }
  await service.audit('quiet');
  await service.stop();
}
