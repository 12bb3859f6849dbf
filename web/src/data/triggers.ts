// What makes a read out of date. The page hears events only of the players and games that its reads are about, and
// of the rest of the league a summary.
import type { EventType, LedgerEvent, Summary } from '../../../src/client/index.js';
import { gameIdOf } from '../../../src/domain/events.js';

/** `previous` is the event that the page heard before. */
type EventTest = (event: LedgerEvent, previous?: LedgerEvent) => boolean;

export interface Trigger {
  /** The player or game whose events `event` needs. It is also shown those that other reads need. */
  about?: string;
  event?: EventTest;
  summary?: (summary: Summary) => boolean;
}

export function eventsOfType(...wanted: EventType[]): Trigger {
  return { summary: ({ types }) => types.some((type) => wanted.includes(type)) };
}

/** Among the events that name a player, and those of the games in which they sit. */
export function eventsOfPlayer(playerId: string | undefined, event: EventTest): Trigger {
  return playerId === undefined ? {} : { about: playerId, event };
}

/** A game in which the page's own player sits is heard anyway, and so needs no new stream. */
export function eventsOfGame(gameId: string, isWatched: boolean): Trigger {
  return { about: isWatched ? gameId : undefined, event: (event) => gameIdOf(event) === gameId };
}
