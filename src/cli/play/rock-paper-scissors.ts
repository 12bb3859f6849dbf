import type { Game, Hand } from '../../client/index.js';
import { afterMove, type Table } from '../seating.js';
import { say } from '../terminal.js';

const HANDS: Record<string, Hand> = { r: 'rock', p: 'paper', s: 'scissors' };

export async function playRockPaperScissors({ league, keyboard }: Table, opened: Game): Promise<Game> {
  say("Let's play Rock-Paper-Scissors!");
  if (opened.secret !== undefined) say(`DEBUG: Computer chose ${opened.secret}.`);
  const hand = await keyboard.choose('What is your choice (r: rock / p: paper / s: scissors)? ', HANDS);
  const game = await afterMove(league, opened, league.throwHand(opened.id, hand));
  const [move] = game.moves;
  if (move && 'hand' in move) say(`Computer chose ${move.computerHand}, you chose ${move.hand}.`);
  return game;
}
