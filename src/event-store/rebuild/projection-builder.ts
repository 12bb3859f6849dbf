import type { Database } from '../../database/database.js';
import type { Scope } from '../../database/generations.js';
import type { Sql } from '../../database/sql.js';
import { stampOf } from '../../domain/event.js';
import { definitionOf, referencesOf, textsOf, upcast } from '../../domain/events.js';
import { erasedName } from '../../domain/players/names.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { isOpen, THE_LEAGUE } from '../../domain/state.js';
import { TextRow } from '../entities.js';
import type { Projection, Projections } from '../projection.js';
import { GuardedWrite } from '../write/guarded-write.js';
import { LeagueCache } from '../write/league-cache.js';
import { Needs } from '../write/needs.js';
import type { HeldRows } from './held-rows.js';

export interface Building {
  views: readonly Projection[];
  /** The generation to fill. */
  scope: Scope;
  /** The views in use, if only some are built. */
  inUse?: Scope;
  /** A restore has the texts at hand before they are stored. */
  knownTexts?: ReadonlyMap<string, string>;
  /** For a build in one transaction, which must write them at its end. */
  held?: HeldRows;
}

/**
 * Fills a generation of views from stored events. Building them all, it reads records back from its own rows, and
 * holds only those that a page needs. Building some alone, it holds the players and open games, as an audit does.
 */
export class ProjectionBuilder {
  position = 0;
  readonly cache: LeagueCache;

  constructor(
    private readonly database: Database,
    projections: Projections,
    readonly building: Building,
  ) {
    this.cache = new LeagueCache(database, projections, building.inUse ?? building.scope);
    this.cache.assumeAbsent('league', THE_LEAGUE);
  }

  async add(sql: Sql, stored: readonly LedgerEvent[]): Promise<void> {
    const { state } = this.cache;
    const events = stored.map(upcast);
    await this.trim(sql);
    await this.load(sql, events);
    for (const event of events) state.apply(event, stampOf(event));
    const write = new GuardedWrite(this.database, this.building.scope);
    const batch = { events, changes: state.takeChanges() };
    const { views, held } = this.building;
    for (const view of views)
      if (!(await held?.take(sql, view, batch))) await write.project(sql, view, batch);
    await write.run(sql);
    this.position = events.at(-1)?.position ?? this.position;
  }

  /** An erasure blanks the name in every generation, and the cache must not write it back. */
  forgetName(playerId: string): void {
    const { records } = this.cache.state.players;
    const player = records.get(playerId);
    if (player) records.set(playerId, { ...player, name: erasedName(playerId), group: undefined });
  }

  private async trim(sql: Sql): Promise<void> {
    const { games, names, texts } = this.cache.state;
    for (const [id, game] of games.records) if (!game || !isOpen(game)) games.records.delete(id);
    names.records.clear();
    const { size } = this.cache;
    if (this.building.inUse) texts.clear();
    else this.cache.trim();
    // A record that was dropped is read back from its row.
    if (this.cache.size < size) await this.building.held?.write(sql);
  }

  private async load(sql: Sql, events: readonly LedgerEvent[]): Promise<void> {
    const { cache } = this;
    const { scope, knownTexts } = this.building;
    const needs = new Needs(cache);
    for (const event of events) needs.add(referencesOf(event), definitionOf(event).creates);
    await cache.load(sql, needs.wanted, this.position);

    const digests = events.flatMap(textsOf).map(({ digest }) => ({ digest }));
    const texts = knownTexts
      ? digests.map(({ digest }) => ({ digest, text: knownTexts.get(digest) }))
      : await this.database.table(TextRow).find(sql, scope, digests);
    for (const { digest, text } of texts) if (text !== undefined) cache.state.texts.set(digest, text);
  }
}
