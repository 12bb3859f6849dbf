/** What the routes need of the service's settings. */
export class HttpSettings {
  constructor(
    /** Known only once the service listens, unless it is set. */
    public publicUrl: string,
    readonly keyRateLimit: number,
    readonly keylessRateLimit: number,
  ) {}
}
