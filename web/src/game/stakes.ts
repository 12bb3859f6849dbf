import type { Game } from '../../../src/client/index.js';
import { isFirstKind } from '../../../src/domain/games/kinds.js';
import { counted } from '../ui/words.js';
import { moveLabel } from './plain-reading.js';

/** Such as "Throws 9". Word Zap's one term is among its stakes. */
export function termsOf({ kind, terms = {} }: Game): string | undefined {
  return isFirstKind(kind) || Object.keys(terms).length === 0 ? undefined : moveLabel(terms);
}

export function stakesOf({ bid, dictionary, tournament, queued, sides }: Game): string {
  if (tournament) return `Tournament: ${tournament}`;
  if (sides) return 'Played elsewhere';
  if (queued && bid === 0) return 'Rated';
  if (bid > 0) return `Bid: ${counted(bid, 'point')}`;
  return dictionary === 'none' ? 'Friendly, any letters' : 'Friendly';
}
