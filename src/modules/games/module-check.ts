import { Injectable, Logger } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import { Database } from '../../database/database.js';
import { Parameters } from '../../database/sql.js';
import { LimitPassed } from '../../domain/games/game-definition.js';
import { GameSet } from '../../domain/games/game-set.js';
import { HeadRow } from '../../event-store/entities.js';
import { GameFolds } from '../../event-store/games/game-folds.js';
import { eventsOfGames, type LeagueRef } from '../../event-store/log.js';
import { disagreementIn } from '../../verifier/game-check.js';
import { withinTime } from '../../verifier/module-limits.js';
import { gameSearchSql } from './game-search.js';
import type { FoundGame } from './games.projection.js';

/** Counted in events, so that games which were forfeited unplayed use little of it, and long ones cannot delay a start. */
const EVENTS_OF_A_VERSION = 2_000;
/** Nor can a slow module. */
const MS_OF_A_VERSION = 2_000;
const PAGE_GAMES = { first: 100, most: 10_000 };

/**
 * A game's state is worked out anew whenever it is shown. So a module that was edited under the same `rules` would show
 * old games with other moves and winners, and fail their audit.
 */
@Injectable()
export class ModuleCheck {
  constructor(
    private readonly database: Database,
    @InjectRepository(HeadRow) private readonly heads: Repository<HeadRow>,
    private readonly games: GameSet,
    private readonly folds: GameFolds,
  ) {}

  /** Replays the latest finished games of each loaded version, in the leagues that were last written to. */
  async refuseChangedRules(): Promise<void> {
    const { own } = this.games;
    if (own.length === 0) return;
    const leagues = await this.heads.find({ where: { retired: false }, order: { at: 'DESC' } });
    for (const { kind, rules } of own) await this.checkVersion(leagues, kind, rules);
  }

  private async checkVersion(leagues: readonly LeagueRef[], kind: string, rules: number): Promise<void> {
    let [replayed, leftMs] = [0, MS_OF_A_VERSION];
    for (const league of leagues) {
      for await (const { id, position } of this.latestFinished(league, kind, rules)) {
        const wanted = [{ id, upTo: position }];
        const [game] = await this.folds.read(this.database, league.leagueId, wanted);
        const [events = []] = await eventsOfGames(
          this.database,
          league.leagueId,
          wanted,
          EVENTS_OF_A_VERSION,
        );
        const startMs = performance.now();
        let fault;
        try {
          fault = withinTime({ kind }, Math.ceil(leftMs), () => disagreementIn(game, events, this.games));
        } catch (error) {
          if (!(error instanceof LimitPassed)) throw error;
          const msg = `The game ${kind} was too slow to be checked against its finished games. Run an audit.`;
          new Logger('Game').warn({ msg, kind, rules, league: league.slug, gameId: id });
          return;
        }
        leftMs -= performance.now() - startMs;
        if (fault !== undefined)
          throw new Error(
            `The module of ${kind} has changed since games were played by its rules ${rules}. ` +
              `In the game ${id} of the league ${league.slug}, ${fault}\n` +
              `Put rules ${rules} back as they were, give the changed game a higher number in rules, and export both: ` +
              'export default [first, second]. If the old code is lost, export only the new version.',
          );
        replayed += events.length;
        if (replayed >= EVENTS_OF_A_VERSION || leftMs <= 0) return;
      }
    }
  }

  /** Newest first. New games get the highest version, so the search ends at a page of lower ones. */
  private async *latestFinished(
    { leagueId }: LeagueRef,
    kind: string,
    rules: number,
  ): AsyncGenerator<FoundGame> {
    let before: string | undefined;
    for (let limit = PAGE_GAMES.first; ; limit = Math.min(2 * limit, PAGE_GAMES.most)) {
      const parameters = new Parameters([leagueId]);
      const search = gameSearchSql({ kind, statuses: ['finished'], before, limit }, parameters);
      const page = await this.database.query<FoundGame>(search, parameters.values);
      yield* page.filter(({ state }) => state.rules === rules);
      if (page.length < limit || page.every(({ state }) => state.rules < rules)) return;
      before = page.at(-1)?.id;
    }
  }
}
