import { Maximize, Trophy, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { titleOf } from '../../../src/domain/wording.js';
import { BreachAlarm } from '../audit/breach-alarm.js';
import { type Address, goTo } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { PeriodChooser } from '../scores/period-chooser.js';
import { periodName, type ScoreBoard } from '../scores/score-words.js';
import { ProjectedTournament } from '../tournaments/projected-tournament.js';
import { Avatar } from '../ui/avatar.js';
import { Button, LinkButton } from '../ui/button.js';
import { useTitle } from '../ui/page-head.js';
import { Empty, Loaded } from '../ui/states.js';
import { useKeys } from '../ui/use-keys.js';
import { counted } from '../ui/words.js';
import { atText } from './at-words.js';
import {
  type BoardChoice,
  type BoardRow,
  gainsTitle,
  readBoard,
  shareOf,
  useBoardChoice,
} from './board-choice.js';
import { BoardSelect, useBoards } from './board-select.js';
import { LiveBadge } from './live-badge.js';
import { Points } from './points.js';
import { triggerOf } from './use-board.js';
import { useGlidingRows } from './use-gliding-rows.js';

const ROWS = 10;

function Leaders({ players, scores }: { players: BoardRow[]; scores?: ScoreBoard }): JSX.Element {
  const list = useGlidingRows<HTMLOListElement>(players);
  const most = players[0]?.points ?? 0;
  return (
    <ol ref={list}>
      {players.map((player) => (
        <li key={player.id} style={{ '--share': shareOf(player.points, most, scores) }}>
          <span class="rank" data-rank={player.rank}>
            {player.rank}
          </span>
          <Avatar {...player} />
          <span class="clip grow">
            <bdi>{player.name}</bdi>
          </span>
          <Points points={player.points} scores={scores} />
        </li>
      ))}
    </ol>
  );
}

function toggleFullScreen(): void {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen());
}

function Switches({ choice, at, shown }: { choice: BoardChoice; at?: string; shown?: string }): JSX.Element {
  const { link } = useLeague();
  const { kind = POINTS_BOARD, group, params } = choice;
  const boards = useBoards(kind);
  return (
    <div class="actions">
      {boards.length > 1 && (
        <BoardSelect
          boards={boards}
          shown={kind}
          linkTo={(board) => link('projector', { board, group, at })}
        />
      )}
      <PeriodChooser
        choice={choice}
        shown={shown}
        linkTo={(period) => link('projector', { ...params, period, at })}
      />
    </div>
  );
}

function TopTen({ query }: Address): JSX.Element {
  const { api, scoreBoards } = useLeague();
  const choice = useBoardChoice(query);
  const { at } = query;
  const board = useRead(
    'projector',
    async () => ({ ...(await readBoard(api, choice, { at, limit: ROWS })), choice }),
    [at, JSON.stringify(choice)],
    at === undefined ? triggerOf(choice) : undefined,
  );
  return (
    <>
      {scoreBoards.length > 0 && <Switches choice={choice} at={at} shown={board.data?.period} />}
      <Loaded query={board} rows={ROWS}>
        {({ items, choice: shown }) =>
          items.length > 0 ? (
            <Leaders key={JSON.stringify(shown.params)} players={items} scores={shown.scores} />
          ) : (
            <Empty icon={Trophy} title={shown.scores ? 'No runs yet' : 'No players yet'} />
          )
        }
      </Loaded>
    </>
  );
}

export function Projector(address: Address): JSX.Element {
  const { league, title, titles, link } = useLeague();
  const { tournament, at } = address.query;
  const { kind, scores, period, group, from, params } = useBoardChoice(address.query);
  const back = tournament ? link(`tournaments/${tournament}`) : link('', { ...params, at });
  const parts = tournament
    ? [tournament]
    : [
        kind && titleOf(kind, titles),
        group,
        scores ? periodName(scores, period) : from && gainsTitle(from, league.timeZone),
        at && atText(at),
      ];
  useTitle(`Leaderboard of ${title}`);
  useKeys((key) => key === 'escape' && (() => goTo(back)));
  useEffect(() => () => void (document.fullscreenElement && document.exitFullscreen()), []);
  return (
    <main class="projector night">
      <div class="projector-head">
        <h1 class="clip">{[title, ...parts].filter(Boolean).join(' · ')}</h1>
        <p class="muted grow roomy-only">
          {!tournament && !scores && !at && !group && counted(league.players, 'player')}
        </p>
        <LiveBadge past={at !== undefined} />
        {document.fullscreenEnabled && (
          <Button look="quiet" icon={Maximize} label="Full screen" onClick={toggleFullScreen} />
        )}
        <LinkButton look="quiet" icon={X} label="Leave the projector view" href={back} />
      </div>
      <BreachAlarm />
      {tournament ? <ProjectedTournament label={tournament} /> : <TopTen {...address} />}
    </main>
  );
}
