import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament, TournamentPairing } from '../../../src/client/index.js';
import { seatedAt } from '../../../src/domain/tournaments/records.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { markSeen } from '../results/failed-report.js';
import { ReportText } from '../results/reports.js';
import { ResultForm } from '../results/result-form.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorNotice } from '../ui/notice.js';
import { isGame, nameIn } from './use-tournament.js';

interface PairingProps {
  tournament: Tournament;
  pairing: TournamentPairing;
}

function Report({ gameId }: { gameId: string }): JSX.Element | null {
  const { api, may, me } = useLeague();
  const action = useAction();
  const game = useRead('report', () => api.game(gameId), [gameId]).data;
  if (!game) return null;
  const isOwn = game.reporterId === me?.playerId;
  const mayConfirm = may.organise || game.toMove.includes(me?.playerId ?? '');
  function reject(): void {
    if (game && isOwn) markSeen(game);
    action.run(() => api.rejectResult(gameId));
  }
  return (
    <>
      <small class="report">
        Reported: <ReportText game={game} />
      </small>
      {mayConfirm && (
        <Button look="primary" busy={action.busy} onClick={() => action.run(() => api.confirmResult(gameId))}>
          Confirm
        </Button>
      )}
      {(mayConfirm || isOwn) && (
        <Button disabled={action.busy} onClick={reject}>
          {isOwn ? 'Take it back' : 'Reject'}
        </Button>
      )}
      <ErrorNotice error={action.error} />
    </>
  );
}

/** With `mends`, that game is voided once its right result has been given. */
function ResultDialog(props: PairingProps & { mends?: string; onClose: () => void }): JSX.Element {
  const { tournament, pairing, mends, onClose } = props;
  const { api } = useLeague();
  const action = useAction();
  async function voidOld(): Promise<void> {
    // An earlier try may have voided it, and then failed to enter the new result.
    if (mends && (await api.game(mends)).status !== 'voided')
      await api.voidGame(mends, 'The result was entered wrongly.');
  }
  return (
    <Dialog title={mends ? 'Mend the result' : 'Enter the result'} onClose={onClose}>
      <div class="stack">
        {mends && <p class="muted">The old result is voided. Rounds that were paired since stand.</p>}
        <ResultForm
          kind={tournament.kind}
          tournament={tournament.label}
          given={seatedAt(pairing).map((id) => [{ id, name: nameIn(tournament, id) }])}
          beforeEntering={mends ? voidOld : undefined}
          onDone={onClose}
        />
        {mends && (
          <Button look="quiet" busy={action.busy} onClick={() => action.run(() => voidOld().then(onClose))}>
            It has no result yet
          </Button>
        )}
        <ErrorNotice error={action.error} />
      </div>
    </Dialog>
  );
}

/** What the viewer may do about the result of a pairing that is played elsewhere. */
export function PairingControls({ tournament, pairing }: PairingProps): JSX.Element | null {
  const { me, may } = useLeague();
  const [dialog, setDialog] = useState<{ mends?: string }>();
  const { playerIds, gameIds, decided, reported } = pairing;
  const gameId = gameIds.at(-1);
  if (!tournament.outside || tournament.status === 'cancelled') return null;
  const mayEnter = me?.role === 'player' ? playerIds.includes(me.playerId ?? '') : may.report;
  return (
    <>
      {reported && <Report key={reported.gameId} gameId={reported.gameId} />}
      {!reported && !decided && isGame(pairing) && mayEnter && (
        <Button onClick={() => setDialog({})}>Enter the result</Button>
      )}
      {decided && gameId && may.organise && (
        <Button look="quiet" onClick={() => setDialog({ mends: gameId })}>
          {gameIds.length > 1 ? 'Mend the last game' : 'Mend'}
        </Button>
      )}
      {dialog && (
        <ResultDialog {...{ tournament, pairing }} {...dialog} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
