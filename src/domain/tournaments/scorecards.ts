// What each player did in each round, which is all that pairing and ranking read.
import { BLACK, type Colour, WHITE } from './colours.js';
import { absentIn, isDecided, type Pairing, type PairingGame, pointsIn, type Tournament } from './records.js';

export type Rounds = readonly (readonly Pairing[])[];

export interface RoundEntry {
  /** `played` includes a pairing that is still open. `forfeit` is one that was decided with no game played. */
  kind: 'played' | 'forfeit' | 'bye' | 'unpaired';
  opponents: string[];
  /** In the pairing's first game, from 0. */
  seat: number;
  points: number;
  /** The games that a Swiss makes good: a bye's, half an absence's, and by scores those that others' withdrawal took. */
  owed: number;
  /** The games that they sat at, and that have ended. */
  games: number;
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

function emptyEntry(kind: RoundEntry['kind'], owed = 0): RoundEntry {
  return { kind, opponents: [], seat: 0, points: 0, owed, games: 0, wins: 0, colours: [] };
}

function entryOf(
  { format, scoring, gamesPerPairing }: Tournament,
  pairing: Pairing,
  side: number,
): RoundEntry {
  const { games, playerIds } = pairing;
  if (playerIds.length < 2) return emptyEntry('bye', format === 'swiss' ? gamesPerPairing : 0);
  const colours = games.flatMap((game, index): Colour[] =>
    wasPlayed(game) ? [index % 2 === side ? WHITE : BLACK] : [],
  );
  const ended = games.filter(({ points, without }) => points && !without?.includes(playerIds[side] ?? ''));
  const taken = ended.filter(({ id, points }) => id === undefined && points?.[side]);
  return {
    kind: playerIds.length === 2 && colours.length === 0 && isDecided(pairing) ? 'forfeit' : 'played',
    opponents: playerIds.toSpliced(side, 1),
    seat: side,
    points: pointsIn(pairing)[side] ?? 0,
    owed: scoring && format === 'swiss' ? taken.length : 0,
    games: ended.filter(({ id }) => id !== undefined).length,
    wins: games.filter(({ points }) => points?.[side] === 1).length,
    colours,
  };
}

/** Each game that is owed counts as a win, or by scores as the mean of the player's games so far. */
function madeGood({ scoring }: Tournament, card: RoundEntry[]): RoundEntry[] {
  const worth = scoring
    ? scoreOf(card) /
      Math.max(
        1,
        totalOf(card, ({ games }) => games),
      )
    : 1;
  return card.map((entry) => (entry.owed ? { ...entry, points: entry.points + entry.owed * worth } : entry));
}

/** From each entrant, in seeding order, to an entry for every round so far. */
export function scorecardsOf(tournament: Tournament, rounds: Rounds): Map<string, RoundEntry[]> {
  const { playerIds, gamesPerPairing } = tournament;
  const cards = new Map(playerIds.map((id) => [id, rounds.map(() => emptyEntry('unpaired'))]));
  for (const [index, round] of rounds.entries()) {
    for (const { playerId, points } of absentIn(tournament, index + 1))
      cards.get(playerId)?.splice(index, 1, emptyEntry('unpaired', points * gamesPerPairing));
    for (const pairing of round) {
      for (const [side, id] of pairing.playerIds.entries())
        cards.get(id)?.splice(index, 1, entryOf(tournament, pairing, side));
    }
  }
  return new Map([...cards].map(([id, card]) => [id, madeGood(tournament, card)]));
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

export function isFreeWin({ kind, wins }: RoundEntry): boolean {
  return kind === 'bye' || (kind === 'forfeit' && wins > 0);
}
