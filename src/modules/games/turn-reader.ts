import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import { unnested } from '../../database/sql.js';
import type { OpenLeague } from '../../http/caller.js';
import type { Game } from './dto/game.dto.js';
import type { Viewer } from './game-presenter.js';
import { GameReader } from './game-reader.js';
import type { FoundGame } from './games.projection.js';

const ASKERS_AT_ONCE = 128;

const PLAYING = `
  SELECT game.* FROM (
    SELECT DISTINCT (bid ->> 'gameId')::uuid AS id FROM ${unnested('$2::uuid[]')} AS wanted,
      LATERAL (SELECT bids FROM players WHERE ${inUse('players')} AND id = wanted LIMIT 1) player,
      json_array_elements(bids) AS bid) open,
    LATERAL (SELECT id, position, state FROM games WHERE ${inUse('games')} AND id = open.id LIMIT 1) game
  WHERE state ->> 'status' = 'playing' ORDER BY game.id DESC`;

interface Asker {
  league: OpenLeague;
  playerId: string;
  viewer: Viewer;
  resolve: (games: Game[]) => void;
  reject: (error: unknown) => void;
}

/**
 * Finds the games in which a player may move. A league has one read under way, and all who ask meanwhile share the
 * next, which therefore sees every write that was answered before they asked.
 */
@Injectable()
export class TurnReader {
  private readonly waiting = new Map<number, Asker[]>();

  constructor(
    private readonly database: Database,
    private readonly reader: GameReader,
  ) {}

  read(league: OpenLeague, playerId: string, viewer: Viewer): Promise<Game[]> {
    return new Promise((resolve, reject) => {
      const asker = { league, playerId, viewer, resolve, reject };
      const queue = this.waiting.get(league.leagueId);
      if (queue) queue.push(asker);
      else void this.serve(league.leagueId, [asker]);
    });
  }

  private async serve(leagueId: number, queue: Asker[]): Promise<void> {
    this.waiting.set(leagueId, queue);
    while (queue.length > 0) {
      const askers = queue.splice(0, ASKERS_AT_ONCE);
      await this.answer(leagueId, askers).catch((error: unknown) => {
        for (const { reject } of askers) reject(error);
      });
    }
    this.waiting.delete(leagueId);
  }

  private async answer(leagueId: number, askers: readonly Asker[]): Promise<void> {
    const playerIds = askers.map(({ playerId }) => playerId);
    const rows = await this.database.query<FoundGame>(PLAYING, [leagueId, playerIds], { prepared: true });
    const viewers = askers.map(({ viewer }) => viewer);
    const { games, show } = await this.reader.load(leagueId, rows, viewers);
    for (const { league, playerId, viewer, resolve, reject } of askers) {
      const theirs = games.filter(({ seats, toMove }) =>
        toMove.some((seat) => seats[seat]?.playerId === playerId),
      );
      // One player's slow game holds up no other.
      show(theirs, league, { ...viewer, isBrief: true }).then(resolve, reject);
    }
  }
}
