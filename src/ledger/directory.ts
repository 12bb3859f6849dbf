import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import { SLUG_PATTERN } from '../rules/limits.js';
import { Refusal } from '../rules/refusal.js';
import { insertEmptyHead, newLeagueId, RetiredLeague } from './heads.js';
import { Projections } from './projection.js';

export function leagueNotFound(): Refusal {
  return new Refusal('league-not-found', 'There is no such league. GET /v1/leagues lists them.');
}

export async function leagueIdOf(sql: Sql, slug: string): Promise<number | undefined> {
  if (!SLUG_PATTERN.test(slug)) return undefined;
  const [row] = await sql.query<{ id: number }>('SELECT league_id AS id FROM slugs WHERE slug = $1', [slug]);
  return row?.id;
}

/** From slugs to internal league ids. */
@Injectable()
export class Directory {
  private readonly ids = new LRUCache<string, number>({ max: 100_000 });

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {}

  /** Runs `work` on the league that the slug names, and again if a restore has replaced that league. */
  async withLeague<T>(slug: string, work: (leagueId: number) => Promise<T>): Promise<T> {
    const remembered = this.ids.get(slug);
    try {
      return await work(remembered ?? (await this.lookUp(slug)));
    } catch (error) {
      if (!(error instanceof RetiredLeague)) throw error;
      return work(await this.lookUp(slug));
    }
  }

  /** Gives the slug an empty ledger, unless it has one. */
  async reserve(slug: string): Promise<void> {
    if ((await leagueIdOf(this.database, slug)) !== undefined) return;
    await this.database.transaction(async (sql) => {
      const leagueId = await newLeagueId(sql);
      const claimed = await sql.query(
        'INSERT INTO slugs (slug, league_id) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING slug',
        [slug, leagueId],
      );
      if (claimed.length > 0) await insertEmptyHead(sql, leagueId, slug, this.projections.version);
    });
  }

  private async lookUp(slug: string): Promise<number> {
    const leagueId = await leagueIdOf(this.database, slug);
    if (leagueId === undefined) throw leagueNotFound();
    this.ids.set(slug, leagueId);
    return leagueId;
  }
}
