import type { FunctionComponent, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Game, GameKind } from '../../../src/client/index.js';
import { gameIdOf } from '../../../src/rules/events.js';
import { GAMES } from '../../../src/rules/games/index.js';
import type { Address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { ErrorNotice } from '../ui/notice.js';
import { useTitle } from '../ui/page-head.js';
import { Loaded } from '../ui/states.js';
import { CodeTable } from './code-table.js';
import { Deadline } from './deadline.js';
import { FairnessCard, SealedCard } from './fairness-card.js';
import { GameActions } from './game-actions.js';
import { HandsTable } from './hands-table.js';
import { Headline } from './headline.js';
import { MoveByMove } from './move-by-move.js';
import { stakesOf } from './stakes.js';
import type { TableProps } from './table-props.js';
import { witness } from './witness.js';
import { ZapTable } from './zap-table.js';

const TABLES: Record<GameKind, FunctionComponent<TableProps>> = {
  'rock-paper-scissors': HandsTable,
  'code-break': CodeTable,
  'word-zap': ZapTable,
};

function Stage({ game, onChange }: { game: Game; onChange: (game: Game) => void }): JSX.Element {
  const { playerId } = useLeague();
  const action = useAction();
  const stage = useRef<HTMLElement>(null);
  const mover = game.turnOf === playerId ? playerId : undefined;
  const Table = TABLES[game.kind];
  const { title } = GAMES[game.kind];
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

export function GameScreen({ subject: gameId = '' }: Address): JSX.Element {
  const { api } = useLeague();
  const game = useQuery(
    () => api.game(gameId).then(witnessed),
    [],
    (event) => gameIdOf(event) === gameId,
  );
  return (
    <Loaded query={game} rows={6}>
      {(shown) => (
        <div class="split">
          <Stage game={shown} onChange={(changed) => game.put(witnessed(changed))} />
          <div class="stack">
            {shown.deadline ? <SealedCard game={shown} /> : <FairnessCard game={shown} />}
            <MoveByMove gameId={gameId} />
          </div>
        </div>
      )}
    </Loaded>
  );
}

function witnessed(game: Game): Game {
  witness(game);
  return game;
}
