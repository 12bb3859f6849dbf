import { Ellipsis, Play, Presentation, Shuffle, UserRoundPlus, UserRoundX } from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { GradebookDialog } from '../gradebooks/gradebook-dialog.js';
import { Button, LinkButton } from '../ui/button.js';
import { Menu } from '../ui/menu.js';
import { ErrorNotice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import { AttendanceDialog, roundsToMiss } from './attendance-dialog.js';
import { EnterDialog, WithdrawDialog } from './entry-dialogs.js';
import { RedrawDialog } from './redraw-dialog.js';
import { CancelDialog, ChangeDialog } from './settings-dialogs.js';
import { isLikeChess, mayPairAgain, type TournamentDialogProps, waitsForOpening } from './use-tournament.js';

type Asking = FunctionComponent<TournamentDialogProps>;

const MarksDialog: Asking = ({ tournament, onClose }) => (
  <GradebookDialog marks={{ tournament: tournament.label }} onClose={onClose} />
);

export function TournamentActions({ tournament }: { tournament: Tournament }): JSX.Element {
  const { label, format, status, rounds, plannedRounds = 0, standings } = tournament;
  const { api, league, may, playerId, link } = useLeague();
  const { tournaments } = api;
  const action = useAction();
  const [Dialog, setDialog] = useState<Asking>();
  const ask = (dialog: Asking) => (): void => setDialog(() => dialog);
  const isOn = status === 'open' || status === 'running';
  const isIn = standings.some((standing) => standing.playerId === playerId && !standing.withdrawn);
  const takesLatecomers =
    format === 'swiss' && status === 'running' && (rounds.length < plannedRounds || mayPairAgain(tournament));
  const takesEntries = !league.closed && (status === 'open' || takesLatecomers);
  const save = (name: string, as: 'gradebook.csv' | 'csv' | 'trf') => (): void =>
    action.run(async () => saveFile(name, await (await tournaments.export(label, { format: as })).blob()));
  return (
    <div class="actions">
      {takesEntries && playerId && !isIn && (
        <Button
          look="primary"
          busy={action.busy}
          onClick={() => action.run(() => tournaments.enter(label, playerId))}
        >
          Enter
        </Button>
      )}
      {may.organise && (status === 'open' || waitsForOpening(tournament)) && (
        <Button
          look="primary"
          icon={Play}
          disabled={standings.length < 2}
          busy={action.busy}
          onClick={() => action.run(() => tournaments.start(label))}
        >
          {status === 'open' ? 'Start now' : `Open round ${rounds.length + 1}`}
        </Button>
      )}
      {may.organise && takesEntries && (
        <Button icon={UserRoundPlus} onClick={ask(EnterDialog)}>
          {status === 'open' ? 'Enter a player' : 'Let a latecomer in'}
        </Button>
      )}
      {(may.organise || isIn) && roundsToMiss(tournament, may.organise).length > 0 && (
        <Button icon={UserRoundX} onClick={ask(AttendanceDialog)}>
          {may.organise ? 'Absences' : 'Miss a round'}
        </Button>
      )}
      {may.organise && mayPairAgain(tournament) && (
        <Button icon={Shuffle} onClick={ask(RedrawDialog)}>
          Pair again
        </Button>
      )}
      <LinkButton icon={Presentation} href={link('projector', { tournament: label })}>
        Projector
      </LinkButton>
      <div class="at-end">
        <Menu trigger={<Ellipsis />} label="More" look="plain icon-only">
          {isOn && may.organise && (
            <Button look="quiet" onClick={ask(ChangeDialog)}>
              Change it
            </Button>
          )}
          <Button look="quiet" onClick={save(`${label}.csv`, may.audit ? 'gradebook.csv' : 'csv')}>
            Save the standings
          </Button>
          {rounds.length > 0 && may.audit && (
            <Button look="quiet" onClick={ask(MarksDialog)}>
              Fill in your school’s file
            </Button>
          )}
          {rounds.length > 0 && isLikeChess(tournament) && (
            <Button look="quiet" onClick={save(`${label}.trf`, 'trf')}>
              Save FIDE’s report
            </Button>
          )}
          {isOn && (may.organise || isIn) && (
            <Button look="quiet" onClick={ask(WithdrawDialog)}>
              {may.organise ? 'Withdraw a player' : 'Withdraw'}
            </Button>
          )}
          {status !== 'cancelled' && may.organise && (
            <Button look="quiet" onClick={ask(CancelDialog)}>
              Cancel it
            </Button>
          )}
        </Menu>
      </div>
      <ErrorNotice error={action.error} />
      {Dialog && <Dialog tournament={tournament} onClose={() => setDialog(undefined)} />}
    </div>
  );
}
