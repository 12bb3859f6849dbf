import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { gameIdOf } from '../../../domain/events.js';
import { GameSet } from '../../../domain/games/game-set.js';
import { Ladder } from '../../../domain/ratings/ladder.js';
import { ratedKinds } from '../../../domain/ratings/rated-games.js';
import { Refusal } from '../../../domain/refusal.js';
import { titleOf } from '../../../domain/wording.js';
import { eventPages } from '../../../event-store/log.js';
import { Projections } from '../../../event-store/projection.js';
import type { OpenLeague } from '../../../http/caller.js';
import { RATING_ENTRIES } from './ratings.projection.js';
import { entryPages } from './read-entries.js';

/** A game takes some 40 bytes of trail, and a player some 300. */
const MOST_KEPT_GAMES = 1_500_000;

const nextKind = (after: string): string =>
  `(SELECT kind FROM rating_entries WHERE ${inUse('rating_entries')} AND kind > ${after} ORDER BY kind LIMIT 1)`;

/** One step of the index for each. */
const KINDS = `WITH RECURSIVE kinds (name) AS (SELECT ${nextKind("''")} UNION ALL SELECT ${nextKind('kinds.name')} FROM kinds WHERE name IS NOT NULL)
  SELECT name FROM kinds WHERE name IS NOT NULL`;

/** A ladder, and the end of the last command that it holds. */
export interface Folded {
  ladder: Ladder;
  position: number;
  at: string;
}

/** Each board's ladder is kept in memory, and takes in only what is new. A void has it folded anew. */
@Injectable()
export class Ladders {
  private readonly kept = new LRUCache<string, Folded>({
    maxSize: MOST_KEPT_GAMES,
    sizeCalculation: ({ ladder }) => Math.min(ladder.games + 100, MOST_KEPT_GAMES),
  });
  private readonly lastTurns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly games: GameSet,
  ) {
    database.clearWhenReplaced(this.kept);
  }

  titleOf({ settings }: OpenLeague, kind: string): string {
    return (
      settings.outsideGames.find((game) => game.kind === kind)?.title ?? titleOf(kind, this.games.titles)
    );
  }

  /** Those that have ever had a rated game. */
  async kindsOf(league: OpenLeague): Promise<string[]> {
    this.projections.checkBuilt(league, RATING_ENTRIES);
    return (await this.database.query<{ name: string }>(KINDS, [league.leagueId], { prepared: true })).map(
      ({ name }) => name,
    );
  }

  /** A board exists, if empty, for any kind that could have a rated game. */
  async checkBoard(league: OpenLeague, kind: string): Promise<void> {
    const isOffered =
      ratedKinds(this.games).includes(kind) ||
      league.settings.outsideGames.some((game) => game.kind === kind);
    if (!isOffered && !(await this.kindsOf(league)).includes(kind))
      throw new Refusal(
        'board-not-found',
        `This league has no board ${kind}. /boards lists those that it has.`,
      );
  }

  /** `read` is given the ladder at the league's head or later, and must not keep it. */
  live<T>(league: OpenLeague, kind: string, read: (folded: Folded) => T): Promise<T> {
    this.projections.checkBuilt(league, RATING_ENTRIES);
    const key = [league.leagueId, league.generation, kind].join();
    const turn = async (): Promise<T> => {
      const { position, at } = league;
      let folded = this.kept.get(key);
      if (!folded || folded.position < position) {
        // It is not kept meanwhile, since a failure would leave it half folded.
        this.kept.delete(key);
        const goesOn = folded && (await this.fold(folded.ladder, league, kind, folded.position, position));
        folded = {
          ladder: goesOn && folded ? folded.ladder : await this.anew(league, kind),
          position,
          at,
        };
        this.kept.set(key, folded);
      }
      return read(folded);
    };
    const result = (this.lastTurns.get(key) ?? Promise.resolve()).then(turn);
    const ended: Promise<unknown> = result
      .catch(() => undefined)
      .then(() => this.lastTurns.get(key) === ended && this.lastTurns.delete(key));
    this.lastTurns.set(key, ended);
    return result;
  }

  /** The ladder at the league's head, folded from its first game. `without` names more games to pass over. */
  async anew(
    league: OpenLeague,
    kind: string,
    signal?: AbortSignal,
    without: readonly string[] = [],
  ): Promise<Ladder> {
    this.projections.checkBuilt(league, RATING_ENTRIES);
    const { position } = league;
    const voided = new Set(without);
    for await (const events of eventPages(this.database, league, { upTo: position, type: 'GameVoided' }))
      for (const event of events) voided.add(gameIdOf(event) ?? '');
    const ladder = new Ladder(voided);
    await this.fold(ladder, league, kind, 0, position, signal);
    return ladder;
  }

  /** False if it meets a void that the ladder does not know of. */
  private async fold(
    ladder: Ladder,
    { leagueId }: OpenLeague,
    kind: string,
    after: number,
    upTo: number,
    signal?: AbortSignal,
  ): Promise<boolean> {
    for await (const rows of entryPages(this.database, leagueId, kind, { after, upTo }, signal))
      if (!rows.every(({ entry, position }) => ladder.apply(entry, position))) return false;
    return true;
  }
}
