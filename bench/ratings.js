import { setTimeout } from 'node:timers/promises';
import { everyItem } from '../dist/src/client/index.js';
import { playRate } from './bots.js';
import { Connection } from './connection.js';
import { ADMIN_KEY, playerFile, Service } from './contenders.js';
import { alternate, counted } from './report.js';
import { sliderPosition } from './slider.js';

const SIDES = 32;
const CONNECTIONS = 32;

/** A Code Break that begins beside another is the same work, but for its rating. */
async function ratedPlay(service, { report, fewRounds, seconds, sized }) {
  const players = sized(512, 64);
  const rated = await service.newLeague('rated', players);
  const unrated = await service.newLeague('unrated', players);
  const socket = await Connection.open(service.url);
  for (const { key } of unrated)
    await socket.send('POST', '/v1/leagues/unrated/games', key, { kind: 'code-break', bid: 1 });
  socket.close();
  const play = (seats) => () => playRate(service, seats, { connections: 64, seconds, kinds: ['code-break'] });
  const plays = { rated: play(rated), unrated: play(unrated) };
  await alternate(1, plays);
  const rates = await alternate(fewRounds, plays);
  report.ratio('Rated games', rates.rated, ['unrated', rates.unrated], 'req/s', { atLeast: 0.8 });
}

/** Everybody plays, `sides` to a game. `first` and `head` are the positions before and after the games. */
async function ladder(service, slug, players, games, sides) {
  await service.client.createLeague({ slug, outsideGames: [{ kind: 'race', title: 'Race' }] });
  const league = service.client.league(slug);
  await league.importPlayers(playerFile(0, players, (n) => n));
  const ids = [];
  for await (const { id } of everyItem((paging) => league.leaderboard(paging))) ids.push(id);
  const first = (await league.leaderboard()).position;
  const result = (game) => ({
    kind: 'race',
    sides: Array.from({ length: sides }, (_, place) => ({
      playerIds: [ids[(game * sides + place) % players]],
      place: place + 1,
    })),
  });
  const gameIds = [];
  let entered = 0;
  async function scorer() {
    const socket = await Connection.open(service.url);
    while (entered < games)
      gameIds.push(
        (await socket.send('POST', `/v1/leagues/${slug}/results`, ADMIN_KEY, result(entered++))).id,
      );
    socket.close();
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, scorer));
  const head = (await league.ratingBoard('race')).position;
  return { league, last: ids.at(-1), gameIds, first, head };
}

/** A hundred players with many games, beside a hundred with a tenth as many. */
export async function longLadder(service, { report, rounds, sized }, games) {
  const short = await ladder(service, 'short', 100, games / 10, 2);
  const long = await ladder(service, 'long', 100, games, 2);
  async function compare(work, requests, atMost, send) {
    const measure = (ladder) => (round) =>
      service.timeRequests(requests, (nth) => send(ladder, round * requests + nth));
    const ms = await alternate(rounds, { short: measure(short), long: measure(long) });
    report.ratio(`${work}, ${counted(games)} games`, ms.long, [counted(games / 10), ms.short], 'ms', {
      atMost,
    });
  }
  await compare('A past rating board as the slider moves', sized(10, 3), 2, ({ league, first, head }, step) =>
    league.ratingBoard('race', { at: sliderPosition(step, first, head) }),
  );
  await compare('A void and the board after it', 1, 10, async ({ league, gameIds }, nth) => {
    await league.voidGame(gameIds[nth], 'Test');
    await league.ratingBoard('race');
  });
}

/** Many players who have each played once, beside a hundredth as many. */
export async function wideLadder(service, { report, rounds }, players) {
  const rated = (slug, count) => ladder(service, slug, count, Math.ceil(count / SIDES), SIDES);
  const fewer = players / 100;
  const [few, many] = [await rated('few', fewer), await rated('many', players)];
  const socket = await Connection.open(service.url);
  const rank =
    ({ league, last }) =>
    () =>
      service.timeRequests(100, () =>
        socket.send('GET', `/v1/leagues/${league.slug}/boards/race?around=${last}&limit=1`, ADMIN_KEY),
      );
  const ms = await alternate(rounds, { few: rank(few), many: rank(many) });
  socket.close();
  report.ratio(`A rating's rank, ${counted(players)} players`, ms.many, [counted(fewer), ms.few], 'ms', {
    atMost: 2,
  });
}

async function seasonEnd(service, { report }, players) {
  await service.client.createLeague({ slug: 'reset' });
  const league = service.client.league('reset');
  await league.importPlayers(playerFile(0, players, (n) => n));
  const endsMs = Date.now() + 1_000;
  await league.scheduleSeason({ label: 'first', endsAt: new Date(endsMs).toISOString(), then: 'reset' });
  await setTimeout(endsMs - Date.now());
  const reset = await service.timeJob(async () => {
    while ((await league.get()).season) await setTimeout(100);
  });
  report.figure(`A season's end that resets ${counted(players)} players`, reset, 's', { atMost: 6.3 });
}

export async function ratings(run) {
  const service = await Service.start(await run.newDatabase());
  await ratedPlay(service, run);
  await longLadder(service, run, run.sized(20_000, 500));
  await seasonEnd(service, run, run.sized(100_000, 500));
  await service.auditAll();
  await service.stop();
}
