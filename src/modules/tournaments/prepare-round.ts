import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { type PreparedRound, swissFieldOf } from '../../domain/tournaments/formats.js';
import { leastMatching } from '../../domain/tournaments/matching.js';
import type { Tournament } from '../../domain/tournaments/records.js';
import { hasFirstRules, type Rounds } from '../../domain/tournaments/scorecards.js';
import { SwissRound } from '../../domain/tournaments/swiss.js';

/** A field of up to so many is paired sooner than a thread starts. */
const MOST_PAIRED_IN_PLACE = 64;

const VERTICES_IN_A_TURN = 16;

/** The thread needs no file, so it starts the same from the sources as from a build. */
const THREAD = `
  const { parentPort, workerData } = require('node:worker_threads');
  parentPort.postMessage((${leastMatching.toString()})(workerData));`;

const twoAtOnce = pLimit(2);

async function matesFromThread(round: SwissRound): Promise<number[] | undefined> {
  const costs: Float64Array[] = [];
  for (let vertex = 0; vertex < round.size; vertex++) {
    costs.push(round.costsOf(vertex));
    if (vertex % VERTICES_IN_A_TURN === 0) await setImmediate();
  }
  const thread = new Worker(THREAD, { eval: true, execArgv: [], workerData: costs });
  const [mates] = (await once(thread, 'message')) as [number[] | undefined];
  return mates;
}

/** Whether any round of it could be worth preparing, which its record alone tells. */
export function isLargeSwiss({ format, seats, playerIds }: Tournament): boolean {
  return format === 'swiss' && seats === undefined && playerIds.length > MOST_PAIRED_IN_PLACE;
}

/**
 * Pairs the round of a large Swiss that follows `rounds`, away from the main thread, for `nextRound` to take.
 * Gives nothing for a round that the command can pair at once.
 */
export async function prepareRound(
  tournament: Tournament,
  rounds: Rounds,
  present: readonly string[],
): Promise<PreparedRound | undefined> {
  const isDue = isLargeSwiss(tournament) && rounds.length > 0 && rounds.length < (tournament.rounds ?? 0);
  if (!isDue || hasFirstRules(tournament) || present.length <= MOST_PAIRED_IN_PLACE) return undefined;
  const field = swissFieldOf(tournament, rounds, present);
  const round = new SwissRound(field);
  const mates = await twoAtOnce(matesFromThread, round);
  return { field: JSON.stringify(field), pairings: mates && round.pairingsOf(mates) };
}
