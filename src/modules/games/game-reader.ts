import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import type { Sql } from '../../database/sql.js';
import { lostTime } from '../../domain/games/lost-time.js';
import { cutOffMs } from '../../domain/seasons/ending.js';
import { type Game, gameNotFound, gameOf, type League, leagueOf, playerOf } from '../../domain/state.js';
import { SeedRow, TextRow } from '../../event-store/entities.js';
import { GameFolds } from '../../event-store/games/game-folds.js';
import { GamePacer } from '../../event-store/games/game-pacer.js';
import type { Head } from '../../event-store/heads.js';
import { LeagueClocks } from '../../event-store/league-clocks.js';
import { Outages } from '../../event-store/outages.js';
import type { Applied, Submission } from '../../event-store/submission.js';
import type { SaltedText } from '../../proofs/node/texts.js';
import type { KeptText } from '../auth/index.js';
import { namesOf } from '../players/index.js';
import type * as Api from './dto/game.dto.js';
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
  private readonly storedTexts = async (
    sql: Sql,
    leagueId: number,
    digests: string[][],
  ): Promise<Map<string, KeptText>[]> => {
    const texts = await this.textsOf(sql, leagueId, digests.flat());
    return digests.map(() => texts);
  };

  constructor(
    private readonly database: Database,
    private readonly presenter: GamePresenter,
    private readonly leagueClocks: LeagueClocks,
    private readonly outages: Outages,
    private readonly folds: GameFolds,
    private readonly pacer: GamePacer,
  ) {}

  async many(
    league: Head & { settings?: League },
    rows: readonly FoundGame[],
    viewer: Viewer,
    upTo?: number,
  ): Promise<Api.Game[]> {
    const { games, show } = await this.load(league.leagueId, rows, [viewer], upTo);
    return show(games, league, viewer);
  }

  /** Reads the games once, with all that it takes to show them to any of these viewers. */
  async load(
    leagueId: number,
    rows: readonly FoundGame[],
    viewers: readonly Viewer[],
    upTo?: number,
  ): Promise<{
    games: Game[];
    show: (games: Game[], league: Head & { settings?: League }, viewer: Viewer) => Promise<Api.Game[]>;
  }> {
    const { database, presenter } = this;
    const games = await gamesOfRows(rows, { sql: database, leagueId, upTo, folds: this.folds });
    const playerIds = games.flatMap(({ seats }) => seats.map(({ playerId }) => playerId));
    const names = await namesOf(database, leagueId, playerIds);
    const seeds = await this.seedsOf(
      { leagueId },
      games.filter((game) => viewers.some(({ caller }) => presenter.needsOpenSeed(game, caller))),
    );
    const texts = await this.textsOf(database, leagueId, games.flatMap(digestsOf));
    const body = (game: Game, league: Head & { settings?: League }, viewer: Viewer): Api.Game =>
      presenter.body(game, {
        ...viewer,
        nameOf: (id) => names.get(id) ?? '',
        // A game as it stood at an earlier position knows nothing of later outages.
        deadline: this.deadlineOf(
          game,
          { leagueId: upTo === undefined ? leagueId : undefined, leadMs: this.leagueClocks.leadMs(league) },
          league.settings,
        ),
        texts,
        openSeed: presenter.needsOpenSeed(game, viewer.caller) ? seeds.get(game.id) : undefined,
      });
    return {
      games,
      show: async (wanted, league, viewer) => {
        const bodies = [];
        for (const game of wanted)
          bodies.push(
            await this.pacer.read(league.slug, viewer.playerId, game, () => body(game, league, viewer)),
          );
        return bodies;
      },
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

  /**
   * Only the game's id is stored. A repeat reads the game as it stood at the receipt. `newTexts` are those that the
   * command itself brings, which are not stored yet.
   */
  answerOf(
    which: string | ((applied: Applied) => string),
    viewer: Viewer,
    newTexts: readonly SaltedText[] = [],
  ): Pick<Submission<Api.Game, string>, 'answer' | 'storedAs'> {
    return {
      answer: (applied) => {
        const { state, seeds } = applied;
        const game = gameOf(state, typeof which === 'string' ? which : which(applied));
        const nameOf = (playerId: string): string => playerOf(state, playerId).name;
        const { caller, playerId } = viewer;
        const showing: Showing = {
          isBrief: true,
          caller,
          playerId,
          nameOf,
          deadline: this.deadlineOf(game, applied, leagueOf(state)),
          openSeed: seeds.get(game.id),
        };
        return game.outside
          ? this.withTexts(game, showing, applied, newTexts)
          : this.pacer.during(applied.slug, { is: 'answer', about: playerId }, game, () =>
              this.presenter.body(game, showing),
            );
      },
      storedAs: {
        form: 'game',
        keep: ({ id }) => id,
        fill: (id, league, { position }) => this.one(league, id, { ...viewer, isBrief: true }, position),
      },
    };
  }

  /**
   * By the clock, which the league's time may be ahead of. It allows for outages, although the log tells of those only
   * once the turn needs the time. No deadline is shown past a season's end that will cut the game short.
   */
  private deadlineOf(
    game: Game,
    { leagueId, leadMs }: { leagueId?: number; leadMs: number },
    settings?: League,
  ): string | null {
    if (game.deadlineMs === undefined) return null;
    const outages =
      leagueId === undefined ? [] : this.outages.after(leagueId, game.countedFromMs ?? 0, leadMs);
    const lostMs = lostTime(game, outages)?.lostMs ?? 0;
    return new Date(
      Math.min(game.deadlineMs + lostMs, cutOffMs(settings ?? {}, game)) - leadMs,
    ).toISOString();
  }

  private async withTexts(
    game: Game,
    showing: Showing,
    applied: Applied,
    newTexts: readonly SaltedText[],
  ): Promise<Api.Game> {
    const digests = digestsOf(game);
    const texts = new Map(await applied.stored.one(this.storedTexts, digests));
    const playerIds = game.seats.map(({ playerId }) => playerId);
    for (const text of newTexts) texts.set(text.digest, { ...text, playerIds });
    return this.presenter.body(game, { ...showing, texts });
  }

  private async textsOf(
    sql: Sql,
    leagueId: number,
    digests: readonly string[],
  ): Promise<Map<string, KeptText>> {
    const rows = await this.database.table(TextRow).find(
      sql,
      { leagueId },
      digests.map((digest) => ({ digest })),
    );
    return new Map(rows.map((row) => [row.digest, row]));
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
    for (const game of await this.folds.read(this.database, league.leagueId, ended)) {
      if (game) seeds.set(game.id, game.seed);
    }
    return seeds;
  }
}
