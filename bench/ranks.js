import { LIMITS } from '../dist/src/domain/limits.js';
import { Connection } from './connection.js';
import { ADMIN_KEY, playerFile, Service } from './contenders.js';
import { alternate } from './report.js';

const [FEW, MANY] = [10_000, 1_000_000];
const REQUESTS_A_ROUND = 100;

/** Player 0 is last in both. */
const SPREADS = {
  'mostly equal': (n) => (n === 0 ? 10 : 1_000 + (n % 100 === 0 ? n % 977 : 0)),
  'all different': (n) => 10 + n * 3,
};

async function fill(service, slug, players, pointsOf) {
  await service.client.createLeague({ slug });
  const league = service.client.league(slug);
  for (let first = 0; first < players; first += LIMITS.importPlayers) {
    await league.importPlayers(playerFile(first, Math.min(LIMITS.importPlayers, players - first), pointsOf));
  }
  const last = await league.playerNamed('Player 0');
  if (last.rank !== players) throw new Error(`The last of ${players} players has the rank ${last.rank}.`);
  return { path: `/v1/leagues/${slug}`, id: last.id };
}

const WORK = {
  'Rank of the last player': ({ path, id }) => ['GET', `${path}/players/${id}`],
  'Rows around them': ({ path, id }) => ['GET', `${path}/leaderboard?around=${id}`],
  'A search by word': ({ path }) => ['GET', `${path}/players?q=pla%2077&limit=25`],
  // A correction moves the player on the board, and answers with their rank.
  'A write': ({ path, id }, n) => [
    'POST',
    `${path}/players/${id}/corrections`,
    { delta: n % 2 ? -1 : 1, note: 'Test' },
  ],
};

/** Each league has a database of its own, so that the small one does not share the large one's indexes. */
export async function ranks({ report, newDatabase, rounds }) {
  for (const [spread, pointsOf] of Object.entries(SPREADS)) {
    const services = {
      few: await Service.start(await newDatabase()),
      many: await Service.start(await newDatabase()),
    };
    const many = await fill(services.many, 'many', MANY, pointsOf);
    const few = await fill(services.few, 'few', FEW, pointsOf);
    const sockets = {
      few: await Connection.open(services.few.url),
      many: await Connection.open(services.many.url),
    };

    for (const [work, requestOf] of Object.entries(WORK)) {
      const measure = (size, league) => () =>
        services[size].timeRequests(REQUESTS_A_ROUND, (n) => {
          const [method, path, json] = requestOf(league, n);
          return sockets[size].send(method, path, ADMIN_KEY, json);
        });
      const ms = await alternate(rounds, { few: measure('few', few), many: measure('many', many) });
      report.ratio(`${work}, 1,000,000 players, ${spread}`, ms.many, ['10,000', ms.few], 'ms', { atMost: 2 });
    }
    for (const [slug, service] of Object.entries(services)) {
      sockets[slug].close();
      await service.audit(slug);
      await service.stop();
    }
  }
}
