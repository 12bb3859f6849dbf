import type { JSX } from 'preact';
import type { Game, Seat } from '../../../src/client/index.js';
import { listed } from '../../../src/domain/wording.js';
import { useLeague } from '../data/league.js';
import { counted, signed } from '../ui/words.js';
import { awaitedIn } from './awaited.js';
import { earlyEndOf } from './early-end.js';
import { RatingChange } from './rating-change.js';

const OWN_RESULTS = { win: 'You win!', loss: 'You lose', tie: 'It’s a tie' };

function outcomeOf({ seats }: Game, mine: Seat | undefined): string {
  if (mine?.result) return OWN_RESULTS[mine.result];
  const winners = seats.filter(({ result }) => result === 'win');
  if (winners.length > 0) return `${listed(winners.map(({ name }) => name))} won`;
  if (seats.some(({ result }) => result === 'tie')) return 'A tie';
  return seats.length > 1 ? 'Everybody lost' : `${seats[0]?.name ?? ''} lost`;
}

const isOnlyLeaver = ({ seats }: Game, mine: Seat | undefined): boolean =>
  seats.every((seat) => seat.forfeited === (seat === mine));

function headlineOf(game: Game, mine: Seat | undefined): string {
  switch (game.status) {
    case 'waiting':
      return 'Waiting for players';
    case 'reported':
      return `Waiting for ${awaitedIn(game)} to confirm`;
    case 'playing':
      if (mine && game.toMove.includes(mine.playerId)) return 'Your turn';
      return `Waiting for ${awaitedIn(game)}`;
    case 'cancelled':
      if (game.endedBy === 'declined') return 'Declined';
      return game.endedBy === 'timeout' && game.seats.length < game.capacity ? 'Expired' : 'Cancelled';
    case 'voided':
      return 'Voided';
    case 'finished':
      return (
        (isOnlyLeaver(game, mine) ? earlyEndOf(game, mine?.playerId) : undefined) ?? outcomeOf(game, mine)
      );
  }
}

function detailOf(game: Game, seat: Seat | undefined, playerId?: string): string | undefined {
  if (game.status === 'cancelled')
    return `${earlyEndOf(game, playerId) ?? 'It was cancelled'}${game.bid === 0 ? '' : ', so every bid was freed'}.`;
  if (game.status === 'voided') return 'An organiser reversed this game. It no longer counts.';
  if (
    game.status !== 'finished' ||
    seat?.points === undefined ||
    (game.bid === 0 && (game.sides ?? game.tournament ?? game.queued))
  )
    return undefined;
  const change = seat.delta ? `${signed(seat.delta)}, ${seat.delta > 0 ? 'making' : 'leaving'}` : 'Still';
  return `${seat.forfeited ? 'Forfeited: ' : ''}${change} ${counted(seat.points, 'point')}`;
}

/** Whose turn it is, or how the game ended. Screen readers announce each change. */
export function Headline({ game }: { game: Game }): JSX.Element {
  const { playerId } = useLeague();
  const mine = game.seats.find((seat) => seat.playerId === playerId);
  const headline = headlineOf(game, mine);
  const cause = game.status === 'finished' ? earlyEndOf(game, playerId) : undefined;
  const detail = detailOf(game, mine ?? (game.capacity === 1 ? game.seats[0] : undefined), playerId);
  return (
    <div class={`headline ${game.status}`} role="status">
      <h2 key={headline}>{headline}</h2>
      {cause && cause !== headline && <p>{cause}.</p>}
      {detail && <p>{detail}</p>}
      {mine && game.status === 'finished' && <RatingChange game={game} playerId={mine.playerId} />}
    </div>
  );
}
