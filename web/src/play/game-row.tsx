import type { ComponentChildren, JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { titleOf } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { stakesOf } from '../game/stakes.js';
import { GameArt } from './game-art.js';

/** Such as "Word Zap with Ada, Bo". */
export function useGameName({ kind, seats }: Game): string {
  const { titles, playerId } = useLeague();
  const others = seats.filter((seat) => seat.playerId !== playerId).map(({ name }) => name);
  return titleOf(kind, titles) + (others.length > 0 ? ` with ${others.join(', ')}` : '');
}

export function GameRow(props: {
  game: Game;
  state: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  const { game, state, children } = props;
  return (
    <li class="row">
      <GameArt kind={game.kind} />
      <span class="grow">
        <b>{useGameName(game)}</b>
        <small>
          {stakesOf(game)} · {state}
        </small>
      </span>
      {children}
    </li>
  );
}

export const seatsTaken = ({ seats, capacity }: Game): string => `${seats.length} of ${capacity} seats taken`;
