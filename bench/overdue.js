import { join } from 'node:path';
import { playGames } from './bots.js';
import { Connection } from './connection.js';
import { ADMIN_KEY, Service } from './contenders.js';
import { median } from './report.js';

const LEAGUES = 5_000;
const GAMES_EACH = 8;
const CONNECTIONS = 16;
const TURN_SECONDS = 12 * 60 * 60;
const LONGEST_CLEARING_SECONDS = 1_200;

/** Every league's games are left open. Gives the slugs, that of the oldest game first. */
export async function abandonGames(service, leagues) {
  const slugs = Array.from({ length: leagues }, (_, n) => `left-${n}`);
  const waiting = slugs.values();
  const organiser = async () => {
    const connection = await Connection.open(service.url);
    const post = (path, json) => connection.send('POST', `/v1/leagues${path}`, ADMIN_KEY, json);
    for (const slug of waiting) {
      await post('', { slug, turnSeconds: TURN_SECONDS });
      const { id: playerId } = await post(`/${slug}/players`, { name: 'Ada' });
      for (let game = 0; game < GAMES_EACH; game++)
        await post(`/${slug}/games`, { kind: 'code-break', bid: 1, playerId });
    }
    connection.close();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, organiser));
  return slugs;
}

export async function clearing(report, storeName, store, { slugs, seats, seconds }) {
  const later = `--import ${new URL('a-day-later.js', import.meta.url).href}`;
  const service = await Service.start({ ...store, NODE_OPTIONS: later });
  const startMs = performance.now();
  const isClear = async (slug) =>
    (await service.client.league(slug).games({ status: 'playing', limit: 1 })).items.length === 0;
  const move = async (seconds) => (await playGames(service.url, seats, { connections: 1, seconds })).medianMs;

  // The oldest games are the last to go. The last second is left out: part of it was quiet.
  const medians = [];
  while (!(await isClear(slugs[0]))) {
    if (medians.push(await move(1)) > LONGEST_CLEARING_SECONDS) throw new Error('The games do not run out.');
  }
  const clearedSeconds = (performance.now() - startMs) / 1000;
  const busy = medians.slice(0, -1);
  if (busy.length === 0) throw new Error('The games had gone before a move could be timed.');
  const quietMs = await move(seconds);
  for (const slug of slugs) if (!(await isClear(slug))) throw new Error(`${slug} still has an open game.`);

  const games = `${(slugs.length * GAMES_EACH).toLocaleString('en')} overdue games`;
  report.ratio(`A move while ${games} clear, ${storeName}`, median(busy), ['with none', quietMs], 'ms', {
    atMost: 5,
  });
  report.figure(`Clearing ${games}, ${storeName}`, clearedSeconds, 's');
  for (const slug of ['live', slugs[0], slugs.at(-1)]) await service.audit(slug);
  await service.stop();
}

export async function overdue({ report, newDatabase, scratch, seconds }) {
  const stores = { PostgreSQL: await newDatabase(), embedded: { PLAYLEDGER_DATA: join(scratch, 'overdue') } };
  for (const [name, store] of Object.entries(stores)) {
    const service = await Service.start(store);
    const seats = await service.newLeague('live', 1);
    const slugs = await abandonGames(service, LEAGUES);
    await service.stop();
    await clearing(report, name, store, { slugs, seats, seconds });
  }
}
