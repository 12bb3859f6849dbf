import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../ui/button.js';
import { useKeys } from '../ui/use-keys.js';

const STEP_MS = 900;

interface ControlsProps {
  /** From 1 to `end`. */
  step: number;
  end: number;
  label: string;
  /** Whether the step is on the screen yet. Playing waits for that, so it goes no faster than the service. */
  settled: boolean;
  onStep: (step: number) => void;
}

export function ReplayControls({ step, end, label, settled, onStep }: ControlsProps): JSX.Element {
  const [playing, setPlaying] = useState(false);
  const stopAt = (to: number) => (): void => {
    setPlaying(false);
    onStep(Math.min(end, Math.max(1, to)));
  };

  function toggle(): void {
    if (!playing && step === end) onStep(1);
    setPlaying(!playing);
  }

  useEffect(() => {
    if (step === end) setPlaying(false);
  }, [step]);
  useEffect(() => {
    if (!playing || !settled || step === end) return;
    const timer = setTimeout(() => onStep(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, settled, step, onStep]);

  const keys = new Map([
    ['home', stopAt(1)],
    ['arrowleft', stopAt(step - 1)],
    [' ', toggle],
    ['arrowright', stopAt(step + 1)],
    ['end', stopAt(end)],
  ]);
  useKeys((key) => keys.get(key));

  return (
    <>
      <div class="replay-buttons">
        <Button
          look="quiet"
          icon={ChevronFirst}
          label="First turn"
          disabled={step === 1}
          onClick={stopAt(1)}
        />
        <Button icon={ChevronLeft} label="Turn before" disabled={step === 1} onClick={stopAt(step - 1)} />
        <Button
          look="primary"
          icon={playing ? Pause : Play}
          label={playing ? 'Pause the replay' : 'Play the replay'}
          onClick={toggle}
        />
        <Button icon={ChevronRight} label="Next turn" disabled={step === end} onClick={stopAt(step + 1)} />
        <Button
          look="quiet"
          icon={ChevronLast}
          label="The end"
          disabled={step === end}
          onClick={stopAt(end)}
        />
      </div>
      <div class="track" style={{ '--share': (step - 1) / Math.max(1, end - 1) }}>
        <input
          type="range"
          aria-label="Turn"
          aria-valuetext={label}
          min={1}
          max={end}
          value={step}
          onInput={(event) => stopAt(event.currentTarget.valueAsNumber)()}
        />
      </div>
    </>
  );
}
