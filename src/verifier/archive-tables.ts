import { GameFailure } from '../domain/games/game-definition.js';
import type { GameSet } from '../domain/games/game-set.js';
import { Referee } from '../domain/games/referee.js';
import { movesOf } from '../domain/games/turns.js';
import { Refusal } from '../domain/refusal.js';
import type { EventType, LedgerEvent } from '../domain/rulebook.js';
import type { Game } from '../domain/state.js';
import { parseArchiveLine } from '../formats/archive.js';
import { endsBeforeItBegins } from '../formats/at.js';
import { LeagueTables } from '../formats/tables/league-tables.js';
import { drawsOf } from '../proofs/node/draws.js';
import { lineBatches } from './archive-file.js';
import type { ReplayWatcher } from './replay.js';
import { type Bound, isPast } from './report-fold.js';

async function* eventPages(
  path: string,
  upTo: number,
  types?: readonly EventType[],
): AsyncGenerator<LedgerEvent[]> {
  for await (const lines of lineBatches(path)) {
    const events = lines.flatMap((line) => {
      // Parsing is most of the cost. Only an escape could hide a type's name from this.
      if (types && !line.includes('\\u') && !types.some((type) => line.includes(type))) return [];
      const record = parseArchiveLine(line);
      return typeof record !== 'string' && record.record === 'event' ? record.event : [];
    });
    yield events.filter(({ position, type }) => position <= upTo && (types?.includes(type) ?? true));
    if ((events.at(-1)?.position ?? 0) >= upTo) return;
  }
}

function playThrough(game: Game, games: GameSet): void {
  const rules = games.find(game);
  try {
    if (rules && game.seed !== undefined) new Referee(rules, game, drawsOf(game, game.seed)).playThrough();
  } catch (error) {
    if (!(error instanceof GameFailure || error instanceof Refusal)) throw error;
  }
}

/** Watches a replay for the positions of a period, and then gives that period's tables. */
export class ArchiveTables implements ReplayWatcher {
  private readonly positions = { from: 0, to: 0 };

  constructor(private readonly period: { from: Bound; to: Bound }) {}

  beforeCommand(first: LedgerEvent, atMs: number): void {
    for (const end of ['from', 'to'] as const)
      if (!isPast(this.period[end], first, atMs)) this.positions[end] = first.commandEnd;
  }

  /** Only for an archive that the replay found sound. Each table reads the file again. */
  open(path: string, texts: ReadonlyMap<string, string>, games: GameSet): Promise<LeagueTables> {
    const { from, to } = this.positions;
    if (from > to) throw endsBeforeItBegins('to');
    return LeagueTables.of(
      {
        events: (types) => eventPages(path, to, types),
        texts(digests) {
          const found = digests.flatMap((digest) => {
            const text = texts.get(digest);
            return text === undefined ? [] : [[digest, text] as const];
          });
          return Promise.resolve(new Map(found));
        },
        externalIds: () => Promise.resolve(new Map<string, string>()),
        unseal(game) {
          playThrough(game, games);
          return Promise.resolve(movesOf(game).map((made) => Referee.moveOf(made)));
        },
      },
      from,
    );
  }
}
