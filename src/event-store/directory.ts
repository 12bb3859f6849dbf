import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';
import { SLUG_PATTERN } from '../rules/limits.js';
import { Refusal } from '../rules/refusal.js';
import { SlugRow } from './entities.js';
import { claimSlug, RetiredLeague } from './heads.js';
import { Projections } from './projection.js';

export function leagueNotFound(): Refusal {
  return new Refusal('league-not-found', 'There is no such league. GET /v1/leagues lists them.');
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
    if ((await this.find(slug)) !== undefined) return;
    await this.database.transaction((sql) => claimSlug(sql, slug, this.projections));
  }

  private async find(slug: string): Promise<number | undefined> {
    if (!SLUG_PATTERN.test(slug)) return undefined;
    return (await this.database.read(SlugRow, (slugs) => slugs.findOneBy({ slug })))?.leagueId;
  }

  private async lookUp(slug: string): Promise<number> {
    const leagueId = await this.find(slug);
    if (leagueId === undefined) throw leagueNotFound();
    this.ids.set(slug, leagueId);
    return leagueId;
  }
}
