import { setTimeout } from 'node:timers/promises';
import { everyItem } from '../dist/src/client/index.js';
import { nextRound } from '../dist/src/domain/tournaments/formats.js';
import { EDITION } from '../dist/src/domain/tournaments/records.js';
import { prepareRound } from '../dist/src/modules/tournaments/prepare-round.js';
import { playRate } from './bots.js';
import { Connection } from './connection.js';
import { Service } from './contenders.js';
import { alternate, median, timedMs } from './report.js';

const HANDS = ['rock', 'paper', 'scissors'];
const SWISS = { kind: 'rock-paper-scissors-duel', format: 'swiss' };

async function entered(service, slug, players) {
  const seats = await service.newLeague(slug, players);
  const league = service.client.league(slug);
  const playerIds = [];
  for await (const { id } of everyItem((paging) => league.players(paging))) playerIds.push(id);
  return { seats, league, playerIds };
}

/** Each bot has a connection, waits on /turns, and moves. Gives a sample of moves a second, from the start to the end. */
async function swiss(service, { seats, league, playerIds }, label, throws) {
  await league.tournaments.create({ label, ...SWISS, playerIds, rounds: 2, terms: { throws } });
  let [moves, isOver] = [0, false];
  async function bot({ slug, key }, socket) {
    const { playerId } = await socket.send('GET', '/v1/me', key);
    while (!isOver) {
      for (let game of (await socket.send('GET', `/v1/leagues/${slug}/turns?wait=30`, key)).items) {
        for (; game.toMove.includes(playerId); moves++)
          game = await socket.send('POST', `/v1/leagues/${slug}/games/${game.id}/moves`, key, {
            move: { hand: HANDS[Math.floor(Math.random() * 3)] },
          });
      }
    }
  }
  const sockets = await Promise.all(seats.map(() => Connection.open(service.url)));
  const failed = Promise.all(seats.map((seat, index) => bot(seat, sockets[index])));
  await setTimeout(500);
  const played = async () => {
    const { receipt } = await league.tournaments.start(label);
    while ((await league.events({ type: 'TournamentFinished', after: receipt.position })).items.length === 0)
      await setTimeout(100);
  };
  const job = await service.timeJob(() => Promise.race([played(), failed]));
  isOver = true;
  failed.catch(() => undefined);
  for (const socket of sockets) socket.close();
  return { ...job, value: moves / job.value, requests: moves };
}

/** The times of another league's requests while `work` runs. */
async function movesDuring(service, [{ slug, key }], work) {
  const socket = await Connection.open(service.url);
  const times = [];
  let isOver = false;
  const working = work().finally(() => (isOver = true));
  while (!isOver) {
    const { id } = await socket.send('POST', `/v1/leagues/${slug}/games`, key, {
      kind: 'rock-paper-scissors',
      bid: 1,
    });
    times.push(
      await timedMs(() =>
        socket.send('POST', `/v1/leagues/${slug}/games/${id}/throws`, key, { hand: 'rock' }),
      ),
    );
  }
  await working;
  socket.close();
  return times;
}

/** The time that each round of a Swiss takes to pair, with wins, draws and losses by chance. */
async function pairingTimes(size, count) {
  const playerIds = Array.from({ length: size }, (_, seed) => `player-${seed}`);
  const tournament = { edition: EDITION, format: 'swiss', playerIds, rounds: count, gamesPerPairing: 1 };
  const [rounds, times] = [[], []];
  async function pairAndPlay() {
    const prepared = await prepareRound(tournament, rounds, playerIds);
    rounds.push(
      nextRound(tournament, rounds, playerIds, undefined, prepared).map((ids) => {
        const points = Math.floor(Math.random() * 3) / 2;
        return { playerIds: ids, length: 1, games: [{ id: 'game', points: [points, 1 - points] }] };
      }),
    );
  }
  while (rounds.length < count) times.push(await timedMs(pairAndPlay));
  return times;
}

export async function contests({ report, newDatabase, fewRounds, seconds, sized }) {
  const [bots, entrants] = sized([256, 512], [16, 32]);
  const slowest = Math.max(...(await pairingTimes(entrants, 9)));
  report.figure(`Pairing a round of ${entrants}, the slowest of 9`, slowest, 'ms', { atMost: 1000 });

  const service = await Service.start(await newDatabase());
  const [field, plain] = [await entered(service, 'swiss', bots), await service.newLeague('plain', bots)];
  const play = () => playRate(service, plain, { connections: bots, seconds });
  await play();
  const rates = await alternate(fewRounds, {
    plain: play,
    swiss: (round) => swiss(service, field, `cup-${round}`, sized(15, 3)),
  });
  report.ratio(`Moves in a Swiss of ${bots} bots`, rates.swiss, ['whole games', rates.plain], 'req/s', {
    atLeast: 0.5,
  });

  // Nobody moves, so each round's games run out, and the next is paired with every score equal and more rematches to avoid.
  const { league, playerIds } = await entered(service, 'large', entrants);
  await league.tournaments.create({ label: 'cup', ...SWISS, playerIds, rounds: sized(3, 1), turnSeconds: 1 });
  const quiet = await movesDuring(service, plain, () => setTimeout(seconds * 1000));
  const busy = await movesDuring(service, plain, async () => {
    await league.tournaments.start('cup');
    while ((await league.events({ type: 'TournamentFinished' })).items.length === 0) await setTimeout(200);
  });
  report.ratio(
    `A move, while another league pairs rounds of ${entrants}`,
    median(busy),
    ['with none', median(quiet)],
    'ms',
    { atMost: 5 },
  );
  report.figure('The slowest of those moves', Math.max(...busy), 'ms');
  await service.auditAll();
  await service.stop();
}
