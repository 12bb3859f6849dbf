import { Ban, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { JsonObject, ScoredPlayer } from '../../../src/client/index.js';
import { scoreText } from '../../../src/formats/score-sheet.js';
import { useLeague } from '../data/league.js';
import { BanDialog } from '../organise/player-dialogs.js';
import { Button } from '../ui/button.js';
import { Dialog, FormDialog } from '../ui/dialog.js';
import { NoteField, noteIn } from '../ui/note-field.js';
import { toast } from '../ui/toasts.js';
import { moment } from '../ui/words.js';
import type { ScoreBoard } from './score-words.js';

/** A run as it was when it was opened. A live row may move on to another, which must not be voided in its place. */
export interface OpenedRun {
  id: string;
  player: { id: string; name: string };
  at: string;
  /** Its values, in words. */
  summary: string;
  metadata?: JsonObject;
  voided?: boolean;
}

/** The run that counts in a row. */
export function runOfRow(
  { scoreId, id, name, at, value, metadata }: ScoredPlayer,
  board: ScoreBoard,
): OpenedRun {
  const text = scoreText(value, board);
  const summary = `${board.title}: ${board.keep === 'sum' ? `${text} in all, of which this run is the last` : text}`;
  return { id: scoreId, player: { id, name }, at, summary, metadata };
}

interface RunProps {
  run: OpenedRun;
  onClose: () => void;
}

function VoidDialog({ run, onClose }: RunProps): JSX.Element {
  const { api } = useLeague();
  return (
    <FormDialog
      title={`Void this run of ${run.player.name}?`}
      confirm="Void the run"
      danger
      onClose={onClose}
      onSubmit={(entries) =>
        api.scores.void(run.id, noteIn(entries)).then(() => toast('The run was voided.'))
      }
    >
      <p>Each of its boards will be as if it had never been sent. This cannot be undone.</p>
      <NoteField about={run.player.name} />
    </FormDialog>
  );
}

export function RunDialog({ run, onClose }: RunProps): JSX.Element {
  const { may } = useLeague();
  const [task, setTask] = useState<'void' | 'ban'>();
  if (task === 'void') return <VoidDialog run={run} onClose={onClose} />;
  if (task === 'ban') return <BanDialog player={run.player} onClose={onClose} />;
  return (
    <Dialog title={`A run of ${run.player.name}`} onClose={onClose}>
      <div class="stack">
        <p>
          <b>{run.summary}</b>
          <br />
          <span class="muted">
            {moment(run.at)}
            {run.voided && ' · Voided'}
          </span>
        </p>
        {run.metadata ? (
          <pre class="unbroken">{JSON.stringify(run.metadata, undefined, 2)}</pre>
        ) : (
          <p class="muted">It has no metadata.</p>
        )}
        {may.organise && (
          <div class="actions">
            {!run.voided && (
              <Button icon={Undo2} onClick={() => setTask('void')}>
                Void the run
              </Button>
            )}
            <Button icon={Ban} onClick={() => setTask('ban')}>
              Ban the player
            </Button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
