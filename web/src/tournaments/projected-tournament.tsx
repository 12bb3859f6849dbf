import type { JSX } from 'preact';
import { Loaded } from '../ui/states.js';
import { Bracket, Rounds } from './rounds.js';
import { StandingsTable } from './standings-table.js';
import { stateOfTournament, useTournament } from './use-tournament.js';

const ROWS = 12;

export function ProjectedTournament({ label }: { label: string }): JSX.Element {
  return (
    <Loaded query={useTournament(label)}>
      {(tournament) => (
        <div class="projected stack">
          <h2>{stateOfTournament(tournament)}</h2>
          {tournament.format === 'knockout' && tournament.rounds.length > 0 ? (
            <Bracket tournament={tournament} />
          ) : (
            <StandingsTable tournament={tournament} most={ROWS} />
          )}
          {tournament.format === 'swiss' && tournament.status === 'running' && (
            <Rounds tournament={tournament} />
          )}
        </div>
      )}
    </Loaded>
  );
}
