import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { StatementLine } from '../../../src/client/index.js';
import { counted, figure, moment } from '../ui/words.js';
import { outline, ticksFor } from './chart-scale.js';

/** Each line of the statement gets the same width, since games come in bursts with days between them. */
export function PointsChart({
  lines,
  unit = 'point',
}: {
  lines: Pick<StatementLine, 'points' | 'at'>[];
  unit?: string;
}): JSX.Element {
  const [pointed, setPointed] = useState<number>();
  const last = lines.length - 1;
  const { ticks, low, high, x, y, path } = useMemo(() => {
    const totals = lines.map(({ points }) => points);
    const drawn = outline(totals).map((index) => [index, totals[index] ?? 0] as const);
    const low = Math.min(...drawn.map(([, points]) => points));
    const high = Math.max(...drawn.map(([, points]) => points));
    const ticks = ticksFor(low, high);
    const [bottom = 0, top = 1] = [ticks[0], ticks.at(-1)];
    const x = (index: number): number => (index / last) * 100;
    const y = (points: number): number => ((top - points) / (top - bottom)) * 100;
    return {
      ticks,
      low,
      high,
      x,
      y,
      path: `M${drawn.map(([index, points]) => `${x(index)} ${y(points)}`).join('L')}`,
    };
  }, [lines]);
  const index = pointed ?? last;
  const [first, line, latest] = [lines[0], lines[index], lines[last]];
  if (!first || !line || !latest) return <></>;

  return (
    <div
      class="chart"
      role="img"
      aria-label={`From ${first.points} to ${latest.points} ${unit}s. The lowest was ${low}, and the highest ${high}.`}
    >
      <p class="readout">
        <b>{counted(line.points, unit)}</b> {moment(line.at)}
      </p>
      <div class="ticks">
        {ticks.map((tick) => (
          <span key={tick}>{figure(tick)}</span>
        ))}
      </div>
      <div
        class="plot"
        onPointerLeave={() => setPointed(undefined)}
        onPointerMove={({ currentTarget, clientX }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          setPointed(Math.round(Math.min(1, Math.max(0, (clientX - left) / width)) * last));
        }}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path class="grid" d={ticks.map((tick) => `M0 ${y(tick)}H100`).join('')} />
          <path class="area" d={`${path}V100H0Z`} />
          <path class="line" d={path} />
        </svg>
        <span class="dot" style={{ left: `${x(index)}%`, top: `${y(line.points)}%` }} />
      </div>
      <p class="dates">
        <span>{moment(first.at)}</span>
        <span>{moment(latest.at)}</span>
      </p>
    </div>
  );
}
