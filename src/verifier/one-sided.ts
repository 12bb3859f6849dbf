import type { Game } from '../domain/state.js';
import { counted } from '../domain/wording.js';
import type { Notice } from '../proofs/reports.js';
import { NoticeLog, type NoticeTally } from './notice-log.js';

const ONCE_IN = 500n;

/**
 * Whether a given one of two equals would win so many of these games less than once in 500. Either of the two may be
 * that one, so an honest pair is noticed less than once in 250. Whole numbers give every checker the same answer.
 */
export function isOneSided(wins: number, games: number): boolean {
  const lead = 2 * wins - games;
  // Most leads need no sum. Within two standard deviations the chance is over 2%, and Hoeffding's bound, e^-6.5, is below 1/500.
  if (lead <= 0 || lead ** 2 < 4 * games) return false;
  if (lead ** 2 > 13 * games) return true;
  let [ways, waysOfExactly] = [0n, 1n];
  for (let losses = 0; losses <= games - wins; losses++) {
    ways += waysOfExactly;
    waysOfExactly = (waysOfExactly * BigInt(games - losses)) / BigInt(losses + 1);
  }
  return ways * ONCE_IN < 1n << BigInt(games);
}

/** The decided, staked games of each two players who chose each other. */
export class Duels {
  /** A tally's `points`, and its wins here, are those of the first of its players. */
  private readonly log = new NoticeLog();
  private readonly wins = new Map<NoticeTally, number>();

  seeEnd({ id: gameId, seats, bid, queued, pairing }: Game, position: number): void {
    if (seats.length !== 2 || bid === 0 || (queued ?? pairing) !== undefined) return;
    const [first, second] = seats.toSorted((a, b) => (a.playerId < b.playerId ? -1 : 1));
    if (!first?.delta || !second) return;
    const playerIds = [first.playerId, second.playerId];
    const tally = this.log.add('one-sided', playerIds, { position, points: first.delta, gameId });
    if (first.delta > 0) this.wins.set(tally, (this.wins.get(tally) ?? 0) + 1);
  }

  /** Only the final count is judged. Judging after every game would give chance many tries. */
  notices(nameOf: (playerId: string) => string): Notice[] {
    return [...this.log.all.values()].flatMap((tally) => {
      const { code, times, positions, gameIds } = tally;
      const firstWins = this.wins.get(tally) ?? 0;
      const wins = Math.max(firstWins, times - firstWins);
      if (!isOneSided(wins, times)) return [];
      const firstLeads = wins === firstWins;
      const playerIds = firstLeads ? tally.playerIds.toReversed() : tally.playerIds;
      const points = Math.max(0, firstLeads ? tally.points : -tally.points);
      const [loser = '', winner = ''] = playerIds.map(nameOf);
      const detail = `${winner} won ${wins} of the ${times} decided, staked games for which they and ${loser} chose each other, which passed ${counted(points, 'point')}. Against an equal, that happens less than once in 500.`;
      return { code, playerIds, points, positions, gameIds, detail };
    });
  }
}
