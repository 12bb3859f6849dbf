import { ChevronRight, UsersRound } from 'lucide-preact';
import type { JSX } from 'preact';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import type { Address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { PageHead } from '../ui/page-head.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted } from '../ui/words.js';
import { useBoardChoice } from './board-choice.js';
import { figureOn } from './points.js';
import { triggerOf } from './use-board.js';

export function GroupsScreen({ query }: Address): JSX.Element {
  const { api, link } = useLeague();
  const choice = useBoardChoice(query);
  const { kind, scores, measure } = choice;
  const [board, at] = [kind ?? POINTS_BOARD, query.at];
  const groups = useRead(
    'groups',
    () => api.groups({ board, at }),
    [board, at],
    at === undefined ? triggerOf(choice) : undefined,
  );
  return (
    <>
      <PageHead title="Groups" lead={`By their mean ${measure.toLowerCase()}. Open one for its own board.`} />
      <div class="card">
        <Loaded query={groups}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={UsersRound} title="Nobody on this board is in a group" />
            ) : (
              <ol class="rows">
                {items.map(({ group, players, mean }) => (
                  <li key={group}>
                    <a class="row" href={link('', { board, at, group })}>
                      <span class="grow">
                        <bdi class="name">{group}</bdi>
                        <small>{counted(players, 'player')}</small>
                      </span>
                      <span class="points">
                        {figureOn(scores && { ...scores, decimals: scores.decimals + 1 }, mean)}
                      </span>
                      <ChevronRight />
                    </a>
                  </li>
                ))}
              </ol>
            )
          }
        </Loaded>
      </div>
    </>
  );
}
