import type { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import type { Scope } from '../database/table.js';
import { digestOf, gameIdOf, type LedgerEvent, playerIdsOf } from '../rules/events.js';
import { TextRow } from './entities.js';
import { LeagueCache } from './league-cache.js';
import type { Projections } from './projection.js';
import { Statement } from './statement.js';

/** Fills one generation of the views from stored events, holding only the records that a page needs. */
export class ViewBuilder {
  position = 0;
  readonly cache: LeagueCache;

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    readonly scope: Scope,
    /** A restore has the texts at hand before they are stored. */
    private readonly knownTexts?: ReadonlyMap<string, string>,
  ) {
    this.cache = new LeagueCache(database, projections, scope);
  }

  async add(sql: Sql, events: readonly LedgerEvent[]): Promise<void> {
    const { state } = this.cache;
    this.cache.trim();
    await this.load(sql, events);
    for (const event of events) state.apply(event, event.position, event.commandEnd, Date.parse(event.at));
    const statement = new Statement(this.database, this.scope);
    const changes = state.takeChanges();
    for (const view of this.projections.all) statement.project(view, changes);
    await statement.run(sql);
    this.position = events.at(-1)?.position ?? this.position;
  }

  private async load(sql: Sql, events: readonly LedgerEvent[]): Promise<void> {
    const { cache } = this;
    for (const { type, data } of events) {
      if (type === 'GameOpened') cache.assumeAbsent('games', data.gameId);
      else if (type === 'KeyIssued') cache.assumeAbsent('keys', data.keyId);
      else if (type === 'PlayerAdded' || type === 'PlayerImported')
        cache.assumeAbsent('players', data.playerId);
    }
    const keys = events.flatMap(({ type, data }) => (type === 'KeyRevoked' ? data.keyId : []));
    const games = events.flatMap((event) => gameIdOf(event) ?? []);
    await cache.load(sql, { keys, games, players: events.flatMap(playerIdsOf) });
    await cache.load(sql, { players: keys.flatMap((id) => cache.state.keys.get(id)?.playerId ?? []) });

    const digests = events.flatMap((event) => digestOf(event) ?? []).map((digest) => ({ digest }));
    const texts = this.knownTexts
      ? digests.map(({ digest }) => ({ digest, text: this.knownTexts?.get(digest) }))
      : await this.database.table(TextRow).find(sql, this.scope, digests);
    for (const { digest, text } of texts) if (text !== undefined) cache.state.texts.set(digest, text);
  }
}
