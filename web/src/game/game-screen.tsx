import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Game, Receipt } from '../../../src/client/index.js';
import { isFirstKind } from '../../../src/domain/games/kinds.js';
import { titleOf } from '../../../src/domain/wording.js';
import type { Address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { eventsOfGame } from '../data/triggers.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { ErrorNotice } from '../ui/notice.js';
import { useTitle } from '../ui/page-head.js';
import { Loaded } from '../ui/states.js';
import { Deadline } from './deadline.js';
import { FairnessCard, SealedCard } from './fairness-card.js';
import { GameActions } from './game-actions.js';
import { Headline } from './headline.js';
import { MoveByMove } from './move-by-move.js';
import { canBeReplayed, Replay } from './replay.js';
import { stakesOf } from './stakes.js';
import { tableOf } from './table-of.js';
import { witness } from './witness.js';

function Stage({ game, onChange }: { game: Game; onChange: (game: Game) => void }): JSX.Element {
  const { playerId, titles } = useLeague();
  const action = useAction();
  const stage = useRef<HTMLElement>(null);
  const mover = game.toMove.find((awaited) => awaited === playerId);
  const Table = tableOf(game);
  const title = titleOf(game.kind, titles);
  useTitle(mover ? `Your turn · ${title}` : title);
  useEffect(() => {
    action.clear();
    // The control that made the last move may be gone, and the focus with it.
    if (document.activeElement === document.body) stage.current?.focus({ preventScroll: true });
  }, [game.turn, game.status]);
  return (
    <section class="stage" data-kind={game.kind} ref={stage} tabIndex={-1} aria-label={title}>
      <div class="stage-head">
        <h1>{title}</h1>
        <span class="stake">{stakesOf(game)}</span>
      </div>
      <Headline game={game} />
      <Table
        game={game}
        mover={mover}
        busy={action.busy}
        move={(send) => action.run(() => send().then(onChange))}
      />
      <ErrorNotice error={action.error} />
      <div class="stage-foot">
        {game.deadline && <Deadline at={game.deadline} />}
        <GameActions game={game} onChange={onChange} />
      </div>
    </section>
  );
}

export function GameScreen({ subject: gameId = '', query }: Address): JSX.Element {
  const { api, may, playerId } = useLeague();
  const viewer = may.organise ? playerId : undefined;
  const [isWatched, setIsWatched] = useState(false);
  const game = useRead(
    'game',
    () => api.game(gameId, { playerId: viewer }).then(witness),
    [gameId, viewer],
    eventsOfGame(gameId, isWatched),
  );
  const isOthers = game.data?.seats.every((seat) => seat.playerId !== playerId) ?? isWatched;
  useEffect(() => setIsWatched(isOthers), [isOthers]);
  // Seats may see different things, and an organiser both changes seats and writes for others.
  const mayBeAnothers = may.organise && game.data !== undefined && !isFirstKind(game.data.kind);

  function show(changed: Game & { receipt?: Receipt }): void {
    witness(changed);
    if (mayBeAnothers) game.reload();
    else game.put(changed, changed.receipt?.position);
  }

  return (
    <Loaded query={mayBeAnothers && game.stale ? { ...game, data: undefined } : game} rows={6}>
      {(shown) => (
        <div class="split">
          {query.turn !== undefined && canBeReplayed(shown) ? (
            <Replay game={shown} query={query} />
          ) : (
            <Stage game={shown} onChange={show} />
          )}
          <div class="stack">
            {!shown.sides && (shown.deadline ? <SealedCard game={shown} /> : <FairnessCard game={shown} />)}
            <MoveByMove key={shown.id} game={shown} isWatched={isWatched} />
          </div>
        </div>
      )}
    </Loaded>
  );
}
