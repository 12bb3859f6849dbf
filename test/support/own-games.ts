/** Small games, each of which uses one part of a definition. */
import { refuse } from '../../src/domain/games/game-definition.js';

/** Seats take one or two stones in turn, and whoever takes the last wins. */
export const nim = {
  kind: 'nim',
  title: 'Nim',
  rules: 1,
  seats: { min: 1, max: 4 },
  terms({ stones = 5 }) {
    if (!Number.isInteger(stones) || stones < 1) throw refuse('stones must be a whole number from 1.');
    return { stones };
  },
  setup: ({ terms }) => ({ stones: terms.stones, last: -1 }),
  legalMoves: ({ stones }) => [{ take: 1 }, { take: 2 }].slice(0, stones),
  play: ({ stones }, { take }, { seat }) => ({ stones: stones - take, last: seat }),
  results: ({ stones, last }, { forfeited }) =>
    stones === 0 && forfeited.map((_, seat) => (seat === last ? 'win' : 'loss')),
  view: ({ stones }) => ({ stones }),
};

/** All pick at once and unseen, for two rounds. The highest sum wins. */
export const picks = {
  kind: 'picks',
  title: 'Picks',
  rules: 1,
  seats: { min: 2, max: 4 },
  sealed: true,
  setup: ({ seats }) => Array.from({ length: seats }, () => []),
  toMove(picked, { forfeited }) {
    const fewest = Math.min(...picked.filter((_, seat) => !forfeited[seat]).map(({ length }) => length));
    return picked.flatMap(({ length }, seat) => (length === fewest ? seat : []));
  },
  legalMoves: () => [1, 2, 3].map((pick) => ({ pick })),
  play(picked, { pick }, { seat }) {
    picked[seat].push(pick);
    return picked;
  },
  results(picked, { forfeited }) {
    if (picked.some(({ length }, seat) => length < 2 && !forfeited[seat])) return undefined;
    const sums = picked.map(([first = 0, second = 0]) => first + second);
    return sums.map((sum) => (sum === Math.max(...sums) ? 'win' : 'loss'));
  },
  view: (picked, { seat, isOver }) => picked.map((own, at) => (at === seat || isOver ? own : own.length)),
};

/** Each of two seats rolls twice running, and the higher sum wins. */
export const dice = {
  kind: 'dice',
  title: 'Dice',
  rules: 1,
  seats: { min: 2, max: 2 },
  setup: () => [],
  toMove: (rolls) => [rolls.length < 2 ? 0 : 1],
  check(_rolls, move) {
    if (move.roll !== true) throw refuse('Roll the die.');
  },
  chance: (_rolls, _move, { random }) => ({ die: random(1_000_000) }),
  play: (rolls, _move, { outcome }) => [...rolls, outcome.die],
  results: ([a, b, c, d]) => d !== undefined && (a + b > c + d ? ['win', 'loss'] : ['loss', 'win']),
  view: (rolls) => rolls,
};

export function boom(): never {
  throw new Error('Boom');
}
