import { Table2 } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Tournament } from '../../../src/client/index.js';
import { titleOf } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Notice } from '../ui/notice.js';
import { PageHead } from '../ui/page-head.js';
import { Loaded } from '../ui/states.js';
import { counted, moment } from '../ui/words.js';
import { OwnGame } from './own-game.js';
import { Rounds } from './rounds.js';
import { CROSS_TABLE, Sheet } from './sheets.js';
import { StandingsTable } from './standings-table.js';
import { TournamentActions } from './tournament-actions.js';
import {
  FORMAT_NAMES,
  stateOfTournament,
  titleOfTournament,
  useTournament,
  winnersText,
} from './use-tournament.js';

const REASONS: Record<NonNullable<Tournament['reason']>, string> = {
  'too-few': 'it had fewer than two players',
  'no-table': 'it had too few players for a table',
  'no-pairing': 'another round would have had players meet twice',
  closed: 'the league was closed, or had too many tournaments running',
  season: 'the season ended',
  rules: 'its game’s new rules do not take its terms',
  'rules-missing': 'the service does not have its game’s rules',
  'rules-failed': 'its game’s rules failed',
};

function Shown({ tournament }: { tournament: Tournament }): JSX.Element {
  const { playerId, titles, link } = useLeague();
  const { label, kind, format, scoring, seats, status, rounds, standings, startsAt, reason } = tournament;
  const facts = [
    titleOf(kind, titles),
    FORMAT_NAMES[format],
    seats > 2 && `Tables of ${seats}`,
    scoring === 'scores' && 'Ranked by scores',
    counted(standings.length, 'player'),
    stateOfTournament(tournament),
    status === 'open' && startsAt && `Starts ${moment(startsAt)}`,
  ];
  const winners = winnersText(tournament);
  const crossTable = rounds.length > 0 && (
    <LinkButton icon={Table2} href={link(`tournaments/${label}`, { sheet: CROSS_TABLE })}>
      Cross-table
    </LinkButton>
  );
  return (
    <>
      <PageHead title={titleOfTournament(tournament)} lead={facts.filter(Boolean).join(' · ')} />
      {winners && (
        <Notice tone="good">
          <h2>{winners}</h2>
        </Notice>
      )}
      {reason && <Notice>It ended early, because {REASONS[reason]}.</Notice>}
      {playerId && <OwnGame tournament={tournament} playerId={playerId} />}
      <TournamentActions tournament={tournament} />
      {rounds.length > 0 && <Rounds tournament={tournament} />}
      <Card title={rounds.length > 0 ? 'Standings' : 'Entrants'} aside={crossTable}>
        {standings.length > 0 ? (
          <StandingsTable tournament={tournament} />
        ) : (
          <p class="muted">Nobody has entered yet. Players see this tournament when they sign in.</p>
        )}
      </Card>
    </>
  );
}

export function TournamentScreen({ label, sheet }: { label: string; sheet?: string }): JSX.Element {
  return (
    <Loaded query={useTournament(label)} rows={6}>
      {(tournament) =>
        sheet ? <Sheet tournament={tournament} sheet={sheet} /> : <Shown tournament={tournament} />
      }
    </Loaded>
  );
}
