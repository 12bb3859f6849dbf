import type { Notice, NoticeCode } from '../client/contract.js';
import type { Actor } from '../rules/event.js';

const MOST_SHOWN = 100;

/** All that was seen of one kind, of some players. */
export interface Sighting {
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

export class Sightings {
  readonly all = new Map<string, Sighting>();

  /** One for each order of the players. */
  of(code: NoticeCode, playerIds: string[]): Sighting {
    const key = code + playerIds.join();
    let sighting = this.all.get(key);
    if (!sighting)
      this.all.set(
        key,
        (sighting = { code, playerIds, times: 0, points: 0, positions: [], gameIds: [], actors: [] }),
      );
    return sighting;
  }

  add(
    code: NoticeCode,
    playerIds: string[],
    seen: { position: number; points: number; gameId?: string; actor?: Actor },
  ): void {
    const sighting = this.of(code, playerIds);
    sighting.times++;
    sighting.points += seen.points;
    keep(sighting.positions, seen.position);
    keep(sighting.gameIds, seen.gameId);
    keep(sighting.actors, seen.actor);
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
