import { ChevronRight, Trophy } from 'lucide-preact';
import type { JSX } from 'preact';
import type { PlayerScore } from '../../../src/client/index.js';
import { scoreText } from '../../../src/formats/score-sheet.js';
import { movesScores } from '../board/use-board.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { Card } from '../ui/card.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted, figure } from '../ui/words.js';
import { RunList } from './runs.js';
import { periodName } from './score-words.js';

function BoardRow({ row, playerId }: { row: PlayerScore; playerId: string }): JSX.Element | null {
  const { scoreBoards, link } = useLeague();
  const board = scoreBoards.find((each) => each.board === row.board);
  if (!board) return null;
  return (
    <li>
      <a class="row" href={link('', { board: row.board, around: playerId })}>
        <span class="rank" data-rank={row.rank}>
          <span class="unseen">Rank </span>
          {figure(row.rank)}
        </span>
        <span class="grow">
          <bdi class="name">{board.title}</bdi>
          <small>{[periodName(board), counted(row.count, 'run')].filter(Boolean).join(' · ')}</small>
        </span>
        <span class="points">{scoreText(row.value, board)}</span>
        <ChevronRight />
      </a>
    </li>
  );
}

/** A player who was removed or banned is on no board, but their runs can still be read and voided. */
export function PlayerScores({ playerId, isRanked }: { playerId: string; isRanked: boolean }): JSX.Element {
  const { api } = useLeague();
  const rows = useRead(
    'player scores',
    async () => (isRanked ? (await api.scores.of(playerId)).items : []),
    [playerId, isRanked],
    movesScores(),
  );
  return (
    <div class="split aside-first">
      <Card title="Score boards">
        <Loaded query={rows}>
          {(items) =>
            items.length === 0 ? (
              <Empty icon={Trophy} title="Not on any board now" />
            ) : (
              <ul class="rows">
                {items.map((row) => (
                  <BoardRow key={row.board} row={row} playerId={playerId} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
      <Card title="Runs">
        <RunList playerId={playerId} />
      </Card>
    </div>
  );
}
