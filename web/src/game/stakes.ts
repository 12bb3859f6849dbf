import type { Game } from '../../../src/client/index.js';
import { counted } from '../ui/words.js';

export function stakesOf({ bid, dictionary, tournament, queued, sides }: Game): string {
  if (tournament) return `Tournament: ${tournament}`;
  if (sides) return 'Played elsewhere';
  if (queued && bid === 0) return 'Rated';
  if (bid > 0) return `Bid: ${counted(bid, 'point')}`;
  return dictionary === 'none' ? 'Friendly, any letters' : 'Friendly';
}
