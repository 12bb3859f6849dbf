import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Tournament } from '../../../src/client/index.js';
import { Loaded } from '../ui/states.js';
import { Bracket, PairingBox, PROJECTED_ROWS } from './rounds.js';
import { StandingsTable } from './standings-table.js';
import { isGame, stateOfTournament, useTournament, winnersText } from './use-tournament.js';

const STANDINGS_ROWS = 12;
const TURN_MS = 10_000;

/** The present round. If its boards do not fit, they take turns. */
function Boards({ tournament }: { tournament: Tournament }): JSX.Element {
  const pairings = tournament.rounds.at(-1)?.pairings ?? [];
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const turning = setInterval(() => setTurn((last) => last + 1), TURN_MS);
    return () => clearInterval(turning);
  }, []);
  // Two columns, each with room for so many pairs.
  const boards = 2 * Math.floor((2 * PROJECTED_ROWS) / tournament.seats);
  const first = (turn % Math.ceil(pairings.length / boards)) * boards;
  return (
    <ul class="pairings">
      {pairings.slice(first, first + boards).map((pairing, place) => (
        <PairingBox key={place} tournament={tournament} pairing={pairing} projected />
      ))}
    </ul>
  );
}

function Projected({ tournament }: { tournament: Tournament }): JSX.Element {
  const { format, status, rounds } = tournament;
  const games = rounds.at(-1)?.pairings.filter(isGame).length;
  if (format === 'knockout' && games !== undefined)
    return games > PROJECTED_ROWS ? (
      <Boards tournament={tournament} />
    ) : (
      <Bracket tournament={tournament} projected />
    );
  return (
    <div class="halves">
      {status === 'running' && <Boards tournament={tournament} />}
      <StandingsTable tournament={tournament} most={STANDINGS_ROWS} narrow={status === 'running'} />
    </div>
  );
}

export function ProjectedTournament({ label }: { label: string }): JSX.Element {
  return (
    <Loaded query={useTournament(label)}>
      {(tournament) => (
        <div class="projected stack">
          <h2>
            {[tournament.title, stateOfTournament(tournament), winnersText(tournament)]
              .filter(Boolean)
              .join(' · ')}
          </h2>
          <Projected tournament={tournament} />
        </div>
      )}
    </Loaded>
  );
}
