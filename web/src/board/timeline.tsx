import { CalendarClock, Flag, Pause, Play, SkipForward } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Leaderboard } from '../../../src/client/index.js';
import { useHead } from '../data/live.js';
import { Button } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { Field } from '../ui/fields.js';
import { figure, moment } from '../ui/words.js';
import { useFirstBoard } from './use-first-board.js';
import { useSnapshots } from './use-snapshots.js';

const REPLAY_STEPS = 60;
const REPLAY_STEP_MS = 400;
/** About the events of one game, so that a short history does not stand still between steps. */
const SHORTEST_STEP = 5;

interface TimelineProps {
  at: string | undefined;
  shown: Leaderboard<unknown> | undefined;
  /** Whether `shown` is the board at `at` yet. A replay waits for that, so it goes at the service's pace. */
  settled: boolean;
  /** With no `at`, back to the present. */
  onMove: (at?: string) => void;
}

function timeOf(board: Leaderboard<unknown> | undefined): string {
  if (!board) return 'In the past';
  return board.at ? moment(board.at) : 'Before the start';
}

/** The page shows times to the minute, so the board of 10:42 must hold all that it dates 10:42. */
function endOfMinute(typed: string): string {
  return new Date(new Date(typed).setSeconds(59, 999)).toISOString();
}

export function Timeline({ at, shown, settled, onMove }: TimelineProps): JSX.Element {
  const [replaying, setReplaying] = useState(false);
  const [askingDate, setAskingDate] = useState(false);
  const snapshots = useSnapshots().data ?? [];
  const head = useHead().position;
  // A slider with no length would draw its thumb at the left end.
  const first = Math.min(useFirstBoard(), Math.max(1, head - 1));
  const position = at === undefined ? head : /^\d+$/.test(at) ? Number(at) : (shown?.position ?? head);
  const share = (of: number): number => Math.min(1, Math.max(0, (of - first) / Math.max(1, head - first)));

  const slideTo = (to: number): void => onMove(to >= head ? undefined : String(to));

  function stopAt(to?: string): void {
    setReplaying(false);
    onMove(to);
  }

  function toggleReplay(): void {
    if (!replaying && at === undefined) slideTo(first);
    setReplaying(!replaying);
  }

  useEffect(() => {
    if (at === undefined) setReplaying(false);
    if (!replaying || !settled || at === undefined) return;
    const step = Math.max(SHORTEST_STEP, Math.ceil((head - first) / REPLAY_STEPS));
    const timer = setTimeout(() => slideTo(position + step), shown?.total ? REPLAY_STEP_MS : 0);
    return () => clearTimeout(timer);
  }, [replaying, settled, at]);

  return (
    <section class="timeline card" aria-label="Time travel">
      <Button
        icon={replaying ? Pause : Play}
        label={replaying ? 'Pause the replay' : 'Replay the history'}
        onClick={toggleReplay}
      />
      <div class="track" style={{ '--share': share(position) }}>
        {snapshots.map(({ label, position }) => (
          <span key={label} class="mark" style={{ '--share': share(position) }} />
        ))}
        <input
          type="range"
          aria-label="Position in the history"
          aria-valuetext={at === undefined ? 'Now' : `Event ${position} of ${head}`}
          min={first}
          max={head}
          value={position}
          onInput={(event) => {
            setReplaying(false);
            slideTo(event.currentTarget.valueAsNumber);
          }}
        />
      </div>
      <p class="when">
        <b class="clip">{at === undefined ? 'Now' : timeOf(shown)}</b>
        <small class="clip">
          Event {figure(position)} of {figure(head)}
        </small>
      </p>
      <div class="jumps">
        <Button look="quiet" icon={CalendarClock} label="Go to a date" onClick={() => setAskingDate(true)} />
        <Button
          look="quiet"
          icon={SkipForward}
          label="Back to now"
          disabled={at === undefined}
          onClick={() => stopAt()}
        />
      </div>
      {snapshots.length > 0 && (
        <div class="snapshots">
          {snapshots.map(({ label }) => (
            <button
              key={label}
              class="chip"
              aria-pressed={at === `snapshot:${label}`}
              onClick={() => stopAt(`snapshot:${label}`)}
            >
              <Flag /> {label}
            </button>
          ))}
        </div>
      )}
      {askingDate && (
        <FormDialog
          title="Go to a date"
          confirm="Show the board"
          onClose={() => setAskingDate(false)}
          onSubmit={(entries) => stopAt(endOfMinute(entries.text('when')))}
        >
          <Field label="Date and time">
            {(wiring) => (
              <input {...wiring} name="when" type="datetime-local" max="9999-01-01T00:00" required />
            )}
          </Field>
        </FormDialog>
      )}
    </section>
  );
}
