import type { Bid, Game, LeagueClient } from '../../../src/client/index.js';
import { isSameJson } from '../../../src/domain/fields.js';
import { awaitedGuests } from '../../../src/domain/games/guests.js';

type Wanted = Pick<Game, 'kind' | 'bid' | 'capacity'> & Pick<Bid, 'dictionary' | 'terms'>;

/** The oldest waiting game that one of these opponents has opened for this player, and that is the same game. */
export async function counterpartOf(
  api: LeagueClient,
  wanted: Wanted,
  playerId: string,
  opponents: readonly string[],
): Promise<Game | undefined> {
  const lists = await Promise.all(
    opponents.map((opponent) => api.games({ playerId: opponent, status: 'waiting', kind: wanted.kind })),
  );
  const isSame = ({ bid, capacity, dictionary, terms }: Game): boolean =>
    bid === wanted.bid &&
    capacity === wanted.capacity &&
    dictionary === (wanted.dictionary ?? dictionary) &&
    isSameJson(terms, wanted.terms ?? terms);
  return lists
    .flatMap(({ items }) => items)
    .filter((game) => awaitedGuests(game).includes(playerId) && isSame(game))
    .sort((a, b) => (a.id < b.id ? -1 : 1))[0];
}
