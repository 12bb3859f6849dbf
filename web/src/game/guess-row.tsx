import type { JSX } from 'preact';
import { CODE_LENGTH, type PlayedGuess } from '../../../src/domain/games/built-in/code-break.js';

export function Digits({ digits }: { digits: string }): JSX.Element {
  return (
    <span class="digits">
      {Array.from({ length: CODE_LENGTH }, (_, place) => (
        <span key={place} class={digits[place] ? 'tile' : 'tile hollow'}>
          {digits[place]}
        </span>
      ))}
    </span>
  );
}

export function Answer({ correct, misplaced }: PlayedGuess): JSX.Element {
  const pegOf = (place: number): string =>
    place < correct ? 'correct' : place < correct + misplaced ? 'misplaced' : 'absent';
  return (
    <span class="answer">
      <span class="pegs">
        {Array.from({ length: CODE_LENGTH }, (_, place) => (
          <span key={place} class={`peg ${pegOf(place)}`} />
        ))}
      </span>
      {correct} correct, {misplaced} misplaced
    </span>
  );
}
