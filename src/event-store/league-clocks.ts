import { Injectable, Logger } from '@nestjs/common';
import type { Head } from './heads.js';
import { Clock } from './providers.js';

/** Instances' clocks may differ by this much, and nobody need be told. */
export const CLOCK_TOLERANCE_MS = 1_000;

export type DatedHead = Pick<Head, 'leagueId' | 'slug' | 'at'>;

/**
 * Time in a log cannot go back. So once a wrong clock has dated an event in the future, that league's time runs on
 * from there, ahead of the clock by a lead, until the clock has passed its last event.
 */
@Injectable()
export class LeagueClocks {
  private readonly leads = new Map<number, DatedHead & { leadMs: number }>();

  constructor(private readonly clock: Clock) {}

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
}
