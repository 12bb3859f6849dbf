import type { JSX } from 'preact';
import { type Intent, settled, unsure } from '../data/intents.js';
import { useStore } from '../data/store.js';
import { Button } from './button.js';
import { Notice } from './notice.js';
import { messageOf } from './words.js';

const CALLED: Record<string, string> = {
  rematches: 'bid',
  games: 'bid',
  seats: 'bid',
  moves: 'move',
  throws: 'throw',
  guesses: 'guess',
  words: 'word',
  passes: 'pass',
  resignations: 'resignation',
  corrections: 'correction',
  voids: 'void',
  snapshots: 'snapshot',
  imports: 'import',
};

function called({ path }: Intent): string {
  return `Your ${CALLED[path.split('/').at(-1) ?? ''] ?? 'change'}`;
}

/** Says which writes have had no answer yet. */
export function Unsure(): JSX.Element | null {
  const [intent] = useStore(unsure);
  if (!intent) return null;
  return (
    <Notice tone="warning">
      {called(intent)} has no answer yet, but this may have gone through. Do not repeat it: it will count once
      when the service answers.
    </Notice>
  );
}

function outcomeText({ intent, outcome }: (typeof settled.value)[number]): string {
  if (outcome === 'done') return `${called(intent)} from before went through.`;
  if (outcome === 'unknown')
    return `${called(intent)} from before never got an answer. History shows whether it went through.`;
  return `${called(intent)} from before did not go through. ${messageOf(outcome)}`;
}

/** On every screen: the writes that are in doubt, and what became of those that no screen waits for. */
export function Unsettled(): JSX.Element {
  const outcomes = useStore(settled);
  return (
    <div class="unsettled" role="status">
      <Unsure />
      {outcomes.map((each) => (
        <Notice key={each.intent.idempotencyKey} tone={each.outcome === 'done' ? 'good' : 'warning'}>
          <span>{outcomeText(each)}</span>
          <Button onClick={() => settled.set(settled.value.filter((other) => other !== each))}>OK</Button>
        </Notice>
      ))}
    </div>
  );
}
