import { useLeague, useShowsPoints } from './league.js';
import { useHas } from './use-has.js';

export type Features = Record<'gamesHere' | 'results' | 'points' | 'scores', boolean>;

/** What the league uses now, or once did. The screens that look into its history offer only these. */
export function useFeatures(): Features {
  const { league, offered, scoreBoards, scoresOnly } = useLeague();
  const showsPoints = useShowsPoints();
  const hadGames = useHas('GameOpened');
  const hadResults = useHas('ResultEntered');
  const hadPoints = useHas('PointsChanged');
  return {
    gamesHere: offered.length > 0 || hadGames,
    results: league.outsideGames.length > 0 || hadResults,
    points: showsPoints || hadPoints,
    scores: scoresOnly || scoreBoards.length > 0,
  };
}
