import type { Roster } from './roster.js';

const TOTAL = /^(?:(?:grand )?totals?|sum|summe|gesamt|average|mean):?$/i;

/**
 * People sum their sheets. A board's last player never has as many points as two or more above them together,
 * unless all have none, so a player of ours who is called Total is safe.
 */
export function leaveOutTotal(roster: Roster): void {
  const last = roster.players.at(-1);
  if (!last || !TOTAL.test(last.name)) return;
  const above = roster.players.slice(0, -1);
  const sum = above.reduce((total, { points = 0 }) => total + points, 0);
  if (above.length > 1 && sum > 0 && last.points === sum) {
    roster.players.pop();
    roster.warnOfFile(last.line, 'This row sums the rows above it, and was left out.');
  } else {
    roster.warnOfFile(last.line, 'This row may sum up the others, but was read as a player.');
  }
}
