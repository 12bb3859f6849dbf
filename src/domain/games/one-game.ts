import { stampOf } from '../event.js';
import { evolve } from '../events.js';
import { DEFAULT_SETTINGS } from '../leagues/settings.js';
import type { LedgerEvent } from '../rulebook.js';
import { type Game, type LeagueState, type Player, RECORD_KINDS, type RecordMap } from '../state.js';

const ANYBODY = { bids: [], played: 0, won: 0, lost: 0, tied: 0, points: 0 } as Partial<Player> as Player;

const unchanging = <T>(record: T): RecordMap<T> => ({ get: () => record, set: () => undefined });

/** A league that holds one game, and knows nothing else. */
export function stateOfOneGame(): LeagueState {
  let game: Game | undefined;
  return {
    ...Object.fromEntries([...RECORD_KINDS, 'texts'].map((kind) => [kind, unchanging(undefined)])),
    league: unchanging({ ...DEFAULT_SETTINGS, erasures: 0 }),
    players: unchanging(ANYBODY),
    games: { get: () => game, set: (_id: string, next?: Game) => (game = next) },
  } as unknown as LeagueState;
}

const state = stateOfOneGame();

/** One game, from its own events alone. They do not say what a seat had in all when its points did not move. */
export function gameFrom(events: readonly LedgerEvent[], before?: Game): Game | undefined {
  state.games.set('', before);
  for (const event of events) evolve(state, event, stampOf(event));
  return state.games.get('');
}
