import type { GameSet } from './game-set.js';
import { nameFault } from './names.js';
import { ratedKinds } from './ratings/rated-games.js';
import { invalidField } from './refusal.js';
import type { LeagueSettings } from './settings.js';
import { POINTS_BOARD } from './standing.js';

function isTimeZone(timeZone: string): boolean {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone !== '';
  } catch {
    return false;
  }
}

/** What only a service can judge, by the games that it runs and the zones that it knows. A replay takes its word. */
export function checkSettings(changes: Partial<LeagueSettings>, after: LeagueSettings, games: GameSet): void {
  const unknown = changes.games?.find((kind) => !games.latest(kind));
  if (unknown !== undefined)
    throw invalidField(
      'games',
      `games names ${unknown}, which this service does not run. /v1/kinds lists those that it does.`,
    );
  const outside = after.outsideGames.map(({ kind }) => kind);
  for (const [index, { kind, title }] of (changes.outsideGames ?? []).entries()) {
    if (kind === POINTS_BOARD || games.latest(kind) || outside.indexOf(kind) !== index)
      throw invalidField(
        'outsideGames',
        `outsideGames cannot have the kind ${kind}, which is taken. Choose another.`,
      );
    const fault = nameFault(title);
    if (fault !== undefined) throw invalidField('outsideGames', `A title of outsideGames ${fault}.`);
  }
  if (changes.timeZone !== undefined && !isTimeZone(changes.timeZone))
    throw invalidField('timeZone', 'timeZone must be an IANA name, such as Europe/Berlin.');
  const boards = [POINTS_BOARD, ...ratedKinds(games), ...outside];
  if (changes.homeBoard !== undefined && !boards.includes(changes.homeBoard))
    throw invalidField('homeBoard', `homeBoard must be one of ${boards.join(', ')}.`);
}
