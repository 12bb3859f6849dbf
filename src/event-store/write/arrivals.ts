import { Injectable } from '@nestjs/common';

/** Writes that have reached the service, and wait for a lookup before they can join their league's queue. */
@Injectable()
export class Arrivals {
  private readonly onTheirWay = new Map<string, Set<{ arrivedMs: number }>>();

  /** Gives the function that says the wait is over. */
  note(slug: string, arrivedMs: number): () => void {
    const write = { arrivedMs };
    const writes = this.onTheirWay.get(slug) ?? new Set();
    this.onTheirWay.set(slug, writes.add(write));
    return () => {
      if (writes.delete(write) && writes.size === 0) this.onTheirWay.delete(slug);
    };
  }

  /** A write that overtakes another takes its time of arrival, so that it expires no game under it. */
  earliestMs(slug: string, arrivedMs: number): number {
    for (const write of this.onTheirWay.get(slug) ?? []) arrivedMs = Math.min(arrivedMs, write.arrivedMs);
    return arrivedMs;
  }
}
