import type { JSX } from 'preact';
import { LIMITS } from '../../../src/domain/limits.js';
import { useLeague } from '../data/league.js';
import { FormDialog } from '../ui/dialog.js';
import { CheckField, NumberField, TextField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { titleOfTournament, type TournamentDialogProps } from './use-tournament.js';

export function HoldField({ defaultChecked }: { defaultChecked: boolean }): JSX.Element {
  return (
    <CheckField
      label="Hold each round until I open it"
      hint="So there is time to mend a result, and to mark who is absent."
      name="hold"
      defaultChecked={defaultChecked}
    />
  );
}

export function ChangeDialog({ tournament, onClose }: TournamentDialogProps): JSX.Element {
  const { api } = useLeague();
  const { label, title, hold, format, rounds, plannedRounds } = tournament;
  function change(entries: Entries): Promise<unknown> {
    const asked = entries.number('rounds') || plannedRounds;
    return api.tournaments.update(label, {
      title: entries.text('title').trim() || null,
      hold: entries.ticked('hold'),
      rounds: asked === plannedRounds ? undefined : asked,
    });
  }
  return (
    <FormDialog title="Change the tournament" confirm="Save" onClose={onClose} onSubmit={change}>
      <TextField label="Title" name="title" defaultValue={title} optional />
      {format === 'swiss' && rounds.length !== plannedRounds && (
        <NumberField
          label="Rounds"
          name="rounds"
          defaultValue={plannedRounds}
          min={Math.max(1, rounds.length)}
          max={LIMITS.entrants}
          optional
        />
      )}
      <HoldField defaultChecked={hold} />
    </FormDialog>
  );
}

export function CancelDialog({ tournament, onClose }: TournamentDialogProps): JSX.Element {
  const { api } = useLeague();
  return (
    <FormDialog
      title={`Cancel ${titleOfTournament(tournament)}?`}
      confirm="Cancel the tournament"
      danger
      onClose={onClose}
      onSubmit={() => api.tournaments.cancel(tournament.label)}
    >
      <p>Its open games are cancelled too, and it has no winner. It cannot be taken up again.</p>
    </FormDialog>
  );
}
