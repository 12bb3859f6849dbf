import { Maximize, Trophy, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Player } from '../../../src/client/index.js';
import { titleOf } from '../../../src/rules/wording.js';
import { type Address, goTo } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { ProjectedTournament } from '../tournaments/projected-tournament.js';
import { Avatar } from '../ui/avatar.js';
import { Button, LinkButton } from '../ui/button.js';
import { useTitle } from '../ui/page-head.js';
import { Empty, Loaded } from '../ui/states.js';
import { useKeys } from '../ui/use-keys.js';
import { counted } from '../ui/words.js';
import { readBoard, useBoardChoice } from './board-choice.js';
import { LiveBadge } from './live-badge.js';
import { Points } from './points.js';
import { movesBoard } from './use-board.js';
import { useGlidingRows } from './use-gliding-rows.js';

const ROWS = 10;

function Leaders({ players }: { players: Player[] }): JSX.Element {
  const list = useGlidingRows<HTMLOListElement>(players);
  const most = players[0]?.points ?? 0;
  return (
    <ol ref={list}>
      {players.map((player) => (
        <li key={player.id} style={{ '--share': most > 0 ? Math.max(0, player.points / most) : 0 }}>
          <span class="rank" data-rank={player.rank}>
            {player.rank}
          </span>
          <Avatar {...player} />
          <span class="clip grow">
            <bdi>{player.name}</bdi>
          </span>
          <Points points={player.points} />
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

function TopTen({ query }: Address): JSX.Element {
  const { api } = useLeague();
  const choice = useBoardChoice(query);
  const board = useRead(
    'projector',
    () => readBoard(api, choice, { limit: ROWS }),
    [JSON.stringify(choice)],
    movesBoard,
  );
  return (
    <Loaded query={board} rows={ROWS}>
      {({ items }) =>
        items.length > 0 ? <Leaders players={items} /> : <Empty icon={Trophy} title="No players yet" />
      }
    </Loaded>
  );
}

export function Projector(at: Address): JSX.Element {
  const { league, title, titles, link } = useLeague();
  const { tournament } = at.query;
  const { kind, group, from, params } = useBoardChoice(at.query);
  const back = tournament ? link(`tournaments/${tournament}`) : link('', params);
  const parts = tournament ? [tournament] : [kind && titleOf(kind, titles), group, from && 'This week'];
  useTitle(`Leaderboard of ${title}`);
  useKeys((key) => key === 'escape' && (() => goTo(back)));
  useEffect(() => () => void (document.fullscreenElement && document.exitFullscreen()), []);
  return (
    <main class="projector night">
      <div class="projector-head">
        <h1 class="clip">{[title, ...parts].filter(Boolean).join(' · ')}</h1>
        <p class="muted grow roomy-only">{!tournament && counted(league.players, 'player')}</p>
        <LiveBadge />
        {document.fullscreenEnabled && (
          <Button look="quiet" icon={Maximize} label="Full screen" onClick={toggleFullScreen} />
        )}
        <LinkButton look="quiet" icon={X} label="Leave the projector view" href={back} />
      </div>
      {tournament ? <ProjectedTournament label={tournament} /> : <TopTen {...at} />}
    </main>
  );
}
