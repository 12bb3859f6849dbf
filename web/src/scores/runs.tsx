import { ChevronRight, Timer } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ListedRun } from '../../../src/client/index.js';
import { titleOf } from '../../../src/domain/wording.js';
import { scoreText } from '../../../src/formats/score-sheet.js';
import { movesScores } from '../board/use-board.js';
import type { Address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { LinkButton } from '../ui/button.js';
import { PageHead } from '../ui/page-head.js';
import { CursorPager } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { figure, moment } from '../ui/words.js';
import { type OpenedRun, RunDialog } from './run-dialog.js';
import type { ScoreBoard } from './score-words.js';

const PAGE_ROWS = 25;

function summaryOf({ scores }: ListedRun, boards: ScoreBoard[]): string {
  return scores
    .map(({ board: label, value, subscore }) => {
      const board = boards.find((each) => each.board === label);
      const text = `${board?.title ?? label}: ${board ? scoreText(value, board) : value}`;
      return subscore ? `${text} (subscore ${figure(subscore)})` : text;
    })
    .join(' · ');
}

/** Newest first, with those that were voided. */
export function RunList({ board, playerId }: { board?: string; playerId?: string }): JSX.Element {
  const { api, scoreBoards } = useLeague();
  const [cursor, setCursor] = useState<string>();
  const [opened, setOpened] = useState<OpenedRun>();
  const runs = useRead(
    'runs',
    () => api.scores.list({ board, playerId, cursor, limit: PAGE_ROWS }),
    [board, playerId, cursor],
    movesScores(board),
  );
  const open = (run: ListedRun): void =>
    setOpened({ ...run, player: { id: run.playerId, name: run.name }, summary: summaryOf(run, scoreBoards) });
  return (
    <div>
      <Loaded query={runs}>
        {({ items, next }) => (
          <>
            {items.length === 0 && <Empty icon={Timer} title="No runs yet" />}
            <ol class="rows" aria-label="Runs">
              {items.map((run) => (
                <li key={run.id} class={run.voided ? 'voided' : undefined}>
                  <button class="row" onClick={() => open(run)}>
                    <span class="grow">
                      <span class="name">{summaryOf(run, scoreBoards)}</span>
                      <small>
                        {!playerId && (
                          <>
                            <bdi>{run.name}</bdi> ·{' '}
                          </>
                        )}
                        {moment(run.at)}
                        {run.voided && ' · Voided'}
                      </small>
                    </span>
                    <ChevronRight />
                  </button>
                </li>
              ))}
            </ol>
            <CursorPager cursor={cursor} next={next} onTurn={setCursor} />
          </>
        )}
      </Loaded>
      {opened && <RunDialog run={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

export function RunsScreen({ query: { board } }: Address): JSX.Element {
  const { titles, link } = useLeague();
  return (
    <>
      <PageHead title={board ? `Runs on ${titleOf(board, titles)}` : 'Runs'} lead="Newest first.">
        <LinkButton href={link('', { board })}>The board</LinkButton>
      </PageHead>
      <div class="card">
        <RunList key={board} board={board} />
      </div>
    </>
  );
}
