import type { GameSet } from '../games/game-set.js';
import { nameFault } from '../players/names.js';
import { POINTS_BOARD } from '../players/standing.js';
import { ratedKinds } from '../ratings/rated-games.js';
import { invalidField } from '../refusal.js';
import { type LeagueSettings, settingsOf } from './settings.js';
import { isTimeZone } from './time-zones.js';

/** What only a service can judge, by the games that it runs and the zones that it knows. A replay takes its word. */
export function checkSettings(
  changes: Partial<LeagueSettings>,
  before: LeagueSettings,
  games: GameSet,
  isScoreBoard: (label: string) => boolean = () => false,
): void {
  const unknown = changes.games?.find((kind) => !games.latest(kind));
  if (unknown !== undefined)
    throw invalidField(
      'games',
      `games names ${unknown}, which this service does not run. /v1/kinds lists those that it does.`,
    );
  const outside = settingsOf(before, changes).outsideGames.map(({ kind }) => kind);
  for (const [index, { kind, title }] of (changes.outsideGames ?? []).entries()) {
    if (kind === POINTS_BOARD || games.latest(kind) || isScoreBoard(kind) || outside.indexOf(kind) !== index)
      throw invalidField(
        'outsideGames',
        `outsideGames cannot have the kind ${kind}, which is taken. Choose another.`,
      );
    const fault = nameFault(title);
    if (fault !== undefined) throw invalidField('outsideGames', `A title of outsideGames ${fault}.`);
  }
  // A league may hold a zone that an earlier release took, and programs post settings back as they got them.
  const { timeZone = before.timeZone } = changes;
  if (timeZone !== before.timeZone && !isTimeZone(timeZone))
    throw invalidField('timeZone', 'timeZone must be UTC or a known Area/City name, such as Europe/London.');
  const boards = [POINTS_BOARD, ...ratedKinds(games), ...outside];
  if (
    changes.homeBoard !== undefined &&
    !boards.includes(changes.homeBoard) &&
    !isScoreBoard(changes.homeBoard)
  )
    throw invalidField('homeBoard', `homeBoard must be a score board, or one of ${boards.join(', ')}.`);
}
