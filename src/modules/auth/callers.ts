import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { BatchLoader } from '../../database/batch-loader.js';
import { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import { unnested } from '../../database/sql.js';
import { Refusal } from '../../domain/refusal.js';
import { Directory } from '../../event-store/directory.js';
import { readHead } from '../../event-store/heads.js';
import type { Caller } from '../../http/caller.js';
import { AdminKeys } from './admin-keys.js';
import { keyHash, leagueOfKey } from './key-secret.js';
import type { KeyRow } from './keys.projection.js';

const ADMIN: Caller = { role: 'admin', actor: 'admin' };

/** From keys to those who hold them. */
@Injectable()
export class Callers {
  private readonly known = new LRUCache<string, Caller>({ max: 50_000 });
  private readonly lookUps = new BatchLoader((slug, hashes: string[]) =>
    this.directory.withLeague(slug, (leagueId) => this.find(leagueId, hashes)).catch(noSuchLeague),
  );

  constructor(
    private readonly database: Database,
    private readonly directory: Directory,
    private readonly adminKeys: AdminKeys,
  ) {}

  /** Whose key this was when last checked. It may have been revoked since. */
  remembered(key: string): Caller | undefined {
    return this.known.get(keyHash(key));
  }

  /** The admin, known even while the database is down. */
  async lastKnownAdmin(key: string): Promise<Caller | undefined> {
    return (await this.adminKeys.acceptsLastKnown(keyHash(key))) ? ADMIN : undefined;
  }

  /** Asks the database. */
  async check(key: string): Promise<Caller | undefined> {
    const hash = keyHash(key);
    const slug = leagueOfKey(key);
    if (slug === undefined) return (await this.adminKeys.accepts(hash)) ? ADMIN : undefined;

    const row = (await this.lookUps.ask(slug, hash))?.get(hash);
    const caller: Caller | undefined = row && {
      role: row.role,
      actor: `key:${row.id}`,
      league: slug,
      playerId: row.playerId ?? undefined,
      externalIds: row.externalIds ?? undefined,
      expiresMs: row.expiresMs ?? undefined,
    };
    this.known.set(hash, caller);
    return caller;
  }

  /** By their hashes. A move may be waiting for them. */
  private async find(leagueId: number, hashes: string[]): Promise<Map<string, KeyRow>> {
    const wanted = new Set(hashes);
    const rows = await this.database.forWrites.query<KeyRow & { hash: string }>(
      `SELECT hash, found.* FROM ${unnested('$2::text[]')} AS wanted (hash), LATERAL (
         SELECT id, role, player_id AS "playerId", external_ids AS "externalIds", expires_ms AS "expiresMs" FROM keys
         WHERE ${inUse('keys')} AND NOT revoked
           AND id = (SELECT key_id FROM key_hashes WHERE league_id = $1 AND hash = decode(wanted.hash, 'hex'))
         LIMIT 1) found`,
      [leagueId, [...wanted]],
      { prepared: true },
    );
    // A key may belong to a league that has been restored in this one's place.
    if (rows.length < wanted.size) await readHead(this.database, leagueId);
    return new Map(rows.map((row) => [row.hash, row]));
  }
}

function noSuchLeague(error: unknown): undefined {
  if (error instanceof Refusal && error.code === 'league-not-found') return undefined;
  throw error;
}
