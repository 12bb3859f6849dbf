import type { Command, EventType, LedgerEvent } from '../domain/rulebook.js';

// What reaches the `EventBus`, once it is durable. Its handlers are not awaited: let them wake things, never remember them.

export class BatchCommitted {
  constructor(
    readonly leagueId: number,
    readonly position: number,
    readonly commands: readonly Command['type'][],
  ) {}
}

/** It was deleted, or a restore has put another league in its place. */
export class LeagueRetired {
  constructor(readonly leagueId: number) {}
}

/** An event of the log, in today's shape. */
export class Committed<Type extends EventType = EventType> {
  constructor(
    readonly leagueId: number,
    readonly event: Extract<LedgerEvent, { type: Type }>,
  ) {}
}

const classes = new Map<string, unknown>();
const askedFor = new Set<EventType>();

/** The class of one type of event, for `@EventsHandler`. */
export function committed<Type extends EventType>(type: Type): typeof Committed<Type> {
  askedFor.add(type);
  return classOf(type);
}

/** The events of an import or an erasure must be read back to be published, so that is done only if one is asked for. */
export function isAskedFor(type: EventType): boolean {
  return askedFor.has(type);
}

/** For the publisher. */
export function classOf<Type extends EventType>(type: Type): typeof Committed<Type> {
  if (!classes.has(type))
    classes.set(type, Object.defineProperty(class extends Committed<Type> {}, 'name', { value: type }));
  return classes.get(type) as typeof Committed<Type>;
}

export const GamePlayed = committed('GamePlayed');
export const PointsChanged = committed('PointsChanged');
