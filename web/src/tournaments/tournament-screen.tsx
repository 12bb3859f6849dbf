import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament, TournamentPairing } from '../../../src/client/index.js';
import { titleOf } from '../../../src/rules/wording.js';
import { useLeague } from '../data/league.js';
import { ResultForm } from '../results/result-form.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Dialog } from '../ui/dialog.js';
import { Notice } from '../ui/notice.js';
import { PageHead } from '../ui/page-head.js';
import { Loaded } from '../ui/states.js';
import { counted, moment } from '../ui/words.js';
import { Bracket, Rounds } from './rounds.js';
import { StandingsTable } from './standings-table.js';
import { TournamentActions } from './tournament-actions.js';
import { FORMAT_NAMES, nameIn, stateOfTournament, useTournament } from './use-tournament.js';

function NextGame({
  tournament,
  playerId,
}: {
  tournament: Tournament;
  playerId: string;
}): JSX.Element | null {
  const { link } = useLeague();
  const pairing = tournament.rounds.at(-1)?.pairings.find(({ playerIds }) => playerIds.includes(playerId));
  if (tournament.status !== 'running' || !pairing) return null;
  const opponent = pairing.playerIds.find((id) => id !== playerId);
  if (pairing.decided)
    return (
      <Notice>
        {opponent ? 'Your part in this round is over.' : 'You have a bye.'} The next round opens when the
        others have finished.
      </Notice>
    );
  const gameId = pairing.gameIds.at(-1);
  return (
    <Card
      title={`You play ${nameIn(tournament, opponent)}`}
      aside={
        gameId && (
          <LinkButton look="primary" href={link(`games/${gameId}`)}>
            Go to the game
          </LinkButton>
        )
      }
    />
  );
}

function Shown({ tournament }: { tournament: Tournament }): JSX.Element {
  const { me, may, playerId, titles } = useLeague();
  const { label, kind, format, status, outside, rounds, standings, startsAt } = tournament;
  const [entering, setEntering] = useState<TournamentPairing>();
  const close = (): void => setEntering(undefined);
  const entryOf = (pairing: TournamentPairing): (() => void) | undefined => {
    const isTheirs = me?.role === 'player' ? pairing.playerIds.includes(playerId ?? '') : may.report;
    return outside && status === 'running' && !pairing.decided && isTheirs
      ? () => setEntering(pairing)
      : undefined;
  };
  const facts = [
    titleOf(kind, titles),
    FORMAT_NAMES[format],
    counted(standings.length, 'player'),
    stateOfTournament(tournament),
    status === 'open' && startsAt && `Starts ${moment(startsAt)}`,
  ];
  const Pairings = format === 'knockout' ? Bracket : Rounds;
  return (
    <>
      <PageHead title={label} lead={facts.filter(Boolean).join(' · ')} />
      <TournamentActions {...tournament} />
      {playerId && <NextGame tournament={tournament} playerId={playerId} />}
      {rounds.length > 0 && (
        <Card title={format === 'knockout' ? 'Bracket' : 'Rounds'}>
          <Pairings tournament={tournament} entryOf={entryOf} />
        </Card>
      )}
      <Card title={rounds.length > 0 ? 'Standings' : 'Entrants'}>
        {standings.length > 0 ? (
          <StandingsTable tournament={tournament} />
        ) : (
          <p class="muted">Nobody has entered yet. Players see this tournament when they sign in.</p>
        )}
      </Card>
      {entering && (
        <Dialog title="Enter the result" onClose={close}>
          <ResultForm
            kind={kind}
            tournament={label}
            given={entering.playerIds.map((id) => [{ id, name: nameIn(tournament, id) }])}
            onDone={close}
          />
        </Dialog>
      )}
    </>
  );
}

export function TournamentScreen({ label }: { label: string }): JSX.Element {
  return (
    <Loaded query={useTournament(label)} rows={6}>
      {(tournament) => <Shown tournament={tournament} />}
    </Loaded>
  );
}
