// Who is asked to a game. The page puts the same questions to the API's games.
import { isSameJson } from '../fields.js';
import { availablePoints, type Game, type LeagueState, playerOf } from '../state.js';

type Table = Pick<
  Game,
  'kind' | 'rules' | 'status' | 'bid' | 'capacity' | 'terms' | 'invited' | 'declined'
> & { seats: readonly { playerId: string }[] };

/** The invited players who may still take a seat. */
export function awaitedGuests({ status, seats, invited = [], declined = [] }: Table): string[] {
  if (status !== 'waiting') return [];
  const answered = [...declined, ...seats.map(({ playerId }) => playerId)];
  return [...new Set(invited)].filter((id) => !answered.includes(id));
}

/** Those who played a game. If it never began, those who were to. */
export function partyOf({ seats, capacity, invited = [] }: Table): string[] {
  const seated = seats.map(({ playerId }) => playerId);
  return seated.length === capacity ? seated : [...new Set([...seated, ...invited])];
}

/** Whether a later game is the same one among the same people, for no more. Newer rules may word the terms anew. */
export function isRematchOf(ended: Table, later: Table): boolean {
  const party = partyOf(ended);
  return (
    later.invited !== undefined &&
    later.kind === ended.kind &&
    later.capacity === ended.capacity &&
    later.bid <= ended.bid &&
    (later.rules !== ended.rules || isSameJson(later.terms, ended.terms)) &&
    partyOf(later).every((id) => party.includes(id))
  );
}

/** The largest bid that `count` of these players can pay. */
export function largestBidOf(state: LeagueState, playerIds: readonly string[], count: number): number {
  return playerIds.map((id) => availablePoints(playerOf(state, id))).sort((a, b) => b - a)[count - 1] ?? 0;
}
