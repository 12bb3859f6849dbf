import type { NamedTally } from '../domain/players/standing.js';

/** The two lines of one player. */
export function playersTxtEntry({ name, played, won, lost, tied, points }: NamedTally): string {
  return `${name}\n${played} ${won} ${lost} ${tied} ${points}\n`;
}
