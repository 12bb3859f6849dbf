import { Baseline, Service } from './contenders.js';
import { Nakama } from './nakama.js';
import { alternate } from './report.js';
import { BOARD, newScoreLeague, rateOf, requestsOf, scorerRequests, turnsOf } from './score-load.js';

/** Each target is beside Nakama. */
const WORK = [
  { work: 'Scores, 64 connections', kind: 'score', connections: 64, atLeast: 1 },
  { work: 'Scores, one connection', kind: 'score', connections: 1, atLeast: 0.8 },
  { work: '11 rows around a player, 64 connections', kind: 'around', connections: 64, atLeast: 1 },
  { work: 'The top 50, 64 connections', kind: 'top', connections: 64, atLeast: 3.5 },
];

/** All share one PostgreSQL server, with a database each. */
async function startContenders({ newDatabase, scratch }, players) {
  const ours = await Service.start(await newDatabase());
  const requests = scorerRequests('race', await newScoreLeague(ours.client, 'race', [BOARD]));
  const contenders = {
    ours: { server: ours, requests },
    upsert: { server: await Baseline.startUpsert(await newDatabase()), requests: { score: requests.score } },
  };
  if (process.env.NAKAMA) {
    const server = await Nakama.start(process.env.NAKAMA, await newDatabase(), scratch, BOARD);
    contenders.nakama = { server, requests: await server.requestsFor(players) };
  }
  for (const contender of Object.values(contenders)) {
    contender.turns = turnsOf(players);
    await rateOf(contender.server, requestsOf('score', contender), {
      connections: 64,
      requests: players,
    });
  }
  return contenders;
}

function race(contenders, { kind, connections }, { rounds, seconds }) {
  const measurements = Object.entries(contenders)
    .filter(([, { requests }]) => kind in requests)
    .map(([name, contender]) => [
      name,
      () => rateOf(contender.server, requestsOf(kind, contender), { connections, seconds }),
    ]);
  return alternate(rounds, Object.fromEntries(measurements));
}

export async function scores({ report, newDatabase, scratch, ...effort }) {
  const contenders = await startContenders({ newDatabase, scratch }, effort.sized(2_000, 100));
  for (const { work, atLeast, ...load } of WORK) {
    await race(contenders, load, { ...effort, rounds: 1 });
    const { ours, upsert, nakama } = await race(contenders, load, effort);
    if (nakama) report.ratio(work, ours, ['Nakama', nakama], 'req/s', { atLeast });
    if (upsert) report.ratio(work, ours, ['a plain upsert', upsert], 'req/s');
    if (!nakama && !upsert) report.figure(work, ours, 'req/s');
  }
  await contenders.ours.server.auditAll();
  for (const { server } of Object.values(contenders)) await server.stop();
}
