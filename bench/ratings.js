import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { everyItem } from '../dist/src/client/index.js';
import { playGames } from './bots.js';
import { Connection } from './connection.js';
import { ADMIN_KEY, playerFile, Service } from './contenders.js';
import { alternate, timedMs } from './report.js';

const SIDES = 32;
const inTurns = (count, work) => pLimit(32).map(Array.from({ length: count }), (_, index) => work(index));

/** A Code Break that begins beside another is the same work, but for its rating. */
async function ratedPlay(service, report, { rounds, seconds }) {
  const [rated, unrated] = [await service.newLeague('rated', 512), await service.newLeague('unrated', 512)];
  const socket = await Connection.open(service.url);
  for (const { key } of unrated)
    await socket.send('POST', '/v1/leagues/unrated/games', key, { kind: 'code-break', bid: 1 });
  socket.close();
  const play = (seats) => async () =>
    (await playGames(service.url, seats, { connections: 64, seconds, kinds: ['code-break'] })).perSecond;
  await play(rated)();
  await play(unrated)();
  const rates = await alternate(rounds, { rated: play(rated), unrated: play(unrated) });
  report.ratio('Rated games', rates.rated, ['unrated', rates.unrated], 'req/s', { atLeast: 0.8 });
}

/** Everybody plays, `sides` to a game. */
async function ladder(service, slug, players, games, sides) {
  await service.client.createLeague({ slug, outsideGames: [{ kind: 'race', title: 'Race' }] });
  const league = service.client.league(slug);
  await league.importPlayers(playerFile(0, players, (n) => n));
  const ids = [];
  for await (const { id } of everyItem((paging) => league.leaderboard(paging))) ids.push(id);
  const result = (game) => ({
    kind: 'race',
    sides: Array.from({ length: sides }, (_, place) => ({
      playerIds: [ids[(game * sides + place) % players]],
      place: place + 1,
    })),
  });
  const gameIds = await inTurns(games, async (game) => (await league.enterResult(result(game))).id);
  await league.ratingBoard('race');
  return { league, last: ids.at(-1), gameIds };
}

export async function ratings({ report, newDatabase, ...effort }) {
  const service = await Service.start(await newDatabase());
  await ratedPlay(service, report, effort);

  const [short, long] = [
    await ladder(service, 'short', 100, 2_000, 2),
    await ladder(service, 'long', 100, 20_000, 2),
  ];
  const voiding =
    ({ league, gameIds }) =>
    (round) =>
      timedMs(() => league.voidGame(gameIds[round], 'Test').then(() => league.ratingBoard('race')));
  const voids = await alternate(9, { short: voiding(short), long: voiding(long) });
  report.ratio('A void, and the board after it, 20,000 games', voids.long, ['2,000', voids.short], 'ms', {
    atMost: 10,
  });

  const [few, many] = [
    await ladder(service, 'few', 1_000, Math.ceil(1_000 / SIDES), SIDES),
    await ladder(service, 'many', 100_000, 100_000 / SIDES, SIDES),
  ];
  const socket = await Connection.open(service.url);
  const rank =
    ({ league, last }) =>
    () =>
      timedMs(() =>
        socket.send('GET', `/v1/leagues/${league.slug}/boards/race?around=${last}&limit=1`, ADMIN_KEY),
      );
  const ranks = await alternate(500, { few: rank(few), many: rank(many) });
  socket.close();
  report.ratio("A rating's rank, 100,000 players", ranks.many, ['1,000', ranks.few], 'ms', { atMost: 2 });

  const endsMs = Date.now() + 2_000;
  await many.league.scheduleSeason({ label: 'first', endsAt: new Date(endsMs).toISOString(), then: 'reset' });
  while ((await many.league.get()).season) await setTimeout(200);
  report.figure('A season that resets 100,000 players ends in', (Date.now() - endsMs) / 1000, 's');
  await service.auditAll();
  await service.stop();
}
