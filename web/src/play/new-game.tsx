import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Kind, Player } from '../../../src/client/index.js';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { isFirstKind, type FirstKind } from '../../../src/domain/games/kinds.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { BidPicker } from './bid-picker.js';
import { GameArt } from './game-art.js';
import { NoPoints } from './no-points.js';
import { OpenDialog } from './open-dialog.js';
import { useMeans } from './use-means.js';
import { useSeating } from './use-seating.js';

const PITCHES: Record<FirstKind, string> = {
  'rock-paper-scissors': 'One throw against the computer.',
  'code-break': 'Find three secret digits in four guesses.',
  'word-zap': 'Spell away your letters before your friends do.',
};

function pitchOf({ kind, seats: { min, max } }: Kind): string {
  if (isFirstKind(kind)) return PITCHES[kind];
  if (kind === DUEL) return 'Sealed throws against another player.';
  return max === 1
    ? 'A game for one player.'
    : `A game for ${min === max ? max : `${min} to ${max}`} players.`;
}

const isForSeveral = ({ seats }: Kind): boolean => seats.max > 1;

const hasChoices = (offered: Kind): boolean => isForSeveral(offered) || offered.terms !== undefined;

interface NewGameProps {
  player: Player;
  /** As typed. */
  bid: string;
  onBid: (bid: string) => void;
}

export function NewGame({ player, bid, onBid }: NewGameProps): JSX.Element {
  const { offered: kinds } = useLeague();
  const { most = 0, barred } = useMeans();
  // The bid is the one at the tap: the field may change behind the dialog.
  const [chosen, setChosen] = useState<{ offered: Kind; bid: number }>();
  const form = useRef<HTMLFormElement>(null);
  const seating = useSeating();
  const action = useAction();

  function choose(offered: Kind): void {
    const isFriendly = isForSeveral(offered) && (most === 0 || Number(bid) === 0);
    if (action.busy || !(isFriendly || form.current?.reportValidity())) return;
    setChosen({ offered, bid: isFriendly ? 0 : Number(bid) });
    if (hasChoices(offered)) return;
    action.run(() => seating.bid({ kind: offered.kind, playerId: player.id, bid: Number(bid) }));
  }

  if (kinds.length === 0) return <Notice>This league offers no games to play here.</Notice>;
  if (barred) return <Notice>{barred}</Notice>;
  return (
    <section class="stack" aria-label="New game">
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        {most > 0 ? <BidPicker bid={bid} most={most} onChange={onBid} /> : <NoPoints />}
      </form>
      <ErrorNotice error={action.error} />
      <div class={kinds.length % 3 === 1 ? 'thirds pairs' : 'thirds'}>
        {kinds.map((offered) => (
          <button
            key={offered.kind}
            class="game-card"
            data-kind={offered.kind}
            data-stakes={hasChoices(offered) ? undefined : ''}
            disabled={most === 0 && !isForSeveral(offered)}
            onClick={() => choose(offered)}
          >
            <GameArt kind={offered.kind} />
            <b>{offered.title}</b> <span class="pitch">{pitchOf(offered)}</span>
            <span class="go">
              {action.busy && chosen?.offered.kind === offered.kind ? (
                <span class="spinner" />
              ) : (
                <ArrowRight />
              )}
            </span>
          </button>
        ))}
      </div>
      {chosen && hasChoices(chosen.offered) && (
        <OpenDialog {...chosen} playerId={player.id} onClose={() => setChosen(undefined)} />
      )}
    </section>
  );
}
