import { CommandBus } from '@nestjs/cqrs';
import { Playledger } from '../dist/src/client/index.js';
import { RecordScore } from '../dist/src/modules/scores/commands/record-score.js';
import { readSettings, startService } from '../dist/src/server.js';
import { Connection } from './connection.js';
import { ADMIN_KEY, Service } from './contenders.js';
import { alternate } from './report.js';
import { firstValueOf, newScoreLeague, rateOf, requestsOf, scorerRequests, turnsOf } from './score-load.js';

const SLUG = 'scale';
const REQUESTS_A_ROUND = 100;
const SEEDED_AT_ONCE = 1_000;
const BOARDS_OF_A_PLAYER = 20;

const LEAGUES = {
  base: { players: 10_000, boards: 1 },
  '1,000,000 players': { players: 1_000_000, boards: 1 },
  '1,000 boards': { players: 10_000, boards: 1_000 },
};
const WORK = { score: 'A score', rank: "A player's rank", around: '11 rows around a player' };

const boardOf = (n, boards) => `level-${n % boards}`;

/** Real runs, which go straight onto the command bus of a service in this process. Gives the scorer's key. */
async function seed(store, { players, boards }) {
  const env = {
    ...store,
    PORT: '0',
    HOST: '127.0.0.1',
    PLAYLEDGER_ADMIN_KEY: ADMIN_KEY,
    PLAYLEDGER_LOG_LEVEL: 'error',
  };
  const service = await startService(readSettings(env));
  const labels = Array.from({ length: boards }, (_, n) => boardOf(n, boards));
  const key = await newScoreLeague(new Playledger({ url: service.url, key: ADMIN_KEY }), SLUG, labels);
  const commands = service.app.get(CommandBus);
  let next = 0;
  async function runs() {
    for (let n = next++; n < players; n = next++) {
      const context = { league: SLUG, actor: 'admin', caller: { role: 'admin', actor: 'admin' } };
      const scores = Array.from({ length: Math.min(boards, BOARDS_OF_A_PLAYER) }, (_, nth) => ({
        board: boardOf(n + nth, boards),
        value: firstValueOf(n),
      }));
      await commands.execute(
        new RecordScore(context, { playerId: `ext:u${n}`, name: `Player ${n}`, scores }),
      );
    }
  }
  await Promise.all(Array.from({ length: SEEDED_AT_ONCE }, runs));
  await service.close();
  return key;
}

/** Each league has a database and a process of its own, which starts with nothing in memory. */
async function start(store, league) {
  const requests = scorerRequests(SLUG, await seed(store, league), (n) => boardOf(n, league.boards));
  return { server: await Service.start(store), requests, turns: turnsOf(league.players) };
}

export async function scoresAtScale({ report, newDatabase, rounds, seconds }) {
  const leagues = {};
  for (const [name, league] of Object.entries(LEAGUES))
    leagues[name] = await start(await newDatabase(), league);

  async function compare(work, unit, measure) {
    const measurements = Object.entries(leagues).map(([name, league]) => [name, () => measure(league)]);
    const { base, ...larger } = await alternate(rounds, Object.fromEntries(measurements));
    for (const [name, cost] of Object.entries(larger))
      report.ratio(`${work}, ${name}`, cost, ['10,000 on one board', base], unit, { atMost: 2 });
  }

  for (const league of Object.values(leagues)) league.socket = await Connection.open(league.server.url);
  for (const [kind, work] of Object.entries(WORK))
    await compare(work, 'ms', (league) =>
      league.server.timeRequests(REQUESTS_A_ROUND, () => league.socket.send(...requestsOf(kind, league)())),
    );
  // Under this load the small league is soon all in memory, and the largest never is.
  await compare('A score among 64 connections', 'µs', async (league) => {
    const rate = await rateOf(league.server, requestsOf('score', league), { connections: 64, seconds });
    return { ...rate, value: 1e6 / rate.value };
  });

  for (const [name, { server, socket }] of Object.entries(leagues)) {
    if (name !== 'base')
      report.figure(`Peak memory under that load, ${name}`, server.peakMiB, 'MiB', { atMost: 512 });
    socket.close();
    await server.audit(SLUG);
    await server.stop();
  }
}
