import type { Actor } from '../domain/event.js';
import { MOST_SHOWN, type Notice, type NoticeCode } from '../proofs/reports.js';

/** All that was seen of one kind, of some players. */
export interface NoticeTally {
  code: NoticeCode;
  playerIds: string[];
  times: number;
  points: number;
  positions: number[];
  gameIds: string[];
  actors: Actor[];
}

function keep<T>(list: T[], item: T | undefined): void {
  if (item !== undefined && list.length < MOST_SHOWN && !list.includes(item)) list.push(item);
}

export class NoticeLog {
  readonly all = new Map<string, NoticeTally>();

  /** One for each order of the players. */
  of(code: NoticeCode, playerIds: string[]): NoticeTally {
    const key = code + playerIds.join();
    let tally = this.all.get(key);
    if (!tally)
      this.all.set(
        key,
        (tally = { code, playerIds, times: 0, points: 0, positions: [], gameIds: [], actors: [] }),
      );
    return tally;
  }

  add(
    code: NoticeCode,
    playerIds: string[],
    seen: { position: number; points: number; gameId?: string; actor?: Actor },
  ): NoticeTally {
    const tally = this.of(code, playerIds);
    tally.times++;
    tally.points += seen.points;
    keep(tally.positions, seen.position);
    keep(tally.gameIds, seen.gameId);
    keep(tally.actors, seen.actor);
    return tally;
  }
}

/** Two sightings of the same players, in either order, as one notice. */
export function merged(a: Notice, b: Notice): Notice {
  return {
    ...a,
    points: a.points + b.points,
    positions: [...a.positions, ...b.positions].sort((x, y) => x - y).slice(0, MOST_SHOWN),
    gameIds: [...a.gameIds, ...b.gameIds].slice(0, MOST_SHOWN),
    detail: `${a.detail} ${b.detail}`,
  };
}
