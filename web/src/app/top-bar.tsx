import {
  ChevronsUpDown,
  ClipboardPen,
  Gamepad2,
  ScrollText,
  ShieldCheck,
  SlidersHorizontal,
  Trophy,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { useMyTurns } from '../play/use-my-turns.js';
import { useReports } from '../results/reports.js';
import { AccountMenu } from './account-menu.js';
import { Logo } from './logo.js';

export function TopBar({ screen }: { screen: string }): JSX.Element {
  const { league, offered, title, me, may, link } = useLeague();
  const turns = useMyTurns();
  const own = me?.playerId ?? undefined;
  const reports = useReports(own, own !== undefined).filter(({ toMove }) => toMove.includes(own ?? ''));
  const current =
    screen === 'games'
      ? 'play'
      : ['players', 'changes', 'runs', 'groups', 'seasons', 'tournaments'].includes(screen)
        ? 'board'
        : screen;
  const tabs = [
    { name: 'board', text: 'Board', Icon: Trophy, shown: true },
    {
      name: 'play',
      text: 'Play',
      Icon: Gamepad2,
      shown: may.play && (offered.length > 0 || turns > 0),
      count: turns,
    },
    {
      name: 'results',
      text: 'Results',
      Icon: ClipboardPen,
      shown: may.report && league.outsideGames.length > 0,
      count: reports.length,
    },
    { name: 'history', text: 'History', Icon: ScrollText, shown: true },
    { name: 'audit', text: 'Audit', Icon: ShieldCheck, shown: true },
    { name: 'organise', text: 'Organise', Icon: SlidersHorizontal, shown: may.organise },
  ];
  return (
    <header class="top-bar">
      <a href={link()} aria-label="playledger: leaderboard" class="home">
        <Logo />
      </a>
      {me?.league ? (
        <span class="league-name clip">{title}</span>
      ) : (
        <a class="league-name" href={link('leagues')} aria-label={`${title}: change league`}>
          <span class="clip">{title}</span> <ChevronsUpDown />
        </a>
      )}
      <nav aria-label="Main">
        {tabs
          .filter(({ shown }) => shown)
          .map(({ name, text, Icon, count = 0 }) => (
            <a key={name} href={link(name === 'board' ? '' : name)} aria-current={name === current && 'page'}>
              <Icon />
              {text}
              {count > 0 && (
                <span class="count">
                  {count}
                  <span class="unseen"> waiting for you</span>
                </span>
              )}
            </a>
          ))}
      </nav>
      <AccountMenu />
    </header>
  );
}
