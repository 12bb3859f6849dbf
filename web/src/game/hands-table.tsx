import { CircleQuestionMark } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game, Hand } from '../../../src/client/index.js';
import { HANDS } from '../../../src/domain/games/built-in/rock-paper-scissors.js';
import { useLeague } from '../data/league.js';
import { HAND_ICONS } from '../play/game-art.js';
import { isSecondPress } from '../ui/steady-taps.js';
import { useKeys } from '../ui/use-keys.js';
import { capitalised } from '../ui/words.js';
import type { TableProps } from './table-props.js';

export function Side({ name, hand }: { name: string; hand: Hand | undefined }): JSX.Element {
  const Icon = hand ? HAND_ICONS[hand] : CircleQuestionMark;
  return (
    <div class="side">
      <bdi class="clip">{name}</bdi>
      <span key={hand} class={`tile hand ${hand ? 'shown' : 'hollow'}`}>
        <Icon />
        {hand && capitalised(hand)}
      </span>
    </div>
  );
}

/** The three hands to choose from, also by their initials. */
export function Throws({
  game,
  busy,
  move,
  send,
}: Pick<TableProps, 'game' | 'busy' | 'move'> & { send: (hand: Hand) => Promise<Game> }): JSX.Element {
  const [sent, setSent] = useState<Hand>();
  const play = (hand: Hand): void =>
    move(() => {
      setSent(hand);
      return send(hand);
    });
  useKeys((key) => {
    const hand = HANDS.find(([initial]) => initial === key);
    return (
      hand &&
      (() => {
        if (!isSecondPress(`${game.id} ${key}`)) play(hand);
      })
    );
  });
  return (
    <div class="throws" role="group" aria-label="Your throw">
      {HANDS.map((hand) => {
        const Icon = HAND_ICONS[hand];
        return (
          <button
            key={hand}
            class="tile"
            data-turn={game.turn}
            aria-keyshortcuts={hand.charAt(0)}
            aria-disabled={busy && hand !== sent}
            onClick={() => play(hand)}
          >
            {busy && hand === sent ? <span class="spinner" role="img" aria-label="Throwing" /> : <Icon />}
            {capitalised(hand)}
            <kbd aria-hidden="true">{hand.charAt(0)}</kbd>
          </button>
        );
      })}
    </div>
  );
}

export function HandsTable({ game, mover, busy, move }: TableProps): JSX.Element {
  const { api } = useLeague();
  const thrown = game.moves.find((played) => 'hand' in played);
  return (
    <>
      <div class="duel">
        <Side name={game.seats[0]?.name ?? ''} hand={thrown?.hand} />
        <span class="versus">vs</span>
        <Side name="Computer" hand={thrown?.computerHand ?? HANDS.find((hand) => hand === game.secret)} />
      </div>
      {mover && <Throws game={game} busy={busy} move={move} send={(hand) => api.throwHand(game.id, hand)} />}
    </>
  );
}
