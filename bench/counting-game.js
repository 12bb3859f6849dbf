// The game of bench/own-games.js. With STATE=list its state is the list of its moves, and its moves and results are the same.
import { defineGame } from 'playledger/game';

const keepsAList = process.env.STATE === 'list';

export default defineGame({
  kind: 'counting',
  title: 'Counting',
  rules: 1,
  seats: { min: 2, max: 2 },
  terms: ({ listed = 0 }) => ({ listed }),
  setup: ({ terms }) => Array.from({ length: terms.listed }, (_, n) => ({ n })),
  // One seat makes every move, so that many can be sent at once.
  toMove: () => [0],
  check: () => undefined,
  play(moves, move) {
    while (move.loops);
    if (keepsAList) moves.push(move);
    return moves;
  },
  results: () => undefined,
  view: () => null,
  describe: ({ n }) => `said ${n}`,
});
