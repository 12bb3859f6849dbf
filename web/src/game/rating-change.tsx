import type { JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { figure, signed } from '../ui/words.js';

/** What a finished game did to this player's rating, if it was rated. */
export function RatingChange({ game, playerId }: { game: Game; playerId: string }): JSX.Element | null {
  const { api } = useLeague();
  const mayBeRated =
    (game.queued ?? game.tournament ?? game.sides) !== undefined || game.kind === 'code-break';
  const ratings = useRead(
    'ratings after',
    async () => (mayBeRated ? (await api.ratingsOf(playerId)).items : []),
    [playerId, game.id],
  );
  const step = ratings.data?.flatMap(({ games }) => games).find(({ gameId }) => gameId === game.id);
  if (!step) return null;
  return (
    <p>
      Your rating: {figure(step.rating)} ({signed(step.change)})
    </p>
  );
}
