import { sha256 } from '../proofs/node/hashes.js';

/** What the routes need of the service's settings. */
export class HttpSettings {
  constructor(
    /** Known only once the service listens, unless it is set. */
    public publicUrl: string,
    readonly keyRateLimit: number,
    readonly keylessRateLimit: number,
    private readonly metricsKey?: string,
    /** Those that a webhook may lead to, though they are private or have no TLS. */
    readonly webhookHosts: readonly string[] = [],
  ) {}

  /** Digests are compared, so the time that it takes says nothing of the key. */
  isMetricsKey(key: string): boolean {
    return this.metricsKey !== undefined && sha256(key) === sha256(this.metricsKey);
  }
}
