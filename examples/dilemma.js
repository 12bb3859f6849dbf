// The prisoner's dilemma: in each round both seats choose at once, and the payoffs add up to their scores.
// Check it:  playledger check-game dilemma.js
// Serve it:  playledger serve --games dilemma.js
import { defineGame, refuse } from 'playledger/game';

const MOST_ROUNDS = 200;

// What a seat gets, by its own choice and then the other's.
const PAYOFFS = {
  cooperate: { cooperate: 3, defect: 0 },
  defect: { cooperate: 5, defect: 1 },
};

function settleRound(state, [first, second]) {
  state.rounds.push([first, second]);
  state.scores[0] += PAYOFFS[first][second];
  state.scores[1] += PAYOFFS[second][first];
  state.chosen = [null, null];
  return state;
}

export default defineGame({
  kind: 'dilemma',
  title: "Prisoner's Dilemma",
  rules: 1,
  seats: { min: 2, max: 2 },
  sealed: true,

  terms({ rounds = 10, ...others }) {
    if (Number.isInteger(rounds) && rounds >= 1 && rounds <= MOST_ROUNDS && Object.keys(others).length === 0)
      return { rounds };
    throw refuse(`The one term of the dilemma is rounds, from 1 to ${MOST_ROUNDS}.`);
  },

  setup: () => ({ rounds: [], scores: [0, 0], chosen: [null, null] }),
  toMove: ({ chosen }) => [0, 1].filter((seat) => chosen[seat] === null),
  legalMoves: () => [{ choice: 'cooperate' }, { choice: 'defect' }],

  play(state, { choice }, { seat }) {
    state.chosen[seat] = choice;
    return state.chosen.includes(null) ? state : settleRound(state, state.chosen);
  },

  // Whoever leaves gets nothing more. The other is paid for each round that is left as if both had cooperated.
  forfeit(state, { seat, terms }) {
    state.scores[1 - seat] += PAYOFFS.cooperate.cooperate * (terms.rounds - state.rounds.length);
    return state;
  },

  results({ rounds, scores }, { terms, forfeited }) {
    if (rounds.length < terms.rounds && !forfeited.includes(true)) return undefined;
    return scores.map((score, seat) => ({ place: score < scores[1 - seat] ? 2 : 1, score }));
  },

  // Each past round is the two choices, in seat order. The choices of this round stay hidden.
  view: ({ rounds, scores }, { seat }) => ({ seat, rounds, scores }),

  describe: ({ choice }) => (choice === 'cooperate' ? 'cooperated' : 'defected'),
});
