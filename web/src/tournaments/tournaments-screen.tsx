import { ChevronRight, Plus, Swords } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Page, Tournament } from '../../../src/client/index.js';
import { titleOf } from '../../../src/domain/wording.js';
import type { Address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useHas } from '../data/use-has.js';
import { type Read, useRead } from '../data/use-read.js';
import { GameArt } from '../play/game-art.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { PageHead } from '../ui/page-head.js';
import { CursorPager } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted } from '../ui/words.js';
import { NewTournamentDialog } from './new-tournament-dialog.js';
import { TournamentScreen } from './tournament-screen.js';
import { stateOfTournament, titleOfTournament, TOURNAMENT_NEWS, winnersText } from './use-tournament.js';

function useTournaments(cursor?: string): Read<Page<Tournament>> {
  const { api } = useLeague();
  return useRead(
    'tournaments',
    () => api.tournaments.list({ cursor, limit: 10 }),
    [cursor],
    eventsOfType(...TOURNAMENT_NEWS),
  );
}

function TournamentRows({ items }: { items: Tournament[] }): JSX.Element {
  const { titles, link } = useLeague();
  return (
    <ul class="rows">
      {items.map((tournament) => (
        <li key={tournament.label}>
          <a class="row" href={link(`tournaments/${tournament.label}`)}>
            <GameArt kind={tournament.kind} />
            <span class="grow">
              <b>{titleOfTournament(tournament)}</b>
              <small>
                {titleOf(tournament.kind, titles)} · {counted(tournament.standings.length, 'player')} ·{' '}
                {winnersText(tournament) ?? stateOfTournament(tournament)}
              </small>
            </span>
            <ChevronRight />
          </a>
        </li>
      ))}
    </ul>
  );
}

function OfInterest({ playerId }: { playerId: string }): JSX.Element | null {
  const items = useTournaments().data?.items.filter(
    ({ status, standings }) =>
      status === 'open' ||
      (status === 'running' && standings.some((standing) => standing.playerId === playerId)),
  );
  return items?.length ? (
    <Card title="Tournaments">
      <TournamentRows items={items} />
    </Card>
  ) : null;
}

/** Those that a player can enter, or is playing in. */
export function TournamentInvitations({ playerId }: { playerId: string }): JSX.Element | null {
  return useHas('TournamentCreated') ? <OfInterest playerId={playerId} /> : null;
}

function TournamentList(): JSX.Element {
  const { may } = useLeague();
  const [cursor, setCursor] = useState<string>();
  const [creating, setCreating] = useState(false);
  return (
    <>
      <PageHead
        title="Tournaments"
        lead="The service chooses who meets whom, and the history proves that it chose by the rules."
      >
        {may.organise && (
          <Button look="primary" icon={Plus} onClick={() => setCreating(true)}>
            New tournament
          </Button>
        )}
      </PageHead>
      <div class="card">
        <Loaded query={useTournaments(cursor)}>
          {({ items, next }) => (
            <>
              {items.length === 0 && <Empty icon={Swords} title="No tournaments yet" />}
              <TournamentRows items={items} />
              <CursorPager cursor={cursor} next={next} onTurn={setCursor} />
            </>
          )}
        </Loaded>
      </div>
      {creating && <NewTournamentDialog onClose={() => setCreating(false)} />}
    </>
  );
}

export function TournamentsScreen({ subject, query }: Address): JSX.Element {
  return subject === undefined ? (
    <TournamentList />
  ) : (
    <TournamentScreen label={subject} sheet={query.sheet} />
  );
}
