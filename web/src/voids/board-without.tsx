import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BoardChange, RowChange } from '../../../src/client/index.js';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { titleOf } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { Pager } from '../ui/pager.js';
import { figure, signed } from '../ui/words.js';

const PAGE_ROWS = 10;

function Row({ name, before, after }: RowChange): JSX.Element {
  const delta = before && after ? after.value - before.value : 0;
  return (
    <tr>
      <td class="number">{after ? figure(after.rank) : '–'}</td>
      <th scope="row" class="wide">
        <bdi class="name">{name}</bdi>
        {before && before.rank !== after?.rank && (
          <small class="muted"> now rank {figure(before.rank)}</small>
        )}
      </th>
      <td class="number">{after ? figure(after.value) : 'Unrated'}</td>
      <td class="number">{delta !== 0 && signed(delta)}</td>
    </tr>
  );
}

/** One board as it would be, with how far each player would move. */
export function BoardWithout({ board, items }: BoardChange): JSX.Element {
  const { league, titles } = useLeague();
  const [first, setFirst] = useState(0);
  const end = Math.min(first + PAGE_ROWS, items.length);
  const isPoints = board === POINTS_BOARD;
  const title = league.outsideGames.find(({ kind }) => kind === board)?.title ?? titleOf(board, titles);
  return (
    <div>
      <div class="scroller" tabIndex={0} role="group" aria-label={isPoints ? 'Points' : title}>
        <table>
          <thead>
            <tr>
              <th scope="col" class="number">
                Rank
              </th>
              <th scope="col" class="wide">
                {isPoints ? 'Player' : title}
              </th>
              <th scope="col" class="number">
                {isPoints ? 'Points' : 'Rating'}
              </th>
              <th scope="col" class="number">
                Change
              </th>
            </tr>
          </thead>
          <tbody>
            {items.slice(first, end).map((row) => (
              <Row key={row.id} {...row} />
            ))}
          </tbody>
        </table>
      </div>
      <Pager
        back={first > 0 ? () => setFirst(first - PAGE_ROWS) : undefined}
        forward={end < items.length ? () => setFirst(end) : undefined}
      >
        {figure(first + 1)} to {figure(end)} of {figure(items.length)}
      </Pager>
    </div>
  );
}
