import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { SelectField } from '../ui/fields.js';
import { ErrorNotice } from '../ui/notice.js';
import { mayPairAgain, type TournamentDialogProps } from './use-tournament.js';

const CHOICES = [
  [undefined, 'Plays'],
  [0, 'Absent'],
  [0.5, 'Absent, ½'],
] as const;

/** The rounds that can still be missed. Only an organiser can have the present one paired again. */
export function roundsToMiss(tournament: Tournament, isOrganiser: boolean): number[] {
  const { format, status, rounds, plannedRounds = 1 } = tournament;
  if (format !== 'swiss' || (status !== 'open' && status !== 'running')) return [];
  const first = rounds.length + (isOrganiser && mayPairAgain(tournament) ? 0 : 1);
  return Array.from({ length: plannedRounds - first + 1 }, (_, index) => first + index);
}

function Attendance(props: { tournament: Tournament; round: number; id: string; name: string }): JSX.Element {
  const { tournament, round, id: playerId, name } = props;
  const { api, may } = useLeague();
  const action = useAction();
  const now = tournament.absences.find((each) => each.playerId === playerId && each.round === round)?.points;
  const mark = (points?: 0 | 0.5): Promise<unknown> =>
    points === undefined
      ? api.tournaments.markPresent(tournament.label, playerId, round)
      : api.tournaments.markAbsent(tournament.label, { playerId, round, points });
  return (
    <li class="attendance">
      <div class="actions" role="group" aria-label={name}>
        <bdi class="name">{name}</bdi>
        {CHOICES.filter(([points]) => may.organise || !points || points === now).map(([points, text]) => (
          <button
            key={text}
            type="button"
            class="chip"
            aria-pressed={points === now}
            onClick={() => points !== now && action.run(() => mark(points))}
          >
            {text}
          </button>
        ))}
      </div>
      <ErrorNotice error={action.error} />
    </li>
  );
}

/** An organiser marks anybody, and a player only themselves. */
export function AttendanceDialog({ tournament, onClose }: TournamentDialogProps): JSX.Element {
  const { api, may, playerId: own } = useLeague();
  const action = useAction();
  const choices = roundsToMiss(tournament, may.organise);
  const [round, setRound] = useState(choices[0] ?? 1);
  const entrants = tournament.standings
    .filter(({ playerId, withdrawn }) => !withdrawn && (may.organise || playerId === own))
    .sort((a, b) => a.name.localeCompare(b.name));
  const isPaired = round === tournament.rounds.length;
  const pairAgain = (): Promise<void> => api.tournaments.redraw(tournament.label).then(onClose);
  return (
    <Dialog title={may.organise ? 'Who is absent?' : 'Miss a round'} onClose={onClose}>
      <div class="stack">
        <SelectField
          label="Round"
          hint={isPaired ? 'It is paired already, so pair it again when you have marked them.' : undefined}
          value={String(round)}
          options={choices.map((each) => [String(each), `Round ${each}`])}
          onChange={(chosen) => setRound(Number(chosen))}
        />
        <ul class="rows">
          {entrants.map(({ playerId, name }) => (
            <Attendance key={playerId} tournament={tournament} round={round} id={playerId} name={name} />
          ))}
        </ul>
        <ErrorNotice error={action.error} />
        <Button look="primary" busy={action.busy} onClick={isPaired ? () => action.run(pairAgain) : onClose}>
          {isPaired ? `Pair round ${round} again` : 'Done'}
        </Button>
      </div>
    </Dialog>
  );
}
