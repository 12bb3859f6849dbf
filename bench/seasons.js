import { setTimeout } from 'node:timers/promises';
import { playGames } from './bots.js';
import { Service } from './contenders.js';
import { counted } from './report.js';

const PLAYERS = 16;

/** In each season every player plays one game, so that it has winners by points and by rating. */
async function playSeasons(service, slug, count) {
  const seats = await service.newLeague(slug, PLAYERS);
  const league = service.client.league(slug);
  for (let number = 1; number <= count; number++) {
    await playGames(service.url, seats, { connections: PLAYERS, gamesEach: 1 });
    await endSoon(league, `season-${number}`);
  }
  // A write ends a season that is over, without waiting for the service's timer.
  await league.addPlayer('Latecomer');
}

/** An end must lie ahead when the service hears of it, so a slow moment calls for a later one. */
async function endSoon(league, label, aheadMs = 25) {
  const endsMs = Date.now() + aheadMs;
  try {
    await league.scheduleSeason({ label, endsAt: new Date(endsMs).toISOString(), then: 'reset' });
  } catch (error) {
    if (Date.now() < endsMs) throw error;
    return endSoon(league, label, 2 * aheadMs);
  }
  await setTimeout(Math.max(0, endsMs - Date.now()) + 2);
}

/** The samples of the first page, and of all pages with the first. */
async function readSeasons(service, slug, count, limit) {
  const league = service.client.league(slug);
  let [items, next, page] = [];
  const all = await service.timeJob(async () => {
    page = await service.timeRequests(1, async () => ({ items, next } = await league.seasons({ limit })));
    while (next) {
      const more = await league.seasons({ limit, cursor: next });
      [items, next] = [[...items, ...more.items], more.next];
    }
  });
  if (items.filter(({ winners }) => winners.length > 0).length !== count)
    throw new Error(`${slug} does not list ${count} seasons with winners.`);
  return { page, all: { ...all, value: all.value * 1000 } };
}

export async function seasons({ report, newDatabase, fewRounds, sized }) {
  const limit = sized(20, 2);
  // The first league is read only to warm the new process up.
  const counts = { warming: sized(10, 2), few: limit, many: 10 * limit };
  const store = await newDatabase();
  let service = await Service.start(store);
  for (const [slug, count] of Object.entries(counts)) await playSeasons(service, slug, count);
  await service.auditAll();

  const samples = { warming: [], few: [], many: [] };
  for (let round = 0; round < fewRounds; round++) {
    await service.stop();
    service = await Service.start(store);
    for (const [slug, count] of Object.entries(counts))
      samples[slug].push(await readSeasons(service, slug, count, limit));
  }
  await service.stop();

  for (const [part, work, atMost] of [
    ['page', `The first ${limit} of ${counted(counts.many)} seasons, after a restart`, 2],
    ['all', `All ${counted(counts.many)} seasons, after a restart`, 12],
  ]) {
    const [few, many] = [samples.few, samples.many].map((reads) => reads.map((read) => read[part]));
    report.ratio(work, many, [`${counts.few} seasons`, few], 'ms', { atMost });
  }
}
