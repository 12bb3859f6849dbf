// Check it:  playledger check-game connect-four.js
// Serve it:  playledger serve --games connect-four.js
import { defineGame } from 'playledger/game';

const COLUMNS = 7;
const ROWS = 6;
const DISCS = ['X', 'O'];
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

function hasFour(columns, seat) {
  const startsLine = (column, row) =>
    DIRECTIONS.some(([across, up]) =>
      [0, 1, 2, 3].every((step) => columns[column + step * across]?.[row + step * up] === seat),
    );
  return columns.some((discs, column) => discs.some((_, row) => startsLine(column, row)));
}

export default defineGame({
  kind: 'connect-four',
  title: 'Connect Four',
  rules: 1,
  seats: { min: 2, max: 2 },

  // Each column lists the seats whose discs it holds, from the bottom up.
  setup: () => Array.from({ length: COLUMNS }, () => []),

  legalMoves: (columns) => columns.flatMap((discs, column) => (discs.length < ROWS ? { column } : [])),

  play(columns, { column }, { seat }) {
    columns[column].push(seat);
    return columns;
  },

  results(columns) {
    if (hasFour(columns, 0)) return ['win', 'loss'];
    if (hasFour(columns, 1)) return ['loss', 'win'];
    return columns.every((discs) => discs.length === ROWS) ? ['tie', 'tie'] : undefined;
  },

  // Rows of cells, from the top down, which the page shows as a grid.
  view: (columns) =>
    Array.from({ length: ROWS }, (_, row) => columns.map((discs) => DISCS[discs[ROWS - 1 - row]] ?? '')),

  // Moves count columns from 0, and people from 1.
  describe: ({ column }) => `dropped a disc in column ${column + 1}`,
});
