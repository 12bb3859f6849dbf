import { nextRound } from '../../../src/domain/tournaments/formats.js';
import { EDITION, type Pairing, type Tournament } from '../../../src/domain/tournaments/records.js';
import { standingsOf } from '../../../src/domain/tournaments/standings.js';

/** Gives whole numbers below a bound, the same ones for the same seed. */
export function seeded(seed: number) {
  let state = seed * 7919 + 104_729;
  return (bound: number) => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * bound);
}

const POINTS = { '1:0': [1, 0], '0:1': [0, 1], '½': [0.5, 0.5], '+:-': [1, 0], '-:+': [0, 1], '-:-': [0, 0] };

/** A tournament's records with no league around them. A player's id is their seed. */
export class PaperTournament {
  readonly record: Tournament;
  readonly rounds: Pairing[][] = [];

  /** Each of `rounds` reads like "1-3 +:-, 2-4 ½, 5". */
  constructor(format: Tournament['format'], size: number, ...rounds: string[]) {
    this.record = {
      label: 'cup',
      kind: 'chess',
      edition: EDITION,
      format,
      status: 'running',
      playerIds: Array.from({ length: size }, (_, seed) => `${seed + 1}`),
      withdrawn: [],
      rounds: 99,
      gamesPerPairing: 1,
      turnSeconds: 60,
      sizes: [],
    };
    for (const round of rounds) {
      const boards = round.split(', ').map((board) => board.split(' '));
      this.play(
        boards.map(([ids]) => ids!.split('-')),
        (board) => boards[board]![1]!,
      );
    }
  }

  play(round: string[][], resultOn: (board: number) => string) {
    this.rounds.push(
      round.map((playerIds, board) => {
        const pairing = { id: `cup/${this.rounds.length + 1}/${board + 1}`, playerIds, length: 1, games: [] };
        if (playerIds.length < 2) return pairing;
        const result = resultOn(board);
        const forfeited = playerIds.filter((_, side) => result.split(':')[side] === '-');
        return {
          ...pairing,
          games: [{ id: 'game', points: POINTS[result], ...(forfeited.length > 0 && { forfeited }) }],
        };
      }),
    );
  }

  absent(playerId: string, round: number, points: number) {
    (this.record.absences ??= []).push({ playerId, round, points });
    ((this.record.leftOut ??= {})[round] ??= []).push(playerId);
    return this;
  }

  next(present = this.record.playerIds, recorded?: string[][]) {
    return nextRound(this.record, this.rounds, present, recorded);
  }

  standings() {
    return standingsOf(this.record, this.rounds);
  }
}

export const written = (round: string[][] | undefined) => round?.map((ids) => ids.join('-')).join(', ');
