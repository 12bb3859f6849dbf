import { sqlStateOf } from '../database/errors.js';
import { NewerStoreError } from '../database/migrate.js';
import type { Sql } from '../database/sql.js';
import { Refusal } from '../rules/refusal.js';
import { keyOf } from '../rules/rights.js';
import {
  answerJson,
  checkSameRequest,
  decideAll,
  type Request,
  type StoredAnswer,
  type Verdict,
} from './answers.js';
import { Batch, type Machinery } from './batch.js';
import { IdempotencyRow } from './entities.js';
import { type Head, type HeadLock, isLockTimeout, readHead, RetiredLeague } from './heads.js';
import { LeagueCache } from './league-cache.js';
import { Answer, BatchCommitted, type Origin } from './submission.js';

/** Work that runs alone, in a transaction that holds the head. It writes the batch as often as it likes. */
export interface LoneJob {
  origin: Origin;
  lock: Extract<HeadLock, 'write' | 'erasure'>;
  run(batch: Batch): Promise<object>;
}

const MOST_WAITS_FOR_THE_HEAD = 12;

/** After a lost connection the outcome is unknown, and only the callers' idempotency keys can settle it. */
function failsAll(error: unknown): boolean {
  return error instanceof RetiredLeague || (error instanceof Refusal && error.code === 'unavailable');
}

function idempotencyKeys(origins: readonly Origin[]): string[] {
  return origins
    .flatMap(({ idempotency }) => [idempotency?.key, idempotency?.formerKey])
    .filter((key) => key !== undefined);
}

/** Commits batches to one league. It is given one at a time. */
export class LeagueWriter {
  /** The cache stands for exactly this head. Both go whenever a write does not succeed. */
  private known?: { head: Head; cache: LeagueCache };

  constructor(
    private readonly machinery: Machinery,
    private readonly leagueId: number,
    private readonly publish: (event: BatchCommitted) => void,
  ) {}

  get cachedRecords(): number {
    return this.known?.cache.size ?? 1;
  }

  /** Never throws: each request gets its own verdict. */
  async commit(requests: readonly Request[]): Promise<Verdict[]> {
    try {
      return await this.commitTogether(requests);
    } catch (error) {
      if (failsAll(error)) return requests.map(() => ({ error }));
      if (requests.length === 1 && sqlStateOf(error) === undefined) return [{ error }];
    }
    const verdicts: Verdict[] = [];
    for (const request of requests) {
      verdicts.push(...(await this.commitLocked([request]).catch((error: unknown) => [{ error }])));
    }
    return verdicts;
  }

  async runAlone(job: LoneJob): Promise<Answer> {
    const { actor, idempotency } = job.origin;
    const answer = await this.underLock(job.lock, async (batch) => {
      await batch.load([], [actor]);
      keyOf(batch.cache.state, actor);
      const [first] = await this.storedAnswers(batch, [job.origin]);
      if (first && idempotency) {
        checkSameRequest(first.request, idempotency);
        return new Answer(first.answer, true);
      }
      const json = answerJson(await job.run(batch), batch.receipt);
      if (idempotency) batch.remember(idempotency, json);
      return new Answer(json);
    });
    this.known = undefined;
    return answer;
  }

  /** Another instance's import may hold the head for longer than one statement may wait. */
  private async commitTogether(requests: readonly Request[]): Promise<Verdict[]> {
    for (let waits = 1; ; waits++) {
      try {
        return (await this.commitUnlocked(requests)) ?? (await this.commitLocked(requests));
      } catch (error) {
        if (!isLockTimeout(error) || waits === MOST_WAITS_FOR_THE_HEAD) throw error;
      }
    }
  }

  /**
   * One statement and no lock, in the hope that no other instance has written. Gives nothing if one has, or if
   * deciding throws: the cache may be stale, and only the guard or the lock can vouch for what it gave.
   */
  private async commitUnlocked(requests: readonly Request[]): Promise<Verdict[] | undefined> {
    const { database } = this.machinery;
    const batch = this.begin(database, this.known?.head ?? (await readHead(database, this.leagueId)));
    const verdicts = await this.decide(batch, requests, []).catch((error: unknown) => {
      if (failsAll(error)) throw error;
    });
    if (!verdicts) return undefined;
    if (!(await batch.write(idempotencyKeys(requests.map(({ origin }) => origin))))) return undefined;
    this.committed(batch);
    return verdicts;
  }

  private commitLocked(requests: readonly Request[]): Promise<Verdict[]> {
    const origins = requests.map(({ origin }) => origin);
    return this.underLock('write', async (batch) =>
      this.decide(batch, requests, await this.storedAnswers(batch, origins)),
    );
  }

  private async underLock<T>(lock: HeadLock, work: (batch: Batch) => Promise<T>): Promise<T> {
    const [batch, result] = await this.machinery.database.transaction(async (sql) => {
      const locked = this.begin(sql, await readHead(sql, this.leagueId, lock));
      const done = await work(locked);
      await locked.writeLocked();
      return [locked, done] as const;
    });
    this.committed(batch);
    return result;
  }

  private begin(sql: Sql, head: Head): Batch {
    const { database, projections } = this.machinery;
    if (head.viewsVersion > projections.version) {
      throw new Refusal('unavailable', new NewerStoreError('it has rebuilt the views').message);
    }
    const { known } = this;
    this.known = undefined;
    const stands = known?.head.hash === head.hash && known.head.generation === head.generation;
    return new Batch(
      this.machinery,
      sql,
      stands ? known.cache : new LeagueCache(database, projections, head),
      head,
    );
  }

  private async decide(
    batch: Batch,
    requests: readonly Request[],
    stored: StoredAnswer[],
  ): Promise<Verdict[]> {
    await batch.load(
      requests.map(({ submission }) => submission),
      requests.map(({ origin }) => origin.actor),
    );
    return decideAll(batch, requests, stored);
  }

  private storedAnswers({ sql, head }: Batch, origins: readonly Origin[]): Promise<StoredAnswer[]> {
    const wanted = idempotencyKeys(origins).map((key) => ({ key }));
    return this.machinery.database.table(IdempotencyRow).find(sql, head, wanted);
  }

  private committed({ head, cache, applied }: Batch): void {
    cache.trim();
    this.known = { head, cache };
    if (applied.length > 0) this.publish(new BatchCommitted(this.leagueId, head.position, applied));
  }
}
