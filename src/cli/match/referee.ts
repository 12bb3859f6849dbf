import type { IncomingMessage, Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { everyItem, type LeagueClient, type Tournament } from '../../client/index.js';
import { showProgress } from '../terminal.js';
import { counted } from '../wording.js';
import type { Contestant } from './contestant.js';

const POLL_MS = 200;
const START_UP_MS = 10_000;

/** Starts the bots, and waits for each one's first request, so that its start-up is not taken from its first turn. */
export async function startBots(bots: Contestant[], server: Server, stop: AbortSignal): Promise<void> {
  const heard = new Set<string | undefined>();
  const hear = ({ headers }: IncomingMessage): void =>
    void heard.add(headers.authorization?.split(' ').at(-1));
  server.on('request', hear);
  showProgress('Starting the bots…');
  for (const bot of bots) bot.start();
  const isStarting = (bot: Contestant): boolean => bot.isRunning && !heard.has(bot.access.key);
  for (
    let waitedMs = 0;
    waitedMs < START_UP_MS && !stop.aborted && bots.some(isStarting);
    waitedMs += POLL_MS
  )
    await sleep(POLL_MS);
  server.off('request', hear);
}

/** Tells each bot the games that it lost on time after a position, and gives the position to go on from. */
async function noteTimeouts(league: LeagueClient, bots: Contestant[], after: number): Promise<number> {
  let last = after;
  for await (const event of everyItem((paging) =>
    league.events({ ...paging, after, type: 'SeatForfeited' }),
  )) {
    last = event.position;
    if (event.type === 'SeatForfeited' && event.data.reason === 'timeout')
      bots.find(({ player }) => player.id === event.data.playerId)?.gamesLostOnTime.add(event.data.gameId);
  }
  return last;
}

/** Starts the tournament and follows it to its end. It is cancelled at a stop, or once no bot is left to play. */
export async function playOut(
  league: LeagueClient,
  label: string,
  bots: Contestant[],
  stop: AbortSignal,
): Promise<Tournament> {
  await league.tournaments.start(label);
  for (let seen = 0; ;) {
    const tournament = await league.tournaments.get(label);
    seen = await noteTimeouts(league, bots, seen);
    if (tournament.status !== 'running') return tournament;
    if (stop.aborted || bots.every((bot) => bot.isGivenUp)) return league.tournaments.cancel(label);
    for (const bot of bots) bot.giveUpIfLost(tournament);
    const { rounds, plannedRounds = rounds.length } = tournament;
    const games = rounds.flatMap(({ pairings }) => pairings).flatMap(({ gameIds }) => gameIds);
    showProgress(`Round ${rounds.length} of ${plannedRounds}, ${counted(games.length, 'game')} so far…`);
    await sleep(POLL_MS);
  }
}
