import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { Parameters, type Sql } from '../../database/sql.js';
import { MOST_GAMES_IN_A_VOID } from '../../domain/games/voids.js';
import { Refusal } from '../../domain/refusal.js';
import { changed, type Game, isOpen, playerOf } from '../../domain/state.js';
import { tournamentOf } from '../../domain/tournaments/records.js';
import { Projections } from '../../event-store/projection.js';
import { LeagueCache } from '../../event-store/write/league-cache.js';
import { chunksOf } from '../../formats/chunks.js';
import type { OpenLeague } from '../../http/caller.js';
import { type FoundGame, GAME_ROWS, GameRow, gameSearchSql, gamesOfRows } from '../games/index.js';
import { PositionResolver } from '../leagues/index.js';
import type { GameChoice, GameChoiceDto } from './dto/void-request.dto.js';

const GAMES_A_READ = 200;

/** A game, and the position of its last change when it was read. */
interface ReadGame {
  game: Game;
  position: number;
}

export interface Chosen {
  /** The latest to end comes first, so that points go back the way that they came. */
  gameIds: string[];
  /** Those that are over. */
  games: ReadonlyMap<string, ReadGame>;
}

/** A void asks only whether a game had a move, and 10,000 long games would fill the memory. */
function withLastMoveOnly(game: Game): Game {
  return changed(game, { lastMove: game.lastMove && { ...game.lastMove, previous: undefined } });
}

/** Finds the games of a void, and reads them from the log in short statements, before any transaction begins. */
@Injectable()
export class ChosenGames {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly positions: PositionResolver,
  ) {}

  async read(league: OpenLeague, choice: GameChoice, signal: AbortSignal): Promise<Chosen> {
    const { database } = this;
    const ids = Array.isArray(choice) ? choice : await this.search(league, choice);
    const games = new Map<string, ReadGame>();
    for (const chunk of chunksOf(ids, GAMES_A_READ)) {
      signal.throwIfAborted();
      const rows = await this.rowsOf(database, league, chunk);
      const read = await gamesOfRows(rows, { sql: database, leagueId: league.leagueId });
      for (const [index, game] of read.entries()) {
        if (!isOpen(game))
          games.set(game.id, { game: withLastMoveOnly(game), position: rows[index]?.position ?? 0 });
      }
    }
    const endOf = (id: string): number => games.get(id)?.game.endedAt ?? 0;
    return { gameIds: ids.toSorted((a, b) => endOf(b) - endOf(a)), games };
  }

  /** Hands a cache those of these games that have not changed since they were read. It loads the others itself. */
  async supply(sql: Sql, cache: LeagueCache, { games }: Chosen, gameIds: readonly string[]): Promise<void> {
    const { records } = cache.state.games;
    for (const { id, position } of await this.rowsOf(sql, cache.scope, gameIds)) {
      const read = games.get(id);
      if (read?.position === position && !records.has(id)) records.set(id, read.game);
    }
  }

  private rowsOf(sql: Sql, scope: LeagueCache['scope'], gameIds: readonly string[]): Promise<FoundGame[]> {
    const wanted = gameIds.map((id) => ({ id }));
    return this.database.table(GameRow).find(sql, scope, wanted);
  }

  private async search(league: OpenLeague, where: GameChoiceDto): Promise<string[]> {
    const { kind, rules, tournament, from, to } = where;
    const playerIds = [...new Set([where.playerId ?? [], where.between ?? []].flat())];
    await this.checkExist(league, playerIds, tournament);
    const period = (from ?? to) === undefined ? undefined : await this.positions.periodOf(league, where);
    const parameters = new Parameters([league.leagueId]);
    const text = gameSearchSql(
      {
        statuses: ['finished'],
        kind,
        rules,
        tournament,
        playerId: playerIds[0],
        opponentId: playerIds.slice(1),
        opened: period && { after: period.from.position, upTo: period.to.position },
        limit: MOST_GAMES_IN_A_VOID + 1,
      },
      parameters,
    );
    const rows = await this.database.query<{ id: string }>(
      `SELECT id FROM (${text}) found`,
      parameters.values,
    );
    if (rows.length <= MOST_GAMES_IN_A_VOID) return rows.map(({ id }) => id);
    throw new Refusal(
      'limit-exceeded',
      `A void takes at most ${MOST_GAMES_IN_A_VOID.toLocaleString('en')} games, and more match. Choose a shorter period.`,
    );
  }

  /** A mistyped id or label must not pass for "no games". */
  private async checkExist(league: OpenLeague, players: string[], tournament?: string): Promise<void> {
    const cache = new LeagueCache(this.database, this.projections, league);
    await cache.load(this.database, { players, tournaments: tournament === undefined ? [] : [tournament] });
    for (const id of players) playerOf(cache.state, id);
    if (tournament === undefined) return;
    tournamentOf(cache.state, tournament);
    this.projections.checkBuilt(league, GAME_ROWS, 4);
  }
}
