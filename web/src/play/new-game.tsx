import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Kind, Player } from '../../../src/client/index.js';
import { LIMITS } from '../../../src/rules/limits.js';
import { isReleasedKind, type ReleasedKind } from '../../../src/rules/play/kinds.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { anyOf } from '../ui/words.js';
import { BidPicker } from './bid-picker.js';
import { GameArt } from './game-art.js';
import { OpenDialog } from './open-dialog.js';
import { useSeating } from './use-seating.js';

const FIRST_BID = 10;

const PITCHES: Record<ReleasedKind, string> = {
  'rock-paper-scissors': 'One throw against the computer.',
  'code-break': 'Find three secret digits in four guesses.',
  'word-zap': 'Spell away your letters before your friends do.',
};

function pitchOf({ kind, seats: { min, max } }: Kind): string {
  if (isReleasedKind(kind)) return PITCHES[kind];
  return max === 1
    ? 'A game for one player.'
    : `A game for ${min === max ? max : `${min} to ${max}`} players.`;
}

const isForSeveral = ({ seats }: Kind): boolean => seats.max > 1;

export function NewGame({ player }: { player: Player }): JSX.Element {
  const { kinds } = useLeague();
  const friendlies = anyOf(kinds.filter(isForSeveral).map(({ title }) => title));
  const most = Math.min(player.available ?? 0, LIMITS.bid);
  const [typed, setTyped] = useState<string>();
  const bid = typed ?? String(Math.min(FIRST_BID, most));
  const [chosen, setChosen] = useState<Kind>();
  const form = useRef<HTMLFormElement>(null);
  const seating = useSeating();
  const action = useAction();

  function choose(offered: Kind): void {
    if (!form.current?.reportValidity()) return;
    setChosen(offered);
    if (isForSeveral(offered)) return;
    action.run(() => seating.open({ kind: offered.kind, playerId: player.id, bid: Number(bid) }));
  }

  return (
    <section class="stack" aria-label="New game">
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        {most > 0 ? (
          <BidPicker bid={bid} most={most} onChange={setTyped} />
        ) : (
          <Notice>You have no points to bid. A friendly game of {friendlies} costs nothing.</Notice>
        )}
      </form>
      <ErrorNotice error={action.error} />
      <div class="thirds">
        {kinds.map((offered) => (
          <button
            key={offered.kind}
            class="game-card"
            data-kind={offered.kind}
            disabled={most === 0 && !isForSeveral(offered)}
            onClick={() => choose(offered)}
          >
            <GameArt kind={offered.kind} />
            <b>{offered.title}</b> <span class="pitch">{pitchOf(offered)}</span>
            <span class="go">
              {action.busy && chosen?.kind === offered.kind ? <span class="spinner" /> : <ArrowRight />}
            </span>
          </button>
        ))}
      </div>
      {chosen && isForSeveral(chosen) && (
        <OpenDialog
          offered={chosen}
          playerId={player.id}
          bid={Number(bid)}
          onClose={() => setChosen(undefined)}
        />
      )}
    </section>
  );
}
