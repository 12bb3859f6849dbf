import { Injectable } from '@nestjs/common';
import type * as Api from '../client/contract.js';
import { Database } from '../database/database.js';
import { SeedRow } from '../ledger/entities.js';
import type { Head } from '../ledger/heads.js';
import { LeagueClocks } from '../ledger/league-clocks.js';
import { eventsOfGames } from '../ledger/log.js';
import type { Submission } from '../ledger/submission.js';
import { namesOf } from '../players/player-body.js';
import { gameFrom } from '../rules/play/one-game.js';
import { type Game, gameNotFound, gameOf, playerOf } from '../rules/state.js';
import { GamePresenter, type Viewer } from './game-presenter.js';
import { type FoundGame, GameRow, gamesOfRows } from './games.projection.js';

/** Games as the API gives them: from their rows, or as the answer to a command. */
@Injectable()
export class GameReader {
  constructor(
    private readonly database: Database,
    private readonly presenter: GamePresenter,
    private readonly leagueClocks: LeagueClocks,
  ) {}

  async many(league: Head, rows: readonly FoundGame[], viewer: Viewer, upTo?: number): Promise<Api.Game[]> {
    const { database } = this;
    const games = await gamesOfRows(rows, { sql: database, leagueId: league.leagueId, upTo });
    const playerIds = games.flatMap(({ seats }) => seats.map(({ playerId }) => playerId));
    const names = await namesOf(database, league.leagueId, playerIds);
    const seeds = await this.seedsOf(
      league,
      games.filter((game) => this.presenter.needsOpenSeed(game, viewer.caller)),
    );
    const showing = {
      ...viewer,
      nameOf: (id: string) => names.get(id) ?? '',
      leadMs: this.leagueClocks.leadMs(league),
    };
    return games.map((game) => this.presenter.body(game, { ...showing, openSeed: seeds.get(game.id) }));
  }

  async one(league: Head, id: string, viewer: Viewer, upTo?: number): Promise<Api.Game> {
    const rows = await this.database
      .table(GameRow)
      .find(this.database, { leagueId: league.leagueId }, [{ id }]);
    const [game] = await this.many(league, rows, viewer, upTo);
    if (!game) throw gameNotFound(id);
    return game;
  }

  /** Only the game's id is stored. A repeat reads the game as it stood at the receipt. */
  answerOf(gameId: string, viewer: Viewer): Pick<Submission<Api.Game, string>, 'answer' | 'storedAs'> {
    return {
      answer: ({ state, seeds, leadMs }) => {
        const nameOf = (playerId: string): string => playerOf(state, playerId).name;
        const { caller, playerId } = viewer;
        return this.presenter.body(gameOf(state, gameId), {
          caller,
          playerId,
          nameOf,
          leadMs,
          openSeed: seeds.get(gameId),
        });
      },
      storedAs: {
        form: 'game',
        keep: ({ id }) => id,
        fill: (id, league, { position }) => this.one(league, id, viewer, position),
      },
    };
  }

  /** A game that has ended since has its seed in the log. */
  private async seedsOf(league: Head, games: readonly Game[]): Promise<Map<string, string | undefined>> {
    const open = await this.database.table(SeedRow).find(
      this.database,
      league,
      games.map(({ id }) => ({ gameId: id })),
    );
    const seeds = new Map<string, string | undefined>(open.map(({ gameId, seed }) => [gameId, seed]));
    const ended = games
      .filter(({ id }) => !seeds.has(id))
      .map(({ id }) => ({ id, upTo: Number.MAX_SAFE_INTEGER }));
    for (const game of (await eventsOfGames(this.database, league.leagueId, ended)).map(gameFrom)) {
      if (game) seeds.set(game.id, game.seed);
    }
    return seeds;
  }
}
