import { ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import type { StatementLine } from '../../../src/client/index.js';
import { statementSentence } from '../../../src/domain/sentences.js';
import { useLeague } from '../data/league.js';
import { Pager } from '../ui/pager.js';
import { figure, moment, signed } from '../ui/words.js';

const PAGE_ROWS = 25;

function Line({ line }: { line: StatementLine }): JSX.Element {
  const { titles, link } = useLeague();
  const { reason, delta, at, gameId } = line;
  const trend = reason === 'opening' || delta === 0 ? 'level' : delta > 0 ? 'up' : 'down';
  const content = (
    <>
      <span class={`delta ${trend}`}>{reason === 'opening' ? figure(line.points) : signed(delta)}</span>
      <span class="grow">
        {statementSentence(line, titles)}
        <small>{moment(at)}</small>
      </span>
    </>
  );
  return (
    <li>
      {gameId ? (
        <a class="row" href={link(`games/${gameId}`)}>
          {content} <ChevronRight />
        </a>
      ) : (
        <div class="row">{content}</div>
      )}
    </li>
  );
}

interface ListProps {
  lines: StatementLine[];
  /** The number of a page, from 1. An address may give one that the statement does not have. */
  wanted: number;
  onTurn: (page: number) => void;
}

/** Newest first. */
export function StatementList({ lines, wanted, onTurn }: ListProps): JSX.Element {
  const pages = Math.ceil(lines.length / PAGE_ROWS);
  const page = Math.max(1, Math.min(wanted, pages));
  const end = lines.length - (page - 1) * PAGE_ROWS;
  const start = Math.max(0, end - PAGE_ROWS);
  return (
    <div>
      <ol class="rows">
        {lines
          .slice(start, end)
          .reverse()
          .map((line) => (
            <Line key={line.position} line={line} />
          ))}
      </ol>
      <Pager
        back={page > 1 ? () => onTurn(page - 1) : undefined}
        forward={start > 0 ? () => onTurn(page + 1) : undefined}
      >
        {figure(page)} of {figure(pages)}
      </Pager>
    </div>
  );
}
