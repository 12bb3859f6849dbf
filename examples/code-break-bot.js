// Plays Code Break with a player's key:
//   PLAYLEDGER_URL=http://127.0.0.1:3000 PLAYLEDGER_KEY=… node examples/code-break-bot.js [GAMES]
import { Playledger } from 'playledger/client';

const CODES = Array.from({ length: 1000 }, (_, number) => String(number).padStart(3, '0')).filter(
  (code) => new Set(code).size === 3,
);

function answer(code, guess) {
  const correct = [...guess].filter((digit, place) => code[place] === digit).length;
  const shared = [...guess].filter((digit) => code.includes(digit)).length;
  return `${correct}/${shared - correct}`;
}

/** Of the codes that fit every answer so far, the one whose own answer is expected to leave the fewest. */
function bestGuess(moves) {
  const possible = CODES.filter((code) =>
    moves.every(({ guess, correct, misplaced }) => answer(code, guess) === `${correct}/${misplaced}`),
  );
  const expectedLeft = (guess) => {
    const groups = new Map();
    for (const reply of possible.map((code) => answer(code, guess))) {
      groups.set(reply, (groups.get(reply) ?? 0) + 1);
    }
    return [...groups.values()].reduce((sum, size) => sum + size ** 2, 0);
  };
  // Before the first answer, every code is as good as any other.
  if (moves.length === 0) return possible[0];
  const scores = possible.map(expectedLeft);
  return possible[scores.indexOf(Math.min(...scores))];
}

const client = new Playledger({
  url: process.env.PLAYLEDGER_URL ?? 'http://127.0.0.1:3000',
  key: process.env.PLAYLEDGER_KEY,
});
const me = await client.me();
if (me.role !== 'player') throw new Error("Set PLAYLEDGER_KEY to a player's key.");
const league = client.league(me.league);

for (let left = Number(process.argv[2] ?? 10); left > 0; left--) {
  let game = await league.placeBid({ kind: 'code-break', bid: 1 });
  while (game.status === 'playing') {
    game = await league.submitGuess(game.id, { guess: bestGuess(game.moves), turn: game.turn });
  }
  const [{ result, points }] = game.seats;
  console.log(`${game.moves.map(({ guess }) => guess).join(' ')}: ${result}, ${points} points`);
  if (points === 0) break;
}
