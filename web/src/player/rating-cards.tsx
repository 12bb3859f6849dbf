import { ChartLine, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PlayerRating } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Pager } from '../ui/pager.js';
import { Empty } from '../ui/states.js';
import { counted, figure, moment, signed } from '../ui/words.js';
import { PointsChart } from './points-chart.js';

const PAGE_ROWS = 5;

function RatingCard({
  board,
  title,
  rank,
  rating,
  played,
  games,
  playerId,
}: PlayerRating & { playerId: string }): JSX.Element {
  const { link } = useLeague();
  const [skipped, setSkipped] = useState(0);
  const before = games.slice(0, 1).map((first) => ({ at: first.at, points: first.rating - first.change }));
  return (
    <Card
      title={`${title}: ${figure(rating)}`}
      lead={`Rank ${figure(rank)}, after ${counted(played, 'rated game')}.`}
      aside={<LinkButton href={link('', { board, around: playerId })}>Ratings</LinkButton>}
    >
      <PointsChart
        unit="rating point"
        lines={[...before, ...games.map((game) => ({ at: game.at, points: game.rating }))]}
      />
      <div>
        <ol class="rows">
          {games
            .toReversed()
            .slice(skipped, skipped + PAGE_ROWS)
            .map(({ gameId, at, change, rating: after }) => (
              <li key={gameId}>
                <a class="row" href={link(`games/${gameId}`)}>
                  <span class={`delta ${change === 0 ? 'level' : change > 0 ? 'up' : 'down'}`}>
                    {signed(change)}
                  </span>
                  <span class="grow">
                    To {figure(after)}
                    <small>{moment(at)}</small>
                  </span>
                  <ChevronRight />
                </a>
              </li>
            ))}
        </ol>
        <Pager
          back={skipped > 0 ? () => setSkipped(skipped - PAGE_ROWS) : undefined}
          forward={skipped + PAGE_ROWS < games.length ? () => setSkipped(skipped + PAGE_ROWS) : undefined}
        />
      </div>
    </Card>
  );
}

/** `isAlone` says that the screen has nothing else, and would be blank without a rating. */
export function RatingCards({ playerId, isAlone }: { playerId: string; isAlone: boolean }): JSX.Element {
  const { api } = useLeague();
  const { data } = useRead(
    'ratings',
    () => api.ratingsOf(playerId),
    [playerId],
    eventsOfType('GamePlayed', 'GameVoided', 'SeasonEnded'),
  );
  return (
    <>
      {isAlone && data?.items.length === 0 && (
        <div class="card">
          <Empty icon={ChartLine} title="No rating yet">
            <p>It begins with the next result. Any earlier ones are under Events.</p>
          </Empty>
        </div>
      )}
      {data?.items.map((rating) => (
        <RatingCard key={rating.board} {...rating} playerId={playerId} />
      ))}
    </>
  );
}
