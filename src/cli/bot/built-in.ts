import { randomInt } from 'node:crypto';
import type { Playledger } from '../../client/index.js';
import { chooseMove } from './strategies.js';
import type { Choose } from './turns.js';

export const STRENGTHS = ['1', '2', '3'] as const;

/** How the built-in bot of this strength chooses a player's moves. */
export function builtInBot(client: Playledger, playerId: string, strength: number): Choose {
  let words: Promise<string[]> | undefined;
  const mind = { playerId, strength, random: randomInt, words: () => (words ??= client.dictionary()) };
  return (game) => chooseMove(game, mind);
}
