import type { FunctionComponent, JSX } from 'preact';
import type { Address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { JoiningTab } from '../links/joining-tab.js';
import { LinksTab } from '../links/links-tab.js';
import { BoardsTab } from '../scores/boards-tab.js';
import { PageHead } from '../ui/page-head.js';
import { WebhooksTab } from '../webhooks/webhooks-tab.js';
import { GamesTab } from './games-tab.js';
import { ImportTab } from './import-tab.js';
import { PlayersTab } from './players-tab.js';
import { SettingsTab } from './settings-tab.js';
import { SnapshotsTab } from './snapshots-tab.js';

interface Tab {
  name: string;
  text: string;
  View: FunctionComponent<Address>;
}

const PLAYERS: Tab = { name: 'players', text: 'Players', View: PlayersTab };
const TABS: Tab[] = [
  PLAYERS,
  { name: 'boards', text: 'Score boards', View: BoardsTab },
  { name: 'import', text: 'Import', View: ImportTab },
  { name: 'joining', text: 'Join by code', View: JoiningTab },
  { name: 'links', text: 'Sign-in links', View: LinksTab },
  { name: 'games', text: 'Games', View: GamesTab },
  { name: 'snapshots', text: 'Snapshots', View: SnapshotsTab },
  { name: 'webhooks', text: 'Webhooks', View: WebhooksTab },
  { name: 'settings', text: 'Settings', View: SettingsTab },
];

export function OrganiseScreen(at: Address): JSX.Element {
  const { scoreBoards, scoresOnly, link } = useLeague();
  const unused = scoresOnly ? 'games' : scoreBoards.length === 0 && 'boards';
  const tabs = TABS.filter(({ name }) => name !== unused || name === at.subject);
  const current = tabs.find(({ name }) => name === at.subject) ?? PLAYERS;
  return (
    <>
      <PageHead title="Organise" />
      <nav class="tabs" aria-label="Organise">
        {tabs.map((tab) => (
          <a
            key={tab.name}
            class="chip"
            href={link(`organise/${tab.name}`)}
            aria-current={tab === current && 'page'}
          >
            {tab.text}
          </a>
        ))}
        {!scoresOnly && (
          <>
            <a class="chip" href={link('tournaments')}>
              Tournaments
            </a>
            <a class="chip" href={link('seasons')}>
              Seasons
            </a>
          </>
        )}
      </nav>
      <current.View {...at} />
    </>
  );
}
