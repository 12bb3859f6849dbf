import type { Game } from '../../../src/client/index.js';
import { listed } from '../../../src/domain/wording.js';

/** Such as "Ada won, 21–15". The best side's score comes first. */
export function outcomeOf({ sides = [], seats }: Game): string {
  const ranked = sides.toSorted((a, b) => a.place - b.place);
  const [first, second] = ranked;
  const names = seats.filter(({ playerId }) => first?.playerIds.includes(playerId)).map(({ name }) => name);
  const outcome = first?.place === second?.place ? 'A tie' : `${listed(names)} won`;
  return ranked.some(({ score }) => score)
    ? `${outcome}, ${ranked.map(({ score }) => score ?? '?').join('–')}`
    : outcome;
}
