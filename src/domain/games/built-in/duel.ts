import type { Result } from '../../state.js';
import { refuse, type Rules } from '../game-definition.js';
import { BEATS, type Hand, THROWS } from './rock-paper-scissors.js';

export const DUEL = 'rock-paper-scissors-duel';

const USUAL_THROWS = 9;
const MOST_THROWS = 200;

export interface DuelView {
  /** The finished throws, each as the two hands in seat order. */
  throws: [Hand, Hand][];
}

interface Duel extends DuelView {
  pending?: { seat: number; hand: Hand };
}

/** How many throws each seat has taken. */
export function takenIn({ throws }: DuelView): [number, number] {
  return [
    throws.filter(([first, second]) => BEATS[first] === second).length,
    throws.filter(([first, second]) => BEATS[second] === first).length,
  ];
}

type DuelRules = Rules<Duel, { hand: Hand }, never, { throws: number }>;

interface ByWords {
  results(...asked: Parameters<DuelRules['results']>): Result[] | undefined;
}

export const duel: Omit<DuelRules, 'results'> & ByWords = {
  kind: DUEL,
  title: 'Rock-Paper-Scissors Duel',
  rules: 1,
  seats: { min: 2, max: 2 },
  sealed: true,
  terms({ throws = USUAL_THROWS, ...others }) {
    if (
      typeof throws === 'number' &&
      Number.isInteger(throws) &&
      throws >= 1 &&
      throws <= MOST_THROWS &&
      Object.keys(others).length === 0
    )
      return { throws };
    throw refuse(`The one term of a duel is throws, from 1 to ${MOST_THROWS}.`);
  },
  setup: () => ({ throws: [] }),
  toMove: ({ pending }) => (pending ? [1 - pending.seat] : [0, 1]),
  legalMoves: () => THROWS,
  play({ throws, pending }, { hand }, { seat }) {
    if (!pending) return { throws, pending: { seat, hand } };
    return { throws: [...throws, seat === 0 ? [hand, pending.hand] : [pending.hand, hand]] };
  },
  results(state, { terms }) {
    if (state.throws.length < terms.throws) return undefined;
    const [first, second] = takenIn(state);
    if (first === second) return ['tie', 'tie'];
    return first > second ? ['win', 'loss'] : ['loss', 'win'];
  },
  // The view hides even a seat's own pending hand, since an organiser may look through any seat's eyes.
  view: ({ throws }) => ({ throws }),
  describe: ({ hand }) => `threw ${hand}`,
};
