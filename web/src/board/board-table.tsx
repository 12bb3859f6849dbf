import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Player } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { Avatar } from '../ui/avatar.js';
import { figure } from '../ui/words.js';
import { Points } from './points.js';
import { useGlidingRows } from './use-gliding-rows.js';

const COUNTS = { played: 'Played', won: 'Won', lost: 'Lost', tied: 'Tied' } as const;
const COUNT_NAMES = Object.keys(COUNTS) as (keyof typeof COUNTS)[];

interface TableProps {
  players: Player[];
  measure: string;
  /** The leader's points, which fill a bar. */
  most: number;
  /** The player who was looked for. */
  marked?: string;
}

export function BoardTable({ players, measure, most, marked }: TableProps): JSX.Element {
  const { link, playerId } = useLeague();
  const body = useGlidingRows<HTMLTableSectionElement>(players);
  useEffect(() => {
    if (marked) body.current?.querySelector('.marked')?.scrollIntoView({ block: 'center' });
  }, []);
  return (
    <table class="board" aria-label="Leaderboard">
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col" class="wide">
            Player
          </th>
          {COUNT_NAMES.map((count) => (
            <th key={count} scope="col" class="number roomy-only">
              {COUNTS[count]}
            </th>
          ))}
          <th scope="col" class="number roomy-only">
            Win rate
          </th>
          <th scope="col" class="number">
            {measure}
          </th>
        </tr>
      </thead>
      <tbody ref={body}>
        {players.map((player) => (
          <tr key={player.id} class={player.id === (marked ?? playerId) ? 'marked' : undefined}>
            <td>
              <span class="rank" data-rank={player.rank}>
                {figure(player.rank)}
              </span>
            </td>
            <th scope="row" class="wide">
              <a class="who" href={link(`players/${player.id}`)}>
                <Avatar {...player} />
                <bdi class="name">{player.name}</bdi>
                {player.id === playerId && <span class="tag">You</span>}
              </a>
            </th>
            {COUNT_NAMES.map((count) => (
              <td key={count} class="number muted roomy-only">
                {figure(player[count])}
              </td>
            ))}
            <td class="number muted roomy-only">
              {player.played > 0 ? `${player.winRate.toFixed(1)}%` : '–'}
            </td>
            <td class="number">
              <div class="score">
                <span
                  class="bar roomy-only"
                  style={{ '--share': most > 0 ? Math.max(0, player.points / most) : 0 }}
                />
                <Points points={player.points} />
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
