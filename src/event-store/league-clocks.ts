import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Head } from './heads.js';
import { PeriodicJob } from './periodic-job.js';
import { Clock } from './providers.js';

/** Instances' clocks may differ by this much, and nobody need be told. */
const CLOCK_TOLERANCE_MS = 1_000;
/** An index of the heads' times would slow every write. So the more leagues there are, the rarer a search is. */
const SEARCH_PAUSE_MS = { shortest: 5_000, aLeague: 4, longest: 60_000 };

export type DatedHead = Pick<Head, 'leagueId' | 'slug' | 'at'>;

/**
 * Time in a log cannot go back. So once a wrong clock has dated an event in the future, that league's time runs on
 * from there, ahead of the clock by a lead, until the clock has passed its last event.
 */
@Injectable()
export class LeagueClocks implements OnModuleDestroy {
  private readonly search = new PeriodicJob('Clock', SEARCH_PAUSE_MS.shortest, () => this.findLeaguesAhead());
  private readonly leads = new Map<number, DatedHead & { leadMs: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly database: Database,
  ) {}

  start(): void {
    this.search.start(0);
  }

  onModuleDestroy(): Promise<void> {
    return this.search.stop();
  }

  /** Those that this instance has met. */
  get leaguesAhead(): (DatedHead & { leadMs: number })[] {
    return [...this.leads.values()].filter((head) => this.leadMs(head) > 0);
  }

  /** The league's time less the clock's. */
  leadMs({ leagueId, slug, at }: DatedHead): number {
    const known = this.leads.get(leagueId);
    const latest = known && known.at > at ? known.at : at;
    const aheadMs = Date.parse(latest) - this.clock.nowMs();
    if (aheadMs <= (known ? 0 : CLOCK_TOLERANCE_MS)) {
      this.leads.delete(leagueId);
      return 0;
    }
    if (!known) {
      const remedy = 'Its deadlines still come on time. If this clock is wrong, set it right';
      new Logger('Clock').warn(`The league ${slug} is ahead of the clock: it has reached ${at}. ${remedy}.`);
    }
    const leadMs = Math.max(aheadMs, known?.leadMs ?? 0);
    this.leads.set(leagueId, { leagueId, slug, at: latest, leadMs });
    return leadMs;
  }

  private async findLeaguesAhead(): Promise<number> {
    const heads = await this.database.query<DatedHead>(
      'SELECT league_id AS "leagueId", slug, at FROM heads WHERE at > $1 AND NOT retired',
      [new Date(this.clock.nowMs() + CLOCK_TOLERANCE_MS).toISOString()],
    );
    for (const head of heads) this.leadMs(head);
    const [last] = await this.database.query<{ id: number | null }>('SELECT max(league_id) AS id FROM heads');
    const { shortest, aLeague, longest } = SEARCH_PAUSE_MS;
    return Math.min(Math.max(shortest, (last?.id ?? 0) * aLeague), longest);
  }
}
