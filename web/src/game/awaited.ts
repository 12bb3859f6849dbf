import type { Game } from '../../../src/client/index.js';
import { listed } from '../../../src/domain/wording.js';

const MOST_NAMED = 3;

/** Words that follow "Waiting for". */
export function awaitedIn({ seats, toMove }: Game): string {
  const names = seats.filter(({ playerId }) => toMove.includes(playerId)).map(({ name }) => name);
  return names.length > MOST_NAMED ? `${names.length} players` : listed(names) || 'a move';
}
