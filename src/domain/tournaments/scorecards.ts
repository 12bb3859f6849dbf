// What each player did in each round, which is all that pairing and ranking read.
import { BLACK, type Colour, WHITE } from './colours.js';
import { absentIn, isDecided, type Pairing, type PairingGame, pointsIn, type Tournament } from './records.js';

export type Rounds = readonly (readonly Pairing[])[];

export interface RoundEntry {
  /** `played` includes a pairing that is still open. `forfeit` is one that was decided with no game played. */
  kind: 'played' | 'forfeit' | 'bye' | 'unpaired';
  opponent?: string;
  points: number;
  /** The games won, by forfeit too. */
  wins: number;
  /** Of the games that were played. */
  colours: Colour[];
}

/** Whether a tournament that has started did so under the first rules, which lie with the upcasters. */
export function hasFirstRules({ edition }: Tournament): boolean {
  return edition === undefined;
}

function wasPlayed({ id, points, forfeited }: PairingGame): boolean {
  return id !== undefined && !forfeited?.length && points?.some(Boolean) === true;
}

function entryOf({ format, gamesPerPairing }: Tournament, pairing: Pairing, side: number): RoundEntry {
  const { games, playerIds } = pairing;
  const opponent = playerIds[1 - side];
  if (opponent === undefined)
    return { kind: 'bye', points: format === 'swiss' ? gamesPerPairing : 0, wins: 0, colours: [] };
  const colours = games.flatMap((game, index): Colour[] =>
    wasPlayed(game) ? [index % 2 === side ? WHITE : BLACK] : [],
  );
  return {
    kind: colours.length === 0 && isDecided(pairing) ? 'forfeit' : 'played',
    opponent,
    points: pointsIn(pairing)[side] ?? 0,
    wins: games.filter(({ points }) => points?.[side] === 1).length,
    colours,
  };
}

/** From each entrant, in seeding order, to an entry for every round so far. */
export function scorecardsOf(tournament: Tournament, rounds: Rounds): Map<string, RoundEntry[]> {
  const { playerIds, gamesPerPairing } = tournament;
  const cards = new Map(
    playerIds.map((id) => [
      id,
      rounds.map((): RoundEntry => ({ kind: 'unpaired', points: 0, wins: 0, colours: [] })),
    ]),
  );
  for (const [index, round] of rounds.entries()) {
    for (const { playerId, points } of absentIn(tournament, index + 1)) {
      const entry = cards.get(playerId)?.[index];
      if (entry) entry.points = points * gamesPerPairing;
    }
    for (const pairing of round) {
      for (const [side, id] of pairing.playerIds.entries())
        cards.get(id)?.splice(index, 1, entryOf(tournament, pairing, side));
    }
  }
  return cards;
}

export function totalOf(
  card: readonly RoundEntry[],
  figure: (entry: RoundEntry, index: number) => number,
): number {
  return card.reduce((total, entry, index) => total + figure(entry, index), 0);
}

export function scoreOf(card: readonly RoundEntry[] = []): number {
  return totalOf(card, ({ points }) => points);
}

export function isFreeWin({ kind, points }: RoundEntry): boolean {
  return kind === 'bye' || (kind === 'forfeit' && points > 0);
}
