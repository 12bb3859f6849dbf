import { Injectable } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { LRUCache } from 'lru-cache';
import { Any, type Repository } from 'typeorm';
import { Database } from '../database/database.js';
import { SLUG_PATTERN } from '../domain/limits.js';
import { Refusal } from '../domain/refusal.js';
import { LeagueRetired } from './committed.js';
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
    @InjectRepository(SlugRow) private readonly slugs: Repository<SlugRow>,
    private readonly projections: Projections,
    private readonly eventBus: EventBus,
  ) {
    // Its keys are slugs, which may look like the ids of other leagues.
    database.clearWhenReplaced({ clear: () => this.ids.clear() });
  }

  /** Runs `work` on the league that the slug names, and again if that league has been retired. */
  async withLeague<T>(slug: string, work: (leagueId: number) => Promise<T>): Promise<T> {
    const leagueId = this.ids.get(slug) ?? (await this.lookUp(slug));
    try {
      return await work(leagueId);
    } catch (error) {
      if (!(error instanceof RetiredLeague)) throw error;
      this.forget(slug, leagueId);
      return work(await this.lookUp(slug));
    }
  }

  /** Gives the slug an empty ledger, unless it has one. */
  async reserve(slug: string): Promise<void> {
    if ((await this.find(slug)) !== undefined) return;
    await this.database.transaction((sql) => claimSlug(sql, slug, this.projections));
  }

  /** Makes this instance let go of a retired league: its caches, its streams and those who wait in it. */
  forget(slug: string, leagueId: number): void {
    if (this.ids.peek(slug) !== leagueId) return;
    this.ids.delete(slug);
    this.database.forgetLeague(leagueId);
    this.eventBus.publish(new LeagueRetired(leagueId));
  }

  /** Does so for every league that this instance has met, and another has retired. */
  async forgetRetired(): Promise<void> {
    const known = [...this.ids.entries()];
    const rows = await this.slugs.findBy({ slug: Any(known.map(([slug]) => slug)) });
    const inService = new Set(rows.map(({ leagueId }) => leagueId));
    for (const [slug, leagueId] of known) if (!inService.has(leagueId)) this.forget(slug, leagueId);
  }

  private async find(slug: string): Promise<number | undefined> {
    if (!SLUG_PATTERN.test(slug)) return undefined;
    return (await this.slugs.findOneBy({ slug }))?.leagueId;
  }

  private async lookUp(slug: string): Promise<number> {
    const leagueId = await this.find(slug);
    if (leagueId === undefined) throw leagueNotFound();
    this.ids.set(slug, leagueId);
    return leagueId;
  }
}
