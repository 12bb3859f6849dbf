import type { Game } from '../../../src/client/index.js';
import { counted } from '../ui/words.js';

export function stakesOf({ bid, dictionary }: Game): string {
  if (bid > 0) return `Bid: ${counted(bid, 'point')}`;
  return dictionary === 'none' ? 'Friendly, any letters' : 'Friendly';
}
