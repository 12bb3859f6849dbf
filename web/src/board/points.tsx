import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { scoreText } from '../../../src/formats/score-sheet.js';
import type { ScoreBoard } from '../scores/score-words.js';
import { figure } from '../ui/words.js';

/** A figure of so many characters needs smaller type on a phone, to leave room for the name. */
const LONG_FROM = 9;

export const figureOn = (scores: ScoreBoard | undefined, value: number): string =>
  scores ? scoreText(value, scores) : figure(value);

/** A total that shows, for a moment, by how much it has just moved. */
export function Points({ points, scores }: { points: number; scores?: ScoreBoard }): JSX.Element {
  const last = useRef({ points, delta: 0 });
  if (last.current.points !== points) last.current = { points, delta: points - last.current.points };
  const { delta } = last.current;
  const text = figureOn(scores, points);
  const isBetter = scores?.order === 'low' ? delta < 0 : delta > 0;
  return (
    <span class={text.length < LONG_FROM ? 'points' : 'points long'}>
      {delta !== 0 && (
        <span
          key={points}
          class={`moved ${isBetter ? 'up' : 'down'}`}
          data-delta={(delta > 0 ? '+' : '−') + figureOn(scores, Math.abs(delta))}
          aria-hidden="true"
        />
      )}
      {text}
    </span>
  );
}
