import type { QueryOptions, Sql } from './sql.js';

/**
 * A transaction in which a long job need not wait for each write: it makes its next rows while the database stores
 * the last. Every later statement waits for that write and fails with it, so the job must end with one.
 */
export class WriteBehind implements Sql {
  private unanswered?: Promise<void>;

  constructor(private readonly transaction: Sql) {}

  async query<Row>(text: string, values?: readonly unknown[], options?: QueryOptions): Promise<Row[]> {
    await this.unanswered;
    return this.transaction.query(text, values, options);
  }

  /** Waits only for the write before this one. */
  async begin(write: (sql: Sql) => Promise<void>): Promise<void> {
    await this.unanswered;
    this.unanswered = write(this.transaction);
    this.unanswered.catch(() => undefined);
  }
}
