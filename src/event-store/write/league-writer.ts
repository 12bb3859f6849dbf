import { isLockTimeout, sqlStateOf } from '../../database/errors.js';
import type { Sql } from '../../database/sql.js';
import { WriteBehind } from '../../database/write-behind.js';
import { upcast } from '../../domain/events.js';
import { Refusal } from '../../domain/refusal.js';
import { keyOf } from '../../domain/rights.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { isOpen } from '../../domain/state.js';
import type { Signer } from '../../proofs/node/signer.js';
import { BatchCommitted, classOf, type Committed, isAskedFor } from '../committed.js';
import { type Head, type HeadLock, readHead, RetiredLeague } from '../heads.js';
import { eventPages } from '../log.js';
import { type CommandContext, JsonResponse, type StoredAnswer, type Submission } from '../submission.js';
import {
  answerJson,
  checkSameRequest,
  decideAll,
  idempotencyKeys,
  storedAnswers,
  storedJson,
} from './answers.js';
import { BatchSigning } from './batch-signing.js';
import { Batch, type BatchServices } from './batch.js';
import { LeagueCache } from './league-cache.js';
import { nextTurn } from './next-turn.js';

/** Work that runs alone, in a transaction that holds the head. It writes the batch as often as it likes. */
export interface ExclusiveJob<Body extends object = object, Kept = unknown> extends Pick<
  Submission<Body, Kept>,
  'context' | 'storedAs' | 'shownOnce'
> {
  /** The players whose texts its request holds. */
  about?: string[];
  lock: Extract<HeadLock, 'write' | 'erasure'>;
  run(batch: Batch): Promise<Body>;
}

type Results = PromiseSettledResult<JsonResponse>[];

const MOST_WAITS_FOR_THE_HEAD = 12;
/** A game with so many moves is handed to the readers, and so outlasts this writer's cache. */
const MOVES_WORTH_KEEPING = 10;

/** After a lost connection the outcome is unknown, and only the callers' idempotency keys can settle it. */
function failsAll(error: unknown): boolean {
  return error instanceof RetiredLeague || (error instanceof Refusal && error.code === 'unavailable');
}

function failed(reason: unknown): PromiseRejectedResult {
  return { status: 'rejected', reason };
}

/** A repeat is not decided again, so nothing is loaded for it but its caller's key. */
function keyAlone(context: CommandContext): Submission {
  return { context, command: { type: 'CatchUp' } };
}

/** Commits batches to one league. It is given one at a time. */
export class LeagueWriter {
  /** The cache stands for exactly this head. Both go whenever a write does not succeed. */
  private known?: { head: Head; cache: LeagueCache; signing: BatchSigning };

  constructor(
    private readonly services: BatchServices,
    private readonly leagueId: number,
    private readonly publish: (event: BatchCommitted | Committed) => void,
  ) {}

  get cachedRecords(): number {
    return this.known?.cache.size ?? 1;
  }

  /** Never throws: each gets its own result. */
  async commit(submissions: readonly Submission[]): Promise<Results> {
    try {
      return await this.commitTogether(submissions);
    } catch (error) {
      if (failsAll(error)) return submissions.map(() => failed(error));
      if (submissions.length === 1 && sqlStateOf(error) === undefined) return [failed(error)];
    }
    const results: Results = [];
    for (const submission of submissions) {
      results.push(...(await this.commitLocked([submission]).catch((error: unknown) => [failed(error)])));
    }
    return results;
  }

  async runAlone(job: ExclusiveJob): Promise<JsonResponse> {
    const { actor, idempotency } = job.context;
    const [batch, answer] = await this.underLock(job.lock, async (batch) => {
      await batch.load([keyAlone(job.context)]);
      keyOf(batch.cache.state, actor);
      const [first] = await this.storedAnswers(batch, [job.context]);
      if (first && idempotency) {
        checkSameRequest(first.request, idempotency);
        return new JsonResponse(first.answer, true);
      }
      const body = await job.run(batch);
      if (idempotency) batch.remember(idempotency, storedJson(batch, job, body, batch.receipt, job.about));
      return new JsonResponse(
        answerJson({ ...body, ...job.shownOnce }, batch.signing.receiptJson(batch.receipt)),
      );
    });
    // There may be too many to hold until the commit. They are durable, so failing to read them fails no caller.
    if ([...batch.eventTypes].some(isAskedFor)) await this.publishFromLog(batch).catch(() => undefined);
    this.publishBatch(batch);
    return answer;
  }

