// The rules by which only older versions of events are judged, when a replay decides their commands again.
import { type Game, isOverdue, leagueOf, type LeagueState } from '../state.js';
import type { VersionedEvent } from './upcast.js';

/** Up to these versions, a closed league still took new players and tournament entries. */
const TAKEN_WHILE_CLOSED = new Map(
  Object.entries({ PlayerAdded: 2, TournamentCreated: 1, TournamentEntered: 1 }),
);

/** The league as the rules must see it, to judge the command that begins with this recorded event. */
export function stateForJudging(state: LeagueState, first: VersionedEvent | undefined): LeagueState {
  const written = first?.upcastFrom ?? first?.version ?? Infinity;
  if (written > (TAKEN_WHILE_CLOSED.get(first?.type ?? '') ?? 0) || !leagueOf(state).closed) return state;
  const league = { get: () => ({ ...leagueOf(state), closed: false }) };
  return Object.create(state, { league: { value: league } }) as LeagueState;
}

/** Version 1 of `TurnExtended` has no `since`. It gave back the wait of a move that had come in time. */
export function couldExtendWithoutSince(game: Game, waitedMs: number, nowMs: number): boolean {
  return isOverdue(game, nowMs) && !isOverdue(game, nowMs - waitedMs);
}

/**
 * In version 1 of their events, tournaments started under the first edition of their rules, did not say why they
 * ended early, and were cancelled by a season's reset.
 */
export function isFirstVersion(recorded: VersionedEvent | undefined): boolean {
  return (recorded?.upcastFrom ?? recorded?.version) === 1;
}
