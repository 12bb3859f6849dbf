import { Download, Play, Presentation, UserRoundPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { Button, LinkButton } from '../ui/button.js';
import { Dialog, FormDialog } from '../ui/dialog.js';
import { ErrorNotice } from '../ui/notice.js';
import { PlayerPicker } from '../ui/player-picker.js';
import { saveFile } from '../ui/save-file.js';

export function TournamentActions({ label, status, standings }: Tournament): JSX.Element {
  const { api, may, playerId, link } = useLeague();
  const { tournaments } = api;
  const action = useAction();
  const [asking, setAsking] = useState<'enter' | 'withdraw' | 'leave' | 'cancel'>();
  const close = (): void => setAsking(undefined);
  const isOn = status === 'open' || status === 'running';
  const own = standings.find((standing) => standing.playerId === playerId);
  const format = may.audit ? 'gradebook.csv' : 'csv';
  const save = async (): Promise<void> =>
    saveFile(`${label}.csv`, await (await tournaments.export(label, { format })).blob());
  return (
    <div class="actions">
      {status === 'open' && playerId && !own && (
        <Button
          look="primary"
          busy={action.busy}
          onClick={() => action.run(() => tournaments.enter(label, playerId))}
        >
          Enter
        </Button>
      )}
      {status === 'open' && may.organise && (
        <>
          <Button
            look="primary"
            icon={Play}
            disabled={standings.length < 2}
            busy={action.busy}
            onClick={() => action.run(() => tournaments.start(label))}
          >
            Start now
          </Button>
          <Button icon={UserRoundPlus} onClick={() => setAsking('enter')}>
            Enter a player
          </Button>
        </>
      )}
      <LinkButton icon={Presentation} href={link('projector', { tournament: label })}>
        Projector
      </LinkButton>
      <Button icon={Download} label="Save the standings" onClick={() => action.run(save)} />
      {isOn && (may.organise || (own && !own.withdrawn)) && (
        <Button look="quiet" onClick={() => setAsking(may.organise ? 'withdraw' : 'leave')}>
          {may.organise ? 'Withdraw a player' : 'Withdraw'}
        </Button>
      )}
      {isOn && may.organise && (
        <Button look="quiet" onClick={() => setAsking('cancel')}>
          Cancel it
        </Button>
      )}
      <ErrorNotice error={action.error} />
      {(asking === 'enter' || asking === 'withdraw') && (
        <Dialog
          title={asking === 'enter' ? 'Who enters?' : 'Who withdraws, and forfeits what remains?'}
          onClose={close}
        >
          <PlayerPicker onPick={({ id }) => tournaments[asking](label, id).then(close)} />
        </Dialog>
      )}
      {asking === 'leave' && playerId && (
        <FormDialog
          title="Withdraw?"
          confirm="Withdraw"
          danger
          onClose={close}
          onSubmit={() => tournaments.withdraw(label, playerId)}
        >
          <p>
            {status === 'open'
              ? 'You can enter again until it starts.'
              : 'You forfeit your open game, and cannot come back.'}
          </p>
        </FormDialog>
      )}
      {asking === 'cancel' && (
        <FormDialog
          title={`Cancel ${label}?`}
          confirm="Cancel the tournament"
          danger
          onClose={close}
          onSubmit={() => tournaments.cancel(label)}
        >
          <p>Its open games are cancelled too. It cannot be taken up again.</p>
        </FormDialog>
      )}
    </div>
  );
}
