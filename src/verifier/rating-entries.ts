import { Ladder } from '../domain/ratings/ladder.js';
import { EVERY_KIND, mayBeRated, ratedSides, type RatingEntry } from '../domain/ratings/rated-games.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { isOnBoard, type Player } from '../domain/state.js';
import type { Change } from '../domain/tracked-state.js';

export interface PlacedEntry {
  kind: string;
  position: number;
  entry: RatingEntry;
}

/** What these changes mean for ratings, in order. The service's projection and an offline replay both come from it. */
export function ratingEntries(changes: readonly Change[]): PlacedEntry[] {
  const entries: PlacedEntry[] = [];
  /** A game's end changes its players first. */
  let lastPlayer: Player | undefined;
  for (const change of changes) {
    const { position } = change;
    if (change.kind === 'players') {
      const { id, before, after } = change as Change<'players'>;
      lastPlayer = before;
      if (before && isOnBoard(before) !== isOnBoard(after))
        entries.push({
          kind: EVERY_KIND,
          position,
          entry: isOnBoard(after) ? { restored: id } : { removed: id },
        });
    } else if (change.kind === 'league') {
      if ((change as Change<'league'>).after?.resetAt === position)
        entries.push({ kind: EVERY_KIND, position, entry: { reset: true } });
    } else if (change.kind === 'games') {
      const { id, before, after: game } = change as Change<'games'>;
      if (!game || game.status === before?.status) continue;
      const sides = game.status === 'finished' && ratedSides(game, lastPlayer);
      if (sides) entries.push({ kind: game.kind, position, entry: { gameId: id, sides } });
      if (game.status === 'voided' && mayBeRated(game))
        entries.push({ kind: game.kind, position, entry: { voided: id } });
    }
  }
  return entries;
}

/** Gathers one kind's entries from a replay. */
export class RatingFold {
  private readonly entries: PlacedEntry[] = [];

  constructor(private readonly kind: string) {}

  applied(_events: readonly LedgerEvent[], changes: readonly Change[]): void {
    for (const placed of ratingEntries(changes))
      if (placed.kind === this.kind || placed.kind === EVERY_KIND) this.entries.push(placed);
  }

  /** The ladder as of the last command that was applied. */
  get ladder(): Ladder {
    const ladder = new Ladder(new Set(this.entries.flatMap(({ entry }) => entry.voided ?? [])));
    for (const { entry, position } of this.entries) ladder.apply(entry, position);
    return ladder;
  }
}
