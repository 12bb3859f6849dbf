// The rules, terms and tables with which a tournament's game is played.
import type { Context } from '../command.js';
import type { JsonObject } from '../fields.js';
import { GameFailure } from '../games/game-definition.js';
import { pairedTerms } from '../games/queue.js';
import { Refusal } from '../refusal.js';
import type { Tournament } from './records.js';

export type StartingRules = Pick<Tournament, 'rules' | 'terms' | 'smallerTable'>;

/** The terms as these rules fill them in for so many seats, or why they do not take them. */
function termsFor(
  { kind, terms }: Tournament,
  rules: number,
  seats: number,
  context: Context,
): { terms?: JsonObject } | { fault: string } {
  try {
    return { terms: pairedTerms({ kind, rules, terms, seats, bid: 0 }, context).terms };
  } catch (error) {
    if (error instanceof Refusal || error instanceof GameFailure) return { fault: error.message };
    throw error;
  }
}

/**
 * What a tournament starts with: `rules` and `terms` if the game has newer rules than it was created with, and whether
 * a table may be smaller. Or else why it cannot be played. A replay cannot tell what a service had loaded: it takes
 * the `recorded` version, and the rest too if it lacks that module.
 */
export function startingRules(
  tournament: Tournament,
  recorded: StartingRules | undefined,
  context: Context,
): StartingRules | { fault: string } {
  const { kind, rules: created, seats = 2 } = tournament;
  if (created === undefined) return seats > 2 ? { smallerTable: {} } : {};
  const latest = context.replay ? recorded?.rules : context.games.latest(kind)?.rules;
  const rules = Math.max(created, latest ?? created);
  const isLoaded = context.games.find({ kind, rules }) !== undefined;
  const full =
    isLoaded && rules > created ? termsFor(tournament, rules, seats, context) : { terms: recorded?.terms };
  if ('fault' in full) return full;
  const newer = rules > created ? { rules, terms: full.terms } : {};
  if (seats === 2) return newer;
  const smaller = isLoaded ? termsFor(tournament, rules, seats - 1, context) : recorded?.smallerTable;
  return smaller && !('fault' in smaller) ? { ...newer, smallerTable: smaller } : newer;
}
