import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type pg from 'pg';
import { classify, endsConnection } from './errors.js';
import { TIMEOUTS_MS } from './session.js';
import type { QueryOptions, Sql } from './sql.js';

const SILENT_DATABASE_MS = TIMEOUTS_MS.statement_timeout + 5_000;

export type SessionKind = 'embedded' | 'direct' | 'pooled';

const statementNames = new Map<string, string>();

function nameOf(text: string): string {
  let name = statementNames.get(text);
  if (name === undefined) statementNames.set(text, (name = hash('sha1', text)));
  return name;
}

/** One of the pool's connections, for as long as it is borrowed. */
export class Connection implements Sql {
  /** Whether to wait for an answer however long it takes. */
  patient = false;
  /** The error after which it is of no more use. */
  lost?: unknown;

  constructor(
    private readonly client: pg.ClientBase,
    readonly kind: SessionKind,
  ) {}

  async query<Row>(text: string, values?: readonly unknown[], options?: QueryOptions): Promise<Row[]> {
    if (this.lost) throw classify(new Error('The connection was lost.', { cause: this.lost }));
    const name = options?.prepared && this.kind !== 'pooled' ? nameOf(text) : undefined;
    const query_timeout = this.patient || this.kind === 'embedded' ? undefined : SILENT_DATABASE_MS;
    try {
      // The embedded store answers without a turn of the event loop, and a long job would starve all else.
      if (this.kind === 'embedded') await setImmediate();
      return (await this.client.query({ name, text, values, query_timeout } as pg.QueryConfig)).rows as Row[];
    } catch (error) {
      if (endsConnection(error)) this.lost = error;
      throw classify(error);
    }
  }
}
