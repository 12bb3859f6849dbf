import { ChevronRight, Download, Users } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isRefusal, type PlayerChange } from '../../../src/client/index.js';
import { POINTS_BOARD, type Reason, REASONS } from '../../../src/domain/players/standing.js';
import { titleOf } from '../../../src/domain/wording.js';
import { type Address, replaceWith } from '../data/address.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { PageHead } from '../ui/page-head.js';
import { Pager } from '../ui/pager.js';
import { PeriodFields } from '../ui/period-fields.js';
import { saveFile } from '../ui/save-file.js';
import { Empty, Loaded } from '../ui/states.js';
import { figure, signed } from '../ui/words.js';
import { movesBoard } from './use-board.js';

const PAGE_ROWS = 50;

const CAUSES: Record<Reason, string> = {
  opening: 'on joining',
  game: 'in games',
  void: 'by voids',
  correction: 'by corrections',
  award: 'by awards',
  'top-up': 'by top-ups',
  reset: 'by a new season',
};

function ChangeRow({ id, name, formerName, before, after, byReason }: PlayerChange): JSX.Element {
  const { link } = useLeague();
  const delta = (after?.points ?? 0) - (before?.points ?? 0);
  // A first rating is no rise from nought.
  const isFirstRating = !before && Object.keys(byReason).length === 0;
  const causes = REASONS.flatMap((reason) =>
    byReason[reason] ? `${signed(byReason[reason])} ${CAUSES[reason]}` : [],
  );
  const place = (row: NonNullable<typeof after>): string =>
    `rank ${figure(row.rank)} with ${figure(row.points)}`;
  return (
    <li>
      <a class="row" href={link(`players/${id}`)}>
        <span class={`delta ${!after || isFirstRating || delta === 0 ? 'level' : delta > 0 ? 'up' : 'down'}`}>
          {!after ? 'Left' : isFirstRating ? 'New' : signed(delta)}
        </span>
        <span class="grow">
          <bdi class="name">{name}</bdi>
          {formerName !== undefined && (
            <span class="muted">
              {' '}
              (formerly <bdi>{formerName}</bdi>)
            </span>
          )}
          <small>
            {before ? `From ${place(before)}` : 'New'}
            {after && `${before ? ' to' : ', at'} ${place(after)}`}
            {causes.length > 0 && `: ${causes.join(', ')}`}
          </small>
        </span>
        <ChevronRight />
      </a>
    </li>
  );
}

function ChangeList({ items }: { items: PlayerChange[] }): JSX.Element {
  const [first, setFirst] = useState(0);
  const end = Math.min(first + PAGE_ROWS, items.length);
  if (items.length === 0) return <Empty icon={Users} title="Nobody was on either board" />;
  return (
    <div>
      <ol class="rows" aria-label="Changes">
        {items.slice(first, end).map((change) => (
          <ChangeRow key={change.id} {...change} />
        ))}
      </ol>
      <Pager
        back={first > 0 ? () => setFirst(first - PAGE_ROWS) : undefined}
        forward={end < items.length ? () => setFirst(end) : undefined}
      >
        {figure(first + 1)} to {figure(end)} of {figure(items.length)}
      </Pager>
    </div>
  );
}

export function ChangesScreen({ query }: Address): JSX.Element {
  const { api, league, titles, link } = useLeague();
  const usualBoard = useShowsPoints() ? POINTS_BOARD : league.homeBoard;
  const { from, to, group, board: chosen = usualBoard } = query;
  const board = chosen === POINTS_BOARD ? undefined : chosen;
  const wanted = { from, to, board, group };
  // A position or a snapshot stands still. A day may not have ended yet.
  const hasPassed = /^(\d+$|snapshot:)/.test(to ?? '');
  const saving = useAction();
  const changes = useRead(
    'changes',
    () => api.changes(wanted),
    Object.values(wanted),
    hasPassed ? undefined : movesBoard,
  );
  const save = async (): Promise<void> =>
    saveFile(`${api.slug}-changes.csv`, await (await api.exportChanges({ ...wanted, format: 'csv' })).blob());
  return (
    <>
      <PageHead
        title={['What changed', board && titleOf(board, titles), group].filter(Boolean).join(' · ')}
        lead="Compare any two snapshots or days."
      >
        <Button icon={Download} busy={saving.busy} onClick={() => saving.run(save)}>
          Save as CSV
        </Button>
      </PageHead>
      <div class="card stack" aria-busy={changes.stale}>
        <PeriodFields
          period={{ from, to }}
          onChange={(period) => replaceWith(link('changes', { ...query, ...period }))}
        />
        <ErrorNotice error={saving.error} />
        {isRefusal(changes.error, 'invalid-request') ? (
          <Notice tone="warning">
            Choose two moments of this league’s history, with “From” no later than “To”.
          </Notice>
        ) : (
          <Loaded query={changes}>
            {(found) => <ChangeList key={JSON.stringify(wanted)} items={found.items} />}
          </Loaded>
        )}
      </div>
    </>
  );
}
