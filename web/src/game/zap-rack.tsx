import { Delete, Plus, Zap } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { focusAfterClick, useKeys } from '../ui/use-keys.js';
import type { TableProps } from './table-props.js';
import { useDraft } from './use-draft.js';

/** The rack of the player on turn, whose letters are tapped or typed into a word. */
export function ZapRack({ game, mover, busy, move }: TableProps): JSX.Element {
  const { api } = useLeague();
  const letters = Array.from(game.seats.find(({ playerId }) => playerId === mover)?.letters ?? '');
  const word = useDraft<number>(game.turn);
  const tray = useRef<HTMLDivElement>(null);
  const acting = { playerId: mover, turn: game.turn };

  function submit(): void {
    if (word.items.length === 0) return;
    move(() =>
      api.playWord(game.id, { ...acting, word: word.items.map((place) => letters[place]).join('') }),
    );
  }

  useKeys((key) => {
    const place = letters.findIndex((letter, at) => letter === key && !word.items.includes(at));
    if (place >= 0) return () => word.add(place);
    return (key === 'backspace' && word.undo) || (key === 'enter' && submit);
  }, tray);

  return (
    <div class="zap-turn" onClick={focusAfterClick(tray)}>
      <div class="tray" ref={tray} tabIndex={-1} role="group" aria-label="Your word" aria-live="polite">
        {word.items.length === 0 && <span class="hint">Tap or type letters to make a word</span>}
        {word.items.map((place) => (
          <button key={place} class="tile" onClick={() => word.remove(place)}>
            {letters[place]}
          </button>
        ))}
      </div>
      <div class="rack" role="group" aria-label="Your letters">
        {letters.map((letter, place) => {
          const used = word.items.includes(place);
          return (
            <button
              key={place}
              class={used ? 'tile hollow' : 'tile'}
              aria-pressed={used}
              onClick={() => (used ? word.remove(place) : word.add(place))}
            >
              {letter}
            </button>
          );
        })}
      </div>
      <div class="zap-moves">
        <button class="tile undo" aria-label="Take back a letter" onClick={word.undo}>
          <Delete />
        </button>
        <button
          class="tile undo"
          data-turn={game.turn}
          onClick={() => move(() => api.passTurn(game.id, acting))}
        >
          <Plus /> Pass
        </button>
        <button class="tile send" aria-disabled={word.items.length === 0} onClick={submit}>
          {busy ? <span class="spinner" /> : <Zap />} Play word
        </button>
      </div>
      <p class="hint">The first empty rack wins. A pass draws one more letter.</p>
    </div>
  );
}
