import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { GameKind, Player } from '../../../src/client/index.js';
import { GAME_KINDS, GAMES } from '../../../src/rules/games/index.js';
import { LIMITS } from '../../../src/rules/limits.js';
import { useAction } from '../data/use-action.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { BidPicker } from './bid-picker.js';
import { GameArt } from './game-art.js';
import { useSeating } from './use-seating.js';
import { ZapDialog } from './zap-dialog.js';

const FIRST_BID = 10;

const PITCHES: Record<GameKind, string> = {
  'rock-paper-scissors': 'One throw against the computer.',
  'code-break': 'Find three secret digits in four guesses.',
  'word-zap': 'Spell away your letters before your friends do.',
};

export function NewGame({ player }: { player: Player }): JSX.Element {
  const most = Math.min(player.available ?? 0, LIMITS.bid);
  const [typed, setTyped] = useState<string>();
  const bid = typed ?? String(Math.min(FIRST_BID, most));
  const [chosen, setChosen] = useState<GameKind>();
  const form = useRef<HTMLFormElement>(null);
  const seating = useSeating();
  const action = useAction();

  function choose(kind: GameKind): void {
    if (!form.current?.reportValidity()) return;
    setChosen(kind);
    if (GAMES[kind].betweenPlayers) return;
    action.run(() => seating.open({ kind, playerId: player.id, bid: Number(bid) }));
  }

  return (
    <section class="stack" aria-label="New game">
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        {most > 0 ? (
          <BidPicker bid={bid} most={most} onChange={setTyped} />
        ) : (
          <Notice>You have no points to bid. A friendly game of Word Zap costs nothing.</Notice>
        )}
      </form>
      <ErrorNotice error={action.error} />
      <div class="thirds">
        {GAME_KINDS.map((kind) => (
          <button
            key={kind}
            class="game-card"
            data-kind={kind}
            disabled={most === 0 && !GAMES[kind].betweenPlayers}
            onClick={() => choose(kind)}
          >
            <GameArt kind={kind} />
            <b>{GAMES[kind].title}</b> <span class="pitch">{PITCHES[kind]}</span>
            <span class="go">
              {action.busy && chosen === kind ? <span class="spinner" /> : <ArrowRight />}
            </span>
          </button>
        ))}
      </div>
      {chosen === 'word-zap' && (
        <ZapDialog playerId={player.id} bid={Number(bid)} onClose={() => setChosen(undefined)} />
      )}
    </section>
  );
}
