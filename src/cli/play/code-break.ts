import type { Game } from '../../client/index.js';
import { CODE_LENGTH, isCode, LAST_GUESS, type PlayedGuess } from '../../domain/games/built-in/code-break.js';
import type { Keyboard } from '../keyboard.js';
import { afterMove, type Table } from '../seating.js';
import { say } from '../terminal.js';

function guessesOf(game: Game): PlayedGuess[] {
  return game.moves.filter((move) => 'guess' in move);
}

async function askGuess(keyboard: Keyboard, trial: number): Promise<string> {
  for (;;) {
    const guess = (await keyboard.ask(`Trial #${trial}: `)).trim();
    if (isCode(guess)) return guess;
    say('Code must be 3 digits with all different numbers.');
  }
}

function showAnswer(game: Game, { correct, misplaced }: PlayedGuess, trial: number): void {
  if (correct === CODE_LENGTH) return say('Correct code!');
  say('Wrong code!');
  const left = LAST_GUESS - trial;
  if (left === 0) return say(`The secret code is: ${game.secret ?? ''}`);
  say(`Correct digit(s): ${correct} / Misplaced number(s): ${misplaced}`);
  say(left === 1 && !game.debug ? 'Last chance to make it a tie game.' : `Number of trials left: ${left}`);
}

export async function playCodeBreak(
  { league, keyboard }: Table,
  opened: Game,
  onMove: (game: Game) => void,
): Promise<Game> {
  say("Let's play Code Break!");
  say('Find the secret code in less than 5 guesses to win.');
  if (opened.secret !== undefined) say(`DEBUG: ${opened.secret}`);

  let game = opened;
  let shown = 0;
  let justTyped: string | undefined;
  for (;;) {
    for (const answered of guessesOf(game).slice(shown)) {
      shown++;
      if (answered.guess !== justTyped) say(`Trial #${shown}: ${answered.guess}`);
      showAnswer(game, answered, shown);
    }
    if (game.status !== 'playing') return game;
    justTyped = await askGuess(keyboard, game.turn);
    game = await afterMove(league, game, league.submitGuess(game.id, { guess: justTyped, turn: game.turn }));
    onMove(game);
  }
}
