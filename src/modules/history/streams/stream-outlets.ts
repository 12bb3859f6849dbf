import type { ServerResponse } from 'node:http';

const MOST_UNSENT_BYTES = 48 * 2 ** 20;
const FULL_OUTLET_BYTES = 64 * 2 ** 10;
/** What Node keeps for a waiting write, besides its bytes. */
const WRITE_OVERHEAD_BYTES = 2 ** 10;
const STALLED_LISTENER_MS = 10_000;

/** What all of an instance's listeners have been sent, and the network has not yet taken. */
export class Backlog {
  bytes = 0;
  /** How many writes wait with each chunk. Listeners share chunks, so each counts once. */
  private readonly chunks = new Map<Buffer, number>();
  /** Since when each outlet has taken nothing, the longest first. */
  private readonly waiting = new Map<Outlet, number>();

  constructor(private readonly mostBytes = MOST_UNSENT_BYTES) {}

  /** Room is made at the cost of those who have read nothing for longest. They can resume where they were. */
  hold(outlet: Outlet, chunk: Buffer): void {
    const writes = this.chunks.get(chunk) ?? 0;
    this.chunks.set(chunk, writes + 1);
    this.bytes += WRITE_OVERHEAD_BYTES + (writes === 0 ? chunk.length : 0);
    if (!this.waiting.has(outlet)) this.waiting.set(outlet, performance.now());
    for (const longest of this.waiting.keys()) {
      if (this.bytes <= this.mostBytes) break;
      longest.cut();
    }
  }

  release(outlet: Outlet, chunk: Buffer): void {
    const writes = (this.chunks.get(chunk) ?? 1) - 1;
    if (writes > 0) this.chunks.set(chunk, writes);
    else this.chunks.delete(chunk);
    this.bytes -= WRITE_OVERHEAD_BYTES + (writes === 0 ? chunk.length : 0);
    this.waiting.delete(outlet);
    if (!outlet.isEmpty) this.waiting.set(outlet, performance.now());
  }

  cutStalled(): void {
    for (const [outlet, sinceMs] of this.waiting) {
      if (performance.now() - sinceMs < STALLED_LISTENER_MS) break;
      outlet.cut();
    }
  }
}

/** One listener's connection. */
export class Outlet {
  private readonly unsent: Buffer[] = [];
  private unsentBytes = 0;

  constructor(
    private readonly response: ServerResponse,
    private readonly backlog: Backlog,
    private readonly onRoom: () => void,
  ) {
    response.once('close', () => this.dropUnsent());
  }

  get isEmpty(): boolean {
    return this.unsent.length === 0;
  }

  get hasRoom(): boolean {
    return this.unsentBytes < FULL_OUTLET_BYTES && !this.response.destroyed;
  }

  write(chunk: Buffer): void {
    if (this.response.destroyed) return;
    this.unsent.push(chunk);
    this.unsentBytes += chunk.length;
    this.response.write(chunk, () => {
      const wasFull = this.unsentBytes >= FULL_OUTLET_BYTES;
      this.releaseOldest();
      if (wasFull && this.hasRoom) this.onRoom();
    });
    this.backlog.hold(this, chunk);
  }

  end(): void {
    if (this.isEmpty) this.response.end();
    else this.cut();
  }

  cut(): void {
    this.response.destroy();
    this.dropUnsent();
  }

  private dropUnsent(): void {
    while (!this.isEmpty) this.releaseOldest();
  }

  private releaseOldest(): void {
    const chunk = this.unsent.shift();
    if (!chunk) return;
    this.unsentBytes -= chunk.length;
    this.backlog.release(this, chunk);
  }
}
