import { Hand as OpenHand, HandFist, type LucideIcon, Scissors } from 'lucide-preact';
import type { JSX } from 'preact';
import type { GameKind, Hand } from '../../../src/client/index.js';

export const HAND_ICONS: Record<Hand, LucideIcon> = { rock: HandFist, paper: OpenHand, scissors: Scissors };

const TILES: Record<GameKind, (string | LucideIcon)[]> = {
  'rock-paper-scissors': Object.values(HAND_ICONS),
  'code-break': ['7', '?', '2'],
  'word-zap': ['z', 'a', 'p'],
};

export function GameArt({ kind }: { kind: GameKind }): JSX.Element {
  return (
    <span class="game-art" data-kind={kind} aria-hidden="true">
      {TILES[kind].map((Face, place) => (
        <span key={place} class="tile">
          {typeof Face === 'string' ? Face : <Face />}
        </span>
      ))}
    </span>
  );
}
