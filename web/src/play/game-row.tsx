import type { ComponentChildren, JSX } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { titleOf } from '../../../src/domain/wording.js';
import { partyOf } from '../../../src/domain/games/guests.js';
import { useLeague } from '../data/league.js';
import { stakesOf, termsOf } from '../game/stakes.js';
import { GameArt } from './game-art.js';
import { usePlayers } from './use-players.js';

/** Such as "Word Zap with Ada, Bo". */
export function useGameName(game: Game): string {
  const { kind, seats } = game;
  const { titles, playerId } = useLeague();
  const unseated = partyOf(game)
    .slice(seats.length)
    .filter((id) => id !== playerId);
  const guests = usePlayers(unseated, game.id) ?? [];
  const others = [...seats.filter((seat) => seat.playerId !== playerId), ...guests].map(({ name }) => name);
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
          {[stakesOf(game), termsOf(game)].filter(Boolean).join(' · ')} · {state}
        </small>
      </span>
      {children}
    </li>
  );
}

export const seatsTaken = ({ seats, capacity }: Game): string => `${seats.length} of ${capacity} seats taken`;
