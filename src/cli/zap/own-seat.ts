import type { Game } from '../../client/index.js';
import { openGamesOf, stakeText, type Table } from '../seating.js';
import { say } from '../terminal.js';
import { listed } from '../wording.js';
import { askSeats, openGame, type Terms, termsOf } from './terms.js';

const MOST_OFFERS = 5;

function namesOf({ seats }: Game): string {
  return listed(seats.map(({ name }) => name));
}

/** A player's key holds one seat: in an unfinished game, in someone else's, or in a new one that others join. */
export async function seatOnePlayer(table: Table, playerId: string, asked: Partial<Terms>): Promise<Game> {
  const { league, keyboard } = table;
  for (const game of await openGamesOf(league, playerId)) {
    if (game.kind !== 'word-zap' || game.seats.some((seat) => seat.playerId === playerId && seat.forfeited))
      continue;
    say(`You have an unfinished game ${stakeText(game)}, with ${namesOf(game)} seated.`);
    if (await keyboard.confirm('Continue it')) return game;
  }

  const waiting = await league.games({ kind: 'word-zap', status: 'waiting', limit: 100 });
  const offers = waiting.items.filter(
    ({ seats, bid, dictionary }) =>
      seats.every((seat) => seat.playerId !== playerId) &&
      bid === (asked.bid ?? bid) &&
      dictionary === (asked.dictionary ?? dictionary),
  );
  for (const game of offers.slice(0, MOST_OFFERS)) {
    say(`A game of ${game.capacity} players ${stakeText(game)} is waiting, with ${namesOf(game)} seated.`);
    if (await keyboard.confirm('Join it')) return league.joinGame(game.id, { playerId });
  }
  return openGame(league, playerId, await askSeats(keyboard), termsOf(asked));
}
