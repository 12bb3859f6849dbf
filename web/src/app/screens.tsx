import { Compass, LockKeyhole, WifiOff } from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { AuditScreen } from '../audit/audit-screen.js';
import { BreachAlarm } from '../audit/breach-alarm.js';
import { BoardScreen } from '../board/board-screen.js';
import { ChangesScreen } from '../board/changes-screen.js';
import { GroupsScreen } from '../board/groups-screen.js';
import { Projector } from '../board/projector.js';
import { SeasonsScreen } from '../board/seasons-screen.js';
import { type Address, address, SIGN_IN } from '../data/address.js';
import { type Rights, useLeague } from '../data/league.js';
import { useLiveness } from '../data/live.js';
import { useStore } from '../data/store.js';
import { GameScreen } from '../game/game-screen.js';
import { HistoryScreen } from '../history/history-screen.js';
import { LeaguesScreen } from '../leagues/leagues-screen.js';
import { CodeProjector } from '../links/code-projector.js';
import { OrganiseScreen } from '../organise/organise-screen.js';
import { PlayScreen } from '../play/play-screen.js';
import { PlayerScreen } from '../player/player-screen.js';
import { FailedReport } from '../results/failed-report.js';
import { ResultsScreen } from '../results/results-screen.js';
import { RunsScreen } from '../scores/runs.js';
import { TournamentsScreen } from '../tournaments/tournaments-screen.js';
import { LinkButton } from '../ui/button.js';
import { Empty } from '../ui/states.js';
import { TopBar } from './top-bar.js';

const SCREENS = new Map<string, { View: FunctionComponent<Address>; needs?: keyof Rights }>([
  ['board', { View: BoardScreen }],
  ['play', { View: PlayScreen, needs: 'play' }],
  ['results', { View: ResultsScreen, needs: 'report' }],
  ['runs', { View: RunsScreen }],
  ['groups', { View: GroupsScreen }],
  ['seasons', { View: SeasonsScreen }],
  ['tournaments', { View: TournamentsScreen }],
  ['games', { View: GameScreen }],
  ['players', { View: PlayerScreen }],
  ['changes', { View: ChangesScreen }],
  ['history', { View: HistoryScreen }],
  ['audit', { View: AuditScreen }],
  ['organise', { View: OrganiseScreen, needs: 'organise' }],
  ['leagues', { View: LeaguesScreen }],
]);

function Screen(at: Address): JSX.Element {
  const { may, link } = useLeague();
  const screen = SCREENS.get(at.screen);
  if (!screen) {
    return (
      <Empty icon={Compass} title="There is nothing at this address">
        <LinkButton href={link()}>Go to the leaderboard</LinkButton>
      </Empty>
    );
  }
  if (screen.needs && !may[screen.needs]) {
    return (
      <Empty icon={LockKeyhole} title={`You need a key that may ${screen.needs}`}>
        <LinkButton href={SIGN_IN}>Sign in</LinkButton>
      </Empty>
    );
  }
  return <screen.View {...at} />;
}

function Reconnecting(): JSX.Element {
  return (
    <div role="status">
      {useLiveness() === 'reconnecting' && (
        <p class="reconnecting">
          <WifiOff /> Reconnecting… What you see may be out of date.
        </p>
      )}
    </div>
  );
}

export function Screens(): JSX.Element {
  const { league, me } = useLeague();
  const at = useStore(address);
  const place = `${at.screen}/${at.subject ?? ''}`;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(place);

  // A new screen starts at its top, for the eye and for the keyboard alike.
  useLayoutEffect(() => {
    if (shown.current === place) return;
    shown.current = place;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [place]);

  if (at.screen === 'invitations') return <CodeProjector {...at} />;
  if (at.screen === 'projector') return <Projector {...at} />;
  return (
    <>
      <button class="button primary skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <TopBar screen={at.screen} />
      <main class="page" ref={main} tabIndex={-1}>
        <BreachAlarm />
        {me?.playerId && league.outsideGames.length > 0 && <FailedReport playerId={me.playerId} />}
        <Screen key={place} {...at} />
      </main>
      <Reconnecting />
    </>
  );
}
