import { CornerDownLeft, Delete } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { CODE_LENGTH, LAST_GUESS } from '../../../src/domain/games/built-in/code-break.js';
import { useLeague } from '../data/league.js';
import { focusAfterClick, useKeys } from '../ui/use-keys.js';
import { Answer, Digits } from './guess-row.js';
import type { TableProps } from './table-props.js';
import { useDraft } from './use-draft.js';

const KEYPAD = Array.from('1234567890');

export function CodeTable({ game, mover, busy, move }: TableProps): JSX.Element {
  const { api } = useLeague();
  const guesses = game.moves.filter((played) => 'guess' in played);
  const guess = useDraft<string>(game.turn);
  const rows = useRef<HTMLOListElement>(null);
  const typed = guess.items.join('');

  function add(digit: string): void {
    if (guess.items.length < CODE_LENGTH) guess.add(digit);
  }

  function submit(): void {
    if (guess.items.length < CODE_LENGTH) return;
    move(() => api.submitGuess(game.id, { guess: guess.items.join(''), turn: game.turn }));
  }

  useKeys((key) => {
    if (!mover) return;
    if (KEYPAD.includes(key)) return () => add(key);
    return (key === 'backspace' && guess.undo) || (key === 'enter' && submit);
  }, rows);

  return (
    <div class="code">
      <ol class="guesses" ref={rows} tabIndex={-1} aria-label="Guesses" aria-live="polite">
        {Array.from({ length: game.status === 'playing' ? LAST_GUESS : guesses.length }, (_, row) => {
          const played = guesses[row];
          const isNext = row === guesses.length;
          return (
            <li key={row} class={isNext ? 'next' : undefined}>
              <Digits digits={played?.guess ?? (isNext ? typed : '')} />
              {played ? (
                <Answer {...played} />
              ) : (
                <span class="answer">{row === LAST_GUESS - 1 && 'Last chance, for a tie'}</span>
              )}
            </li>
          );
        })}
      </ol>
      {game.secret && (
        <p class="secret">
          The code <Digits digits={game.secret} />
        </p>
      )}
      {mover && (
        <div class="keypad" role="group" aria-label="Keypad" onClick={focusAfterClick(rows)}>
          {KEYPAD.map((digit) => (
            <button key={digit} class="tile" aria-disabled={typed.includes(digit)} onClick={() => add(digit)}>
              {digit}
            </button>
          ))}
          <button class="tile undo" aria-label="Delete a digit" onClick={guess.undo}>
            <Delete />
          </button>
          <button class="tile send" aria-disabled={typed.length < CODE_LENGTH} onClick={submit}>
            Guess {busy ? <span class="spinner" /> : <CornerDownLeft />}
          </button>
          <p class="hint">
            Three different digits. Correct: in the right place. Misplaced: in the code, but elsewhere.
          </p>
        </div>
      )}
    </div>
  );
}
