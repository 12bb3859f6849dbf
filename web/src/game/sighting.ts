import type { Game, PlayedMove } from '../../../src/client/index.js';
import { isSameJson } from '../../../src/domain/fields.js';
import { DUEL, type DuelView } from '../../../src/domain/games/built-in/duel.js';
import { GAMES_WITHOUT_WORDS } from '../../../src/domain/games/built-in/index.js';
import { notationOf } from '../../../src/domain/games/notation.js';

/** Every seat's letters, by how many moves had been made. */
export type Racks = Partial<Record<number, string[]>>;

/** What this browser saw of a game, which the service cannot take back. */
export interface Sighting {
  commitment: string;
  /** The nonce of the last seat that this browser took, by player id. */
  nonces: Record<string, string>;
  /** Each move and rack is kept as it was first shown. */
  moves: PlayedMove[];
  racks?: Racks;
  /** Of a duel, whose moves are sealed. */
  throws?: DuelView['throws'];
  /** A move, a rack or a throw was shown in two ways, of which one must be false. */
  contradicted?: boolean;
}

/** The page never runs an operator's code, and a Game does not give the seals of a duel. */
export function hasRulesOf(game: Game): boolean {
  return !notationOf(GAMES_WITHOUT_WORDS, game).needsSeed;
}

/** A game's moves without the sentences that they gain at its end, which hold names and prove nothing. */
export function bareMovesOf({ moves }: Game): PlayedMove[] {
  return moves.map((played) => {
    const bare = { ...played };
    delete bare.text;
    return bare;
  });
}

export function isDuel(game: Game): boolean {
  return GAMES_WITHOUT_WORDS.find(game)?.kind === DUEL;
}

export function throwsOf({ view }: Game): DuelView['throws'] {
  return (view as DuelView | null)?.throws ?? [];
}

function withThrows(seen: Sighting, shown: DuelView['throws']): Sighting {
  const { throws = [] } = seen;
  const agrees = isSameJson(shown.slice(0, throws.length), throws.slice(0, shown.length));
  return {
    ...seen,
    throws: [...throws, ...shown.slice(throws.length)],
    contradicted: agrees ? seen.contradicted : true,
  };
}

/** Readings may come in any order. Each adds to the earlier ones, and replaces nothing. */
export function withReading(earlier: Sighting | undefined, game: Game): Sighting {
  const seen = earlier ?? { commitment: game.commitment, nonces: {}, moves: [] };
  if (isDuel(game)) return withThrows(seen, throwsOf(game));
  // Moves that cannot be checked would only fill the browser's storage.
  if (!hasRulesOf(game)) return seen;
  const { seats } = game;
  const moves = bareMovesOf(game);
  const isDealt = seats.some(({ letters }) => letters !== undefined);
  const shown = isDealt ? seats.map(({ letters = '' }) => letters) : undefined;
  const known = seen.racks?.[moves.length];
  const agrees =
    moves.slice(0, seen.moves.length).every((played, place) => isSameJson(played, seen.moves[place])) &&
    (!shown || !known || isSameJson(shown, known));
  return {
    ...seen,
    moves: [...seen.moves, ...moves.slice(seen.moves.length)],
    racks: { ...seen.racks, [moves.length]: known ?? shown },
    contradicted: agrees ? seen.contradicted : true,
  };
}