  /** Another instance's import may hold the head for longer than one statement may wait. */
  private async commitTogether(submissions: readonly Submission[]): Promise<Results> {
    for (let waits = 1; ; waits++) {
      try {
        return (await this.commitUnlocked(submissions)) ?? (await this.commitLocked(submissions));
      } catch (error) {
        if (!isLockTimeout(error) || waits === MOST_WAITS_FOR_THE_HEAD) throw error;
      }
    }
  }

  /**
   * One statement and no lock, in the hope that no other instance has written. Gives nothing if one has, or if
   * deciding throws: the cache may be stale, and only the guard or the lock can vouch for what it gave.
   */
  private async commitUnlocked(submissions: readonly Submission[]): Promise<Results | undefined> {
    const { database, checkpoints } = this.services;
    const head = this.known?.head ?? (await readHead(database, this.leagueId));
    const batch = await this.begin(database, head, await checkpoints.signerOf(this.leagueId));
    const stored: StoredAnswer[] = [];
    const fresh: CommandContext[] = [];
    for (const { context, repeats } of submissions) {
      if (repeats) stored.push(repeats);
      else fresh.push(context);
    }
    let sign: () => Results;
    try {
      await batch.load(submissions.map((each) => (each.repeats ? keyAlone(each.context) : each)));
      sign = await decideAll(batch, submissions, stored);
    } catch (error) {
      if (failsAll(error)) throw error;
      return undefined;
    }
    const [stood, results] = await Promise.all([batch.write(idempotencyKeys(fresh)), nextTurn().then(sign)]);
    if (!stood) return undefined;
    await this.committed(batch);
    return results;
  }

  private async commitLocked(submissions: readonly Submission[]): Promise<Results> {
    const contexts = submissions.map(({ context }) => context);
    const [batch, results] = await this.underLock('write', async (batch) => {
      const stored = await this.storedAnswers(batch, contexts);
      await batch.load(submissions);
      return (await decideAll(batch, submissions, stored))();
    });
    await this.committed(batch);
    return results;
  }

  private async underLock<T>(lock: HeadLock, work: (batch: Batch) => Promise<T>): Promise<[Batch, T]> {
    const signer = await this.services.checkpoints.signerOf(this.leagueId);
    return this.services.database.transaction(async (sql) => {
      const batch = await this.begin(new WriteBehind(sql), await readHead(sql, this.leagueId, lock), signer);
      const result = await work(batch);
      await batch.writeLocked();
      return [batch, result];
    });
  }

  private async begin(sql: Sql, head: Head, signer: Signer): Promise<Batch> {
    const { database, projections } = this.services;

    const { known } = this;
    this.known = undefined;
    const stands = known?.head.hash === head.hash && known.head.generation === head.generation;
    if (stands) return new Batch(this.services, sql, known.cache, known.signing, head);
    const signing = await BatchSigning.at(head, signer, sql, this.services);
    return new Batch(this.services, sql, new LeagueCache(database, projections, head), signing, head);
  }

  private async storedAnswers({ sql }: Batch, contexts: readonly CommandContext[]): Promise<StoredAnswer[]> {
    const { database, recentRepeats } = this.services;
    const stored = await storedAnswers(database, sql, this.leagueId, contexts);
    const found = new Set(stored.map(({ key }) => key));
    for (const context of contexts) {
      if (idempotencyKeys([context]).some((key) => found.has(key))) recentRepeats.note(context);
    }
    return stored;
  }

  private async committed(batch: Batch): Promise<void> {
    const { head, cache, signing, lateTurns } = batch;
    cache.trim();
    signing.trim();
    this.known = { head, cache, signing };
    for (const { record: game, position } of batch.writtenGames) {
      if (isOpen(game) && (game.lastMove?.number ?? 0) >= MOVES_WORTH_KEEPING)
        this.services.folds.keep(this.leagueId, { position, game });
    }
    for (const event of batch.written) this.publishEvent(event);
    this.publishBatch(batch);
    if (lateTurns.length > 0) await this.commit(lateTurns);
  }

  private async publishFromLog({ start, head }: Batch): Promise<void> {
    for await (const events of eventPages(this.services.database, head, {
      after: start.position,
      upTo: head.position,
    })) {
      for (const event of events) this.publishEvent(upcast(event));
    }
  }

  private publishEvent(event: LedgerEvent): void {
    this.publish(new (classOf(event.type))(this.leagueId, event));
  }

  private publishBatch({ head, commands }: Batch): void {
    if (commands.length > 0) this.publish(new BatchCommitted(this.leagueId, head.position, commands));
  }
}
