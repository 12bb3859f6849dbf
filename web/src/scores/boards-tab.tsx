import { KeyRound, Plus, Trophy } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Empty } from '../ui/states.js';
import { ChangeBoardDialog, NewBoardDialog } from './board-dialog.js';
import { KEEPS, ORDERS, PERIODS, type ScoreBoard } from './score-words.js';
import { ServerKeyDialog } from './server-key-dialog.js';

export function NewBoardButton({ look }: { look: 'primary' | 'quiet' }): JSX.Element {
  const [making, setMaking] = useState(false);
  return (
    <>
      <Button look={look} icon={Plus} onClick={() => setMaking(true)}>
        New score board
      </Button>
      {making && <NewBoardDialog onClose={() => setMaking(false)} />}
    </>
  );
}

/** What a league that keeps only scores shows in place of its board. */
export function NoBoards(): JSX.Element {
  const { may } = useLeague();
  return (
    <Empty icon={Trophy} title="No score boards yet">
      {may.organise ? (
        <NewBoardButton look="primary" />
      ) : (
        <p>They will appear once an organiser makes one.</p>
      )}
    </Empty>
  );
}

function rulesOf({ board, order, keep, period, closed }: ScoreBoard): string {
  return [board, ORDERS[order], KEEPS[keep], period && PERIODS[period].every, closed && 'Closed']
    .filter(Boolean)
    .join(' · ');
}

export function BoardsTab(): JSX.Element {
  const { scoreBoards, link } = useLeague();
  const [changing, setChanging] = useState<ScoreBoard>();
  const [issuing, setIssuing] = useState(false);
  return (
    <div class="split">
      <Card title="Score boards" aside={<NewBoardButton look="primary" />}>
        {scoreBoards.length === 0 && <Empty icon={Trophy} title="No score boards yet" />}
        <ul class="rows">
          {scoreBoards.map((board) => (
            <li key={board.board} class="row">
              <a class="who grow" href={link('', { board: board.board })}>
                <span class="grow">
                  <bdi class="name">{board.title}</bdi>
                  <small>{rulesOf(board)}</small>
                </span>
              </a>
              <Button label={`Change ${board.title}`} onClick={() => setChanging(board)}>
                Change
              </Button>
            </li>
          ))}
        </ul>
      </Card>
      <Card
        title="A key for your server"
        lead="With it, your program sends runs under its own ids for players."
      >
        <div class="actions">
          <Button icon={KeyRound} onClick={() => setIssuing(true)}>
            Issue a key
          </Button>
        </div>
      </Card>
      {changing && <ChangeBoardDialog board={changing} onClose={() => setChanging(undefined)} />}
      {issuing && <ServerKeyDialog onClose={() => setIssuing(false)} />}
    </div>
  );
}
