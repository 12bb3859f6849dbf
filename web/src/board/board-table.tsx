import { Info } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ScoredPlayer } from '../../../src/client/index.js';
import { address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { Avatar } from '../ui/avatar.js';
import { Button } from '../ui/button.js';
import { figure, moment } from '../ui/words.js';
import { type BoardChoice, boardIn, type BoardRow, shareOf } from './board-choice.js';
import { Points } from './points.js';
import { useGlidingRows } from './use-gliding-rows.js';

/** The columns between a name and its figure, by their headings. */
function detailsOf(row: BoardRow, hasSubscores: boolean, countsGames: boolean): Record<string, string> {
  if ('scoreId' in row)
    return {
      When: moment(row.at),
      Runs: figure(row.count),
      ...(hasSubscores && { Subscore: figure(row.subscore ?? 0) }),
    };
  if (!countsGames) return {};
  return {
    Played: figure(row.played),
    Won: figure(row.won),
    Lost: figure(row.lost),
    Tied: figure(row.tied),
    'Win rate': row.played > 0 ? `${row.winRate.toFixed(1)}%` : '–',
  };
}

interface TableProps {
  players: BoardRow[];
  choice: BoardChoice;
  /** The leader's points, which fill a bar. */
  most: number;
  /** The player who was looked for. */
  marked?: string;
  onOpenRun: (row: ScoredPlayer) => void;
}

export function BoardTable({
  players,
  choice: { measure, scores },
  most,
  marked,
  onOpenRun,
}: TableProps): JSX.Element {
  const { offered, link, playerId } = useLeague();
  // Results from elsewhere count only on the boards of ratings.
  const countsGames = offered.length > 0 || players.some((row) => 'played' in row && row.played > 0);
  const hasSubscores = players.some((row) => 'scoreId' in row && Boolean(row.subscore));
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
          {Object.keys(players[0] ? detailsOf(players[0], hasSubscores, countsGames) : {}).map((heading) => (
            <th key={heading} scope="col" class="number roomy-only">
              {heading}
            </th>
          ))}
          <th scope="col" class="number">
            {measure}
          </th>
          {scores && (
            <th scope="col">
              <span class="unseen">Run</span>
            </th>
          )}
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
              <a class="who" href={link(`players/${player.id}`, boardIn(address.value.query))}>
                <Avatar {...player} />
                <bdi class="name">{player.name}</bdi>
                {player.id === playerId && <span class="tag">You</span>}
              </a>
            </th>
            {Object.entries(detailsOf(player, hasSubscores, countsGames)).map(([heading, text]) => (
              <td key={heading} class="number muted roomy-only">
                {text}
              </td>
            ))}
            <td class="number">
              <div class="score">
                <span class="bar roomy-only" style={{ '--share': shareOf(player.points, most, scores) }} />
                <Points points={player.points} scores={scores} />
              </div>
            </td>
            {'scoreId' in player && (
              <td class="run-cell">
                <Button
                  look="quiet"
                  icon={Info}
                  label={`The run of ${player.name}`}
                  onClick={() => onOpenRun(player)}
                />
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
