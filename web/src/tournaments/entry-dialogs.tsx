import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { Dialog, FormDialog } from '../ui/dialog.js';
import { SelectField } from '../ui/fields.js';
import { type Named, PlayerPicker } from '../ui/player-picker.js';
import { toast } from '../ui/toasts.js';
import { useQuestion } from '../ui/use-question.js';
import { mayPairAgain, type TournamentDialogProps } from './use-tournament.js';

export function EnterDialog({ tournament, onClose }: TournamentDialogProps): JSX.Element {
  const { tournaments } = useLeague().api;
  const [question, ask] = useQuestion();
  async function enter({ id, name }: Named): Promise<void> {
    const entered = await tournaments.enter(tournament.label, id);
    const round = entered.rounds.length;
    const playsNow =
      mayPairAgain(entered) &&
      (await ask({
        title: `Pair round ${round} again?`,
        text: `${name} is entered. Round ${round} has no result yet, so they can still play in it. Other boards may change.`,
        yes: 'Pair again',
        no: 'Keep the pairings',
      }));
    if (playsNow) await tournaments.redraw(tournament.label);
    else if (round > 0) toast(`${name} is entered, and is in the next pairings that are made.`);
    onClose();
  }
  return (
    <>
      <Dialog title="Who enters?" onClose={onClose}>
        <PlayerPicker onPick={enter} mayAdd />
      </Dialog>
      {question}
    </>
  );
}

/** An organiser chooses who withdraws. */
export function WithdrawDialog({ tournament, onClose }: TournamentDialogProps): JSX.Element {
  const { api, may, playerId: own = '' } = useLeague();
  const { label, format, status, standings } = tournament;
  const [playerId, setPlayerId] = useState(may.organise ? '' : own);
  const entrants = standings
    .filter(({ withdrawn }) => !withdrawn)
    .map(({ playerId: id, name }): [string, string] => [id, name]);
  async function withdraw(): Promise<void> {
    if (!playerId) throw new Error('Choose who withdraws.');
    await api.tournaments.withdraw(label, playerId);
  }
  return (
    <FormDialog title="Withdraw?" confirm="Withdraw" danger onClose={onClose} onSubmit={withdraw}>
      {may.organise && (
        <SelectField
          label="Player"
          value={playerId}
          options={[['', 'Choose…'], ...entrants]}
          onChange={setPlayerId}
        />
      )}
      <p>
        {status === 'open'
          ? 'Entering again is possible until it starts.'
          : format === 'swiss'
            ? 'An open game is forfeited, and missed rounds score 0. An absence is enough to miss one round.'
            : 'Every game that remains is forfeited, and there is no coming back.'}
      </p>
    </FormDialog>
  );
}
