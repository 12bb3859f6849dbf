import type { JSX } from 'preact';
import type { Game, Seat } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { counted, signed } from '../ui/words.js';

const OWN_RESULTS = { win: 'You win!', loss: 'You lose', tie: 'It’s a tie' };

function outcomeOf({ seats }: Game, mine: Seat | undefined): string {
  if (mine?.result) return OWN_RESULTS[mine.result];
  const winner = seats.find(({ result }) => result === 'win');
  if (winner) return `${winner.name} won`;
  return seats.some(({ result }) => result === 'tie') ? 'A tie' : `${seats[0]?.name ?? ''} lost`;
}

function headlineOf(game: Game, mine: Seat | undefined): string {
  switch (game.status) {
    case 'waiting':
      return 'Waiting for players';
    case 'playing':
      if (game.turnOf === mine?.playerId) return 'Your turn';
      return `Waiting for ${game.seats.find(({ playerId }) => playerId === game.turnOf)?.name ?? 'a move'}`;
    case 'cancelled':
      return 'Cancelled';
    case 'voided':
      return 'Voided';
    case 'finished':
      return outcomeOf(game, mine);
  }
}

function detailOf(game: Game, seat: Seat | undefined): string | undefined {
  if (game.status === 'cancelled') return 'It never began, so every bid was freed.';
  if (game.status === 'voided') return 'An organiser reversed this game. It no longer counts.';
  if (game.status !== 'finished' || seat?.points === undefined) return undefined;
  const change = seat.delta ? `${signed(seat.delta)}, ${seat.delta > 0 ? 'making' : 'leaving'}` : 'Still';
  return `${seat.forfeited ? 'Forfeited: ' : ''}${change} ${counted(seat.points, 'point')}`;
}

/** Whose turn it is, or how the game ended. Screen readers announce each change. */
export function Headline({ game }: { game: Game }): JSX.Element {
  const { playerId } = useLeague();
  const mine = game.seats.find((seat) => seat.playerId === playerId);
  const headline = headlineOf(game, mine);
  const detail = detailOf(game, mine ?? (game.capacity === 1 ? game.seats[0] : undefined));
  return (
    <div class={`headline ${game.status}`} role="status">
      <h2 key={headline}>{headline}</h2>
      {detail && <p>{detail}</p>}
    </div>
  );
}
