import {
  ArrowUpToLine,
  CalendarRange,
  ClipboardPen,
  Gamepad2,
  GitCompareArrows,
  History,
  List,
  LocateFixed,
  Presentation,
  SearchX,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { titleOf } from '../../../src/domain/wording.js';
import { type Address, goTo, type Params, replaceWith } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { serviceNowMs } from '../data/service.js';
import { NoBoards } from '../scores/boards-tab.js';
import { PeriodChooser } from '../scores/period-chooser.js';
import { type OpenedRun, RunDialog, runOfRow } from '../scores/run-dialog.js';
import { Button, LinkButton } from '../ui/button.js';
import { SearchBox } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';
import { PageHead, useTitle } from '../ui/page-head.js';
import { CursorPager } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted, moment } from '../ui/words.js';
import { gainsTitle, lastSunday, useBoardChoice } from './board-choice.js';
import { BoardChooser } from './board-chooser.js';
import { BoardTable } from './board-table.js';
import { DownloadMenu } from './download-menu.js';
import { FirstSteps } from './first-steps.js';
import { LiveBadge } from './live-badge.js';
import { Podium } from './podium.js';
import { Timeline } from './timeline.js';
import { useBoard } from './use-board.js';

function ChosenBoard({ query }: Address): JSX.Element {
  const { league, offered, title, titles, scoreBoards, may, playerId, link } = useLeague();
  const { at, cursor, around, q = '' } = query;
  // `around` chooses the page as well, so on other pages the player is only `found`.
  const found = around ?? query.found;
  const choice = useBoardChoice(query);
  const here = (more: Params): string => link('', { ...choice.params, ...more });
  const board = useBoard(query, choice);
  const top = board.data?.top;
  // A club has its members before any of them has a rating.
  const awaitsResults = top?.total === 0 && !choice.scores && (at ?? choice.group) === undefined;
  const [run, setRun] = useState<OpenedRun>();
  useTitle(`Leaderboard of ${title}`);

  // The way up ends on the first page, which is whole and follows the leaders, as a cursor's page may not.
  const pagedToTop = cursor !== undefined && !board.stale && board.data?.page.previous === null;
  useEffect(() => {
    if (pagedToTop) replaceWith(here({ at, q, found }));
  }, [pagedToTop]);

  if (
    scoreBoards.length === 0 &&
    league.players === 0 &&
    top?.total === 0 &&
    at === undefined &&
    !board.stale
  )
    return <FirstSteps onDone={board.reload} />;
  return (
    <>
      <div class="hero night" aria-busy={board.stale}>
        <div class="hero-text">
          <LiveBadge past={at !== undefined} />
          <h1>
            {choice.kind
              ? titleOf(choice.kind, titles)
              : choice.from
                ? gainsTitle(choice.from, league.timeZone)
                : 'Leaderboard'}
          </h1>
          <p class="lead">
            {counted(top && !awaitsResults ? top.total : league.players, 'player')} in <bdi>{title}</bdi>
            {choice.scores?.closed && ' · This board is closed'}
          </p>
          {league.season && at === undefined && (
            <p class="muted">
              The season {league.season.label} ends {moment(league.season.endsAt)}.
            </p>
          )}
          <div class="actions">
            {may.report && offered.length === 0 && league.outsideGames.length > 0 && !league.closed && (
              <LinkButton look="primary" icon={ClipboardPen} href={link('results')}>
                Enter a result
              </LinkButton>
            )}
            {may.play && offered.length > 0 && !league.closed && (
              <LinkButton look="primary" icon={Gamepad2} href={link('play')}>
                Play
              </LinkButton>
            )}
            <LinkButton icon={Presentation} href={link('projector', { ...choice.params, at })}>
              Projector
            </LinkButton>
          </div>
        </div>
        <Podium players={top?.items.slice(0, 3) ?? []} scores={board.data?.choice.scores} />
      </div>

      <BoardChooser
        choice={choice}
        at={at}
        hasGroups={board.data?.page.items.some(({ group }) => group) ?? false}
      />
      <PeriodChooser
        choice={choice}
        shown={top?.period}
        linkTo={(period) => here({ at, q, period, around: found })}
      />
      <Timeline
        at={at}
        shown={top}
        settled={!board.stale}
        onMove={(to) => replaceWith(here({ at: to, around: found, q }))}
      />

      <div class="card flush" aria-busy={board.stale}>
        <div class="toolbar">
          <SearchBox label="Find a player" value={q} onInput={(text) => replaceWith(here({ at, q: text }))} />
          {board.data?.page.previous && (
            <Button icon={ArrowUpToLine} label="First page" onClick={() => goTo(here({ at, q, found }))} />
          )}
          {playerId && (
            <Button icon={LocateFixed} label="Find me" onClick={() => goTo(here({ at, around: playerId }))} />
          )}
          {!choice.kind && (
            <LinkButton
              look={choice.from ? 'primary' : 'plain'}
              icon={CalendarRange}
              label={choice.from ? 'Show all points' : 'This week’s gains'}
              href={here({
                at,
                board: POINTS_BOARD,
                from: choice.from ? undefined : lastSunday(league.timeZone, serviceNowMs()),
              })}
            />
          )}
          {choice.scores ? (
            <LinkButton icon={List} label="All runs" href={link('runs', { board: choice.kind })} />
          ) : (
            <LinkButton
              icon={GitCompareArrows}
              label="Compare two boards"
              href={link('changes', { ...choice.params, board: choice.kind ?? choice.params.board, to: at })}
            />
          )}
          <DownloadMenu at={at} choice={top?.isBeforeGains ? { ...choice, from: at } : choice} />
        </div>
        <Loaded query={board} rows={8}>
          {({ top, page, view, lacksPlayer, choice: shown }) => (
            <>
              {lacksPlayer && <Notice>That player is not on this board, so here is its top.</Notice>}
              {top.isBeforeGains && <Notice>At this point, the gains have not begun to count.</Notice>}
              {page.items.length > 0 ? (
                <BoardTable
                  key={view}
                  players={page.items}
                  choice={shown}
                  most={top.items[0]?.points ?? 0}
                  marked={found}
                  onOpenRun={(row) => setRun(shown.scores && runOfRow(row, shown.scores))}
                />
              ) : cursor ? (
                <Empty icon={History} title="Everybody on this page has moved" />
              ) : q ? (
                <Empty icon={SearchX} title="No player has a name like that" />
              ) : (
                <Empty
                  icon={History}
                  title={
                    at === undefined ? 'Nobody is on this board yet' : 'Nobody was on the board at this point'
                  }
                />
              )}
              <CursorPager
                cursor={cursor}
                next={page.next}
                previous={page.previous}
                onTurn={(to) => goTo(here({ at, q, found, cursor: to }))}
              >
                {!q && counted(top.total, 'player')}
              </CursorPager>
            </>
          )}
        </Loaded>
      </div>
      {run && <RunDialog run={run} onClose={() => setRun(undefined)} />}
    </>
  );
}

export function BoardScreen(at: Address): JSX.Element {
  const { scoreBoards, scoresOnly } = useLeague();
  if (!scoresOnly || scoreBoards.length > 0) return <ChosenBoard {...at} />;
  return (
    <>
      <PageHead title="Leaderboard" />
      <div class="card">
        <NoBoards />
      </div>
    </>
  );
}
