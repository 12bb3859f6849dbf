import { Dices, Hand as OpenHand, HandFist, type LucideIcon, Puzzle, Scissors, Swords } from 'lucide-preact';
import type { JSX } from 'preact';
import type { GameKind, Hand } from '../../../src/client/index.js';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { isFirstKind, type FirstKind } from '../../../src/domain/games/kinds.js';

export const HAND_ICONS: Record<Hand, LucideIcon> = { rock: HandFist, paper: OpenHand, scissors: Scissors };

const TILES: Record<FirstKind, (string | LucideIcon)[]> = {
  'rock-paper-scissors': Object.values(HAND_ICONS),
  'code-break': ['7', '?', '2'],
  'word-zap': ['z', 'a', 'p'],
};

export function GameArt({ kind }: { kind: GameKind }): JSX.Element {
  const faces = isFirstKind(kind)
    ? TILES[kind]
    : kind === DUEL
      ? [HandFist, Swords, OpenHand]
      : [kind.charAt(0), Dices, Puzzle];
  return (
    <span class="game-art" data-kind={kind} aria-hidden="true">
      {faces.map((Face, place) => (
        <span key={place} class="tile">
          {typeof Face === 'string' ? Face : <Face />}
        </span>
      ))}
    </span>
  );
}
