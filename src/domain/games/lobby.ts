import type { LedgerEvent } from '../rulebook.js';

/** Whether the games that wait for players may have changed. A game's first bid directly follows its opening. */
export function changesLobby(event: LedgerEvent, previous?: LedgerEvent): boolean {
  if (event.type === 'GameOpened') return event.data.seats > 1 && !event.data.queued && !event.data.pairing;
  if (event.type === 'BidPlaced') return previous?.type !== 'GameOpened';
  return event.type === 'SeatLeft' || event.type === 'SeatDeclined' || event.type === 'GameCancelled';
}
