import { GAMES_WITHOUT_WORDS } from '../domain/games/built-in/index.js';
import type { BoardRow } from '../domain/players/standing.js';
import { ratedRows } from '../domain/ratings/ladder.js';
import { EVERY_KIND } from '../domain/ratings/rated-games.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { THE_LEAGUE } from '../domain/state.js';
import { placeOfPairing, roundsOf } from '../domain/tournaments/records.js';
import { standingsOf, tieBreaksOf } from '../domain/tournaments/standings.js';
import type { Change } from '../domain/tracked-state.js';
import { titleOf } from '../domain/wording.js';
import { chosenPeriod } from '../formats/period-choice.js';
import type { ReportBoard } from '../formats/report.js';
import type { Point } from '../formats/shapes.js';
import { ratingSheet } from '../formats/sheet.js';
import { ratingEntries, RatingFold } from './rating-entries.js';
import type { Replay } from './replay.js';
import { scoredMoment, scoredSheet } from './scored-rows.js';

type Points = Point & { rows: readonly BoardRow[] };

/** A sheet's heading goes only into its JSON, which a report has none of. */
const NO_HEADING = { league: '', position: 0 };

/** Gathers for a report the boards beside that of points: ratings, scores, and the tournaments of its period. */
export class ReportBoards {
  private readonly ratings = new Map<string, RatingFold>();
  private readonly tournaments = new Set<string>();

  note(events: readonly LedgerEvent[], changes: readonly Change[], isInPeriod: boolean): void {
    const entries = ratingEntries(changes);
    for (const { kind } of entries)
      if (kind !== EVERY_KIND && !this.ratings.has(kind)) this.ratings.set(kind, new RatingFold(kind));
    if (entries.length > 0) for (const fold of this.ratings.values()) fold.applied(events, changes);
    if (!isInPeriod) return;
    for (const { kind, id } of changes) {
      if (kind === 'tournaments') this.tournaments.add(id);
      if (kind === 'pairings') this.tournaments.add(placeOfPairing(id).label);
    }
  }

  /** Those that have anybody on them, where the replay now stands. `points` is the board of points there. */
  at(points: Points, replay: Replay): ReportBoard[] {
    return [...this.rated(points, replay), ...scored(points, replay), ...this.standings(replay)].filter(
      ({ rows }) => rows.length > 0,
    );
  }

  private rated({ rows }: Points, { state }: Replay): ReportBoard[] {
    const outside = state.league.get(THE_LEAGUE)?.outsideGames ?? [];
    return [...this.ratings].map(([kind, { ladder }]) => ({
      ...ratingSheet(NO_HEADING, ratedRows(ladder, rows)),
      title: `Ratings: ${outside.find((game) => game.kind === kind)?.title ?? titleOf(kind, GAMES_WITHOUT_WORDS.titles)}`,
    }));
  }

  private standings({ state, participants }: Replay): ReportBoard[] {
    return [...this.tournaments].flatMap((label) => {
      const tournament = state.tournaments.get(label);
      if (!tournament || tournament.sizes.length === 0) return [];
      return {
        title: `Tournament: ${tournament.title ?? label} (${tournament.status})`,
        columns: { rank: 'Rank', score: 'Score', ...tieBreaksOf(tournament) },
        rows: standingsOf(tournament, roundsOf(state, tournament)).map(
          ({ playerId, rank, score, tieBreaks }) => ({
            id: playerId,
            name: participants.nameOf(playerId),
            figures: [rank, score, ...tieBreaks],
          }),
        ),
      };
    });
  }
}

function scored({ at, rows }: Points, { state }: Replay): ReportBoard[] {
  if (at === null) return [];
  return [...state.scoreBoards.records.values()].flatMap((terms) => {
    if (!terms) return [];
    const moment = scoredMoment(state, terms.board, Date.parse(at));
    const period = chosenPeriod(terms, undefined, moment.zone, moment.atMs);
    const sheet = scoredSheet({ ...NO_HEADING, rows }, terms, moment, period);
    return { ...sheet, title: `Scores: ${terms.title ?? terms.board}${period ? `, ${period}` : ''}` };
  });
}
