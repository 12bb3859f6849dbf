import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { labelAt, spanOf } from '../../../src/domain/scores/periods.js';
import type { BoardChoice } from '../board/board-choice.js';
import { LinkButton } from '../ui/button.js';
import { PERIODS } from './score-words.js';

interface ChooserProps {
  choice: BoardChoice;
  /** The label of the period that the service answered with. */
  shown?: string;
  linkTo: (period?: string) => string;
}

export function PeriodChooser({
  choice: { scores, period },
  shown,
  linkTo,
}: ChooserProps): JSX.Element | null {
  if (!scores?.period) return null;
  const kind = scores.period;
  const { now, previous } = PERIODS[kind];
  const span = spanOf(kind, shown ?? '');
  return (
    <nav class="tabs periods" aria-label="Periods">
      <a class="chip" href={linkTo()} aria-current={period === undefined && 'page'}>
        {now}
      </a>
      <a class="chip" href={linkTo('previous')} aria-current={period === 'previous' && 'page'}>
        {previous}
      </a>
      {span && (
        <span class="actions">
          <LinkButton
            look="quiet"
            icon={ChevronLeft}
            label="Earlier"
            href={linkTo(labelAt(kind, span.fromMs - 1))}
          />
          <span class="muted">{shown}</span>
          {period !== undefined && (
            <LinkButton
              look="quiet"
              icon={ChevronRight}
              label="Later"
              href={linkTo(period === 'previous' ? undefined : labelAt(kind, span.untilMs))}
            />
          )}
        </span>
      )}
    </nav>
  );
}
