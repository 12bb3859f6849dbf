import { setImmediate as letOthersRun } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../database/database.js';
import { gameFrom } from '../../domain/games/one-game.js';
import { turnNumber } from '../../domain/games/turns.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import type { Game } from '../../domain/state.js';
import { eventsOfGames } from '../../event-store/log.js';
import type { FoundGame } from './games.projection.js';

const MOST_KEPT_MOVES = 50_000;
const EVENTS_IN_A_SLICE = 500;

/** Where in the log a game's turns and moves lie. */
export interface Timeline {
  /** The game as it stood at `position`. */
  game?: Game;
  position: number;
  /** By turn: the end of the command after which the game was first at that turn. */
  turns: ReadonlyMap<number, number>;
  /** The position of each move, oldest first. */
  moves: readonly number[];
}

const UNREAD: Timeline = { position: 0, turns: new Map(), moves: [] };

async function extended(
  known: Timeline,
  events: readonly LedgerEvent[],
  position: number,
): Promise<Timeline> {
  const [turns, moves] = [new Map(known.turns), [...known.moves]];
  let { game } = known;
  for (const [index, event] of events.entries()) {
    game = gameFrom([event], game);
    if (!game) continue;
    if ((game.lastMove?.number ?? 0) > moves.length) moves.push(event.position);
    // Nobody ever saw a game in the middle of a command.
    const endsCommand = events[index + 1]?.commandEnd !== event.commandEnd;
    if (endsCommand && !turns.has(turnNumber(game))) turns.set(turnNumber(game), event.commandEnd);
    if ((index + 1) % EVENTS_IN_A_SLICE === 0) await letOthersRun();
  }
  return { game, position, turns, moves };
}

/** Keeps the timelines of the games that are being replayed, so that a step does not read the whole game again. */
@Injectable()
export class GameTimelines {
  private readonly kept = new LRUCache<string, Timeline>({
    maxSize: MOST_KEPT_MOVES,
    sizeCalculation: ({ moves }) => 10 + moves.length,
  });

  constructor(private readonly database: Database) {
    database.clearWhenReplaced(this.kept);
  }

  /** Each game's timeline, up to its row's position or further. */
  async of(leagueId: number, rows: readonly FoundGame[]): Promise<Timeline[]> {
    const reads = rows.map(({ id, position }) => {
      const key = `${leagueId} ${id}`;
      const timeline = this.kept.get(key) ?? UNREAD;
      return { id, key, timeline, after: timeline.position, upTo: position };
    });
    const behind = reads.filter(({ after, upTo }) => after < upTo);
    const histories = await eventsOfGames(this.database, leagueId, behind);
    for (const [index, read] of behind.entries()) {
      read.timeline = await extended(read.timeline, histories[index] ?? [], read.upTo);
      this.kept.set(read.key, read.timeline);
    }
    return reads.map(({ timeline }) => timeline);
  }
}
