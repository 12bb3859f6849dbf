import { Injectable } from '@nestjs/common';
import type * as Api from '../client/contract.js';
import { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import { SeedRow, TextRow } from '../ledger/entities.js';
import type { Head } from '../ledger/heads.js';
import { LeagueClocks } from '../ledger/league-clocks.js';
import { eventsOfGames } from '../ledger/log.js';
import type { Applied, Submission } from '../ledger/submission.js';
import { namesOf } from '../players/player-body.js';
import { gameFrom } from '../rules/play/one-game.js';
import { cutOffMs } from '../rules/seasons/ending.js';
import { type Game, gameNotFound, gameOf, type League, leagueOf, playerOf } from '../rules/state.js';
import { GameFolds } from './game-folds.js';
import { GamePresenter, type Showing, type Viewer } from './game-presenter.js';
import { type FoundGame, GameRow, gamesOfRows } from './games.projection.js';

function digestsOf({ outside }: Game): string[] {
  return outside
    ? [outside.noteDigest, ...outside.sides.map(({ scoreDigest }) => scoreDigest)].filter(
        (digest) => digest !== undefined,
      )
    : [];
}

/** Games as the API gives them: from their rows, or as the answer to a command. */
@Injectable()
export class GameReader {
  private readonly folds = new GameFolds();

  constructor(
    private readonly database: Database,
    private readonly presenter: GamePresenter,
    private readonly leagueClocks: LeagueClocks,
  ) {}

  async many(
    league: Head & { settings?: League },
    rows: readonly FoundGame[],
    viewer: Viewer,
    upTo?: number,
  ): Promise<Api.Game[]> {
    const { games, show } = await this.load(league.leagueId, rows, [viewer], upTo);
    return games.map((game) => show(game, league, viewer));
  }

  /** Reads the games once, with all that it takes to show them to any of these viewers. */
  async load(
    leagueId: number,
    rows: readonly FoundGame[],
    viewers: readonly Viewer[],
    upTo?: number,
  ): Promise<{
    games: Game[];
    show: (game: Game, league: Head & { settings?: League }, viewer: Viewer) => Api.Game;
  }> {
    const { database, presenter } = this;
    const games = await gamesOfRows(rows, { sql: database, leagueId, upTo }, this.folds);
    const playerIds = games.flatMap(({ seats }) => seats.map(({ playerId }) => playerId));
    const names = await namesOf(database, leagueId, playerIds);
    const seeds = await this.seedsOf(
      { leagueId },
      games.filter((game) => viewers.some(({ caller }) => presenter.needsOpenSeed(game, caller))),
    );
    const texts = await this.textsOf(database, leagueId, games.flatMap(digestsOf));
    return {
      games,
      show: (game, league, viewer) =>
        presenter.body(game, {
          ...viewer,
          nameOf: (id) => names.get(id) ?? '',
          leadMs: this.leagueClocks.leadMs(league),
          cutOffMs: cutOffMs(league.settings ?? {}),
          texts,
          openSeed: presenter.needsOpenSeed(game, viewer.caller) ? seeds.get(game.id) : undefined,
        }),
    };
  }

  async one(
    league: Head & { settings?: League },
    id: string,
    viewer: Viewer,
    upTo?: number,
  ): Promise<Api.Game> {
    const rows = await this.database
      .table(GameRow)
      .find(this.database, { leagueId: league.leagueId }, [{ id }]);
    const [game] = await this.many(league, rows, viewer, upTo);
    if (!game) throw gameNotFound(id);
    return game;
  }

  /** Only the game's id is stored. A repeat reads the game as it stood at the receipt. */
  answerOf(
    which: string | ((applied: Applied) => string),
    viewer: Viewer,
  ): Pick<Submission<Api.Game, string>, 'answer' | 'storedAs'> {
    return {
      answer: (applied) => {
        const { state, seeds, leadMs } = applied;
        const game = gameOf(state, typeof which === 'string' ? which : which(applied));
        const nameOf = (playerId: string): string => playerOf(state, playerId).name;
        const { caller, playerId } = viewer;
        const showing = {
          caller,
          playerId,
          nameOf,
          leadMs,
          openSeed: seeds.get(game.id),
          cutOffMs: cutOffMs(leagueOf(state)),
        };
        return game.outside ? this.withTexts(game, showing, applied) : this.presenter.body(game, showing);
      },
      storedAs: {
        form: 'game',
        keep: ({ id }) => id,
        fill: (id, league, { position }) => this.one(league, id, viewer, position),
      },
    };
  }

  private async withTexts(game: Game, showing: Showing, applied: Applied): Promise<Api.Game> {
    const digests = digestsOf(game);
    const texts = new Map(
      await applied.readStored(`texts ${game.id}`, (sql, leagueId) => this.textsOf(sql, leagueId, digests)),
    );
    for (const digest of digests) {
      const unwritten = applied.state.texts.get(digest);
      if (unwritten !== undefined) texts.set(digest, unwritten);
    }
    return this.presenter.body(game, { ...showing, texts });
  }

  private async textsOf(
    sql: Sql,
    leagueId: number,
    digests: readonly string[],
  ): Promise<Map<string, string>> {
    const rows = await this.database.table(TextRow).find(
      sql,
      { leagueId },
      digests.map((digest) => ({ digest })),
    );
    return new Map(rows.map(({ digest, text }) => [digest, text]));
  }

  /** A game that has ended since has its seed in the log. */
  private async seedsOf(
    league: Pick<Head, 'leagueId'>,
    games: readonly Game[],
  ): Promise<Map<string, string | undefined>> {
    const open = await this.database.table(SeedRow).find(
      this.database,
      league,
      games.map(({ id }) => ({ gameId: id })),
    );
    const seeds = new Map<string, string | undefined>(open.map(({ gameId, seed }) => [gameId, seed]));
    const ended = games
      .filter(({ id }) => !seeds.has(id))
      .map(({ id }) => ({ id, upTo: Number.MAX_SAFE_INTEGER }));
    for (const events of await eventsOfGames(this.database, league.leagueId, ended)) {
      const game = gameFrom(events);
      if (game) seeds.set(game.id, game.seed);
    }
    return seeds;
  }
}
