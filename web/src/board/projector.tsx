import { Maximize, Trophy, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Player } from '../../../src/client/index.js';
import { goTo } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { Avatar } from '../ui/avatar.js';
import { Button, LinkButton } from '../ui/button.js';
import { useTitle } from '../ui/page-head.js';
import { Empty, Loaded } from '../ui/states.js';
import { useKeys } from '../ui/use-keys.js';
import { counted } from '../ui/words.js';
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
        <li key={player.id} style={{ '--share': most && player.points / most }}>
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

export function Projector(): JSX.Element {
  const { api, league, title, link } = useLeague();
  const board = useRead('projector', () => api.leaderboard({ limit: ROWS }), [], movesBoard);
  useTitle(`Leaderboard of ${title}`);
  useKeys((key) => key === 'escape' && (() => goTo(link())));
  useEffect(() => () => void (document.fullscreenElement && document.exitFullscreen()), []);
  return (
    <main class="projector night">
      <div class="projector-head">
        <h1 class="clip">{title}</h1>
        <p class="muted grow roomy-only">{counted(league.players, 'player')}</p>
        <LiveBadge />
        {document.fullscreenEnabled && (
          <Button look="quiet" icon={Maximize} label="Full screen" onClick={toggleFullScreen} />
        )}
        <LinkButton look="quiet" icon={X} label="Leave the projector view" href={link()} />
      </div>
      <Loaded query={board} rows={ROWS}>
        {({ items }) =>
          items.length > 0 ? <Leaders players={items} /> : <Empty icon={Trophy} title="No players yet" />
        }
      </Loaded>
    </main>
  );
}
