import type { Sql } from '../../database/sql.js';

/** Gives one value for each key, in their order. */
export type BulkRead<Key, Value> = (sql: Sql, leagueId: number, keys: Key[]) => Promise<Value[]>;

/** What a batch's answers read from the store. They share one statement for each kind, and take one connection in turn. */
export class StoredReads {
  private readonly gathering = new Map<unknown, { keys: unknown[]; values: Promise<unknown[]> }>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly sql: Sql,
    private readonly leagueId: number,
  ) {}

  async one<Key, Value>(read: BulkRead<Key, Value>, key: Key): Promise<Value> {
    let group = this.gathering.get(read);
    if (!group) {
      const keys: Key[] = [];
      const values = this.last.then(() => {
        this.gathering.delete(read);
        return read(this.sql, this.leagueId, keys);
      });
      this.last = values;
      this.gathering.set(read, (group = { keys, values }));
    }
    const index = group.keys.push(key) - 1;
    return (await group.values)[index] as Value;
  }
}
