import type { GameSet } from '../domain/games/game-set.js';
import { GameCancelled } from '../domain/games/leaving.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { type Game, isOpen } from '../domain/state.js';
import { type Change, changesTo } from '../domain/tracked-state.js';
import type { AuditReport } from '../proofs/reports.js';

type Counts = Pick<AuditReport, 'games' | 'debugGames' | 'openGames' | 'unchecked' | 'cancelledForRules'>;

/** The games of a history, and those among them that a replay cannot vouch for. */
export class GameCounts {
  open = 0;
  private all = 0;
  private debug = 0;
  private cancelledForRules = 0;
  private readonly unchecked = new Map<string, { kind: string; rules: number; games: number }>();

  constructor(private readonly games: GameSet) {}

  count(events: readonly LedgerEvent[], changes: readonly Change[]): void {
    for (const { before, after } of changesTo('games', changes)) {
      this.open +=
        Number(after !== undefined && isOpen(after)) - Number(before !== undefined && isOpen(before));
      if (after && !before) this.opened(after);
    }
    for (const event of events)
      if (GameCancelled.dataOf(event)?.reason?.startsWith('rules-')) this.cancelledForRules++;
  }

  report(): Counts {
    const { all: games, debug: debugGames, open: openGames, cancelledForRules } = this;
    const unchecked = [...this.unchecked.values()];
    return {
      games,
      debugGames,
      openGames,
      ...(unchecked.length > 0 && { unchecked }),
      ...(cancelledForRules > 0 && { cancelledForRules }),
    };
  }

  private opened(game: Game): void {
    this.all++;
    if (game.debug) this.debug++;
    if (game.outside ?? this.games.find(game)) return;
    const { kind, rules } = game;
    const games = (this.unchecked.get(`${kind} ${rules}`)?.games ?? 0) + 1;
    this.unchecked.set(`${kind} ${rules}`, { kind, rules, games });
  }
}
