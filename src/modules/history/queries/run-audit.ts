import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Type } from '@sinclair/typebox';
import { Database } from '../../../database/database.js';
import { playerIdsOf, shapeOf } from '../../../domain/events.js';
import { exactly } from '../../../domain/fields.js';
import type { EventType, LedgerEvent } from '../../../domain/rulebook.js';
import type { Change } from '../../../domain/tracked-state.js';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import { TextRow } from '../../../event-store/entities.js';
import { GamePacer } from '../../../event-store/games/game-pacer.js';
import { eventPages, GapInLog } from '../../../event-store/log.js';
import { Projections } from '../../../event-store/projection.js';
import { Clock } from '../../../event-store/providers.js';
import { fits } from '../../../formats/check.js';
import { schemaOf } from '../../../http/answer-fields.js';
import type { OpenLeague } from '../../../http/caller.js';
import { Field, unless } from '../../../http/fields.js';
import { ReceiptDto } from '../../../http/receipt.dto.js';
import type { HeldReceipt } from '../../../proofs/findings.js';
import type { AuditReport, Progress } from '../../../proofs/reports.js';
import { RECEIPT, signedNote } from '../../../proofs/shapes.js';
import { Lookahead, LOOKED_FOR } from '../../../verifier/lookahead.js';
import { Problems } from '../../../verifier/problems.js';
import { Replay, type ReplayWatcher } from '../../../verifier/replay.js';
import { ProjectionCheck } from '../audit/projection-check.js';

const RECEIPTS = Type.Array(Type.Union([RECEIPT, exactly({ checkpoint: signedNote })]));

export class AuditDto {
  @Field(
    { description: 'Receipts kept outside the service, to check against the history.', optional: true },
    {
      schema: {
        type: 'array',
        items: {
          anyOf: [schemaOf(ReceiptDto), { type: 'object', properties: { checkpoint: { type: 'string' } } }],
        },
      },
      fault: unless(
        (value) => fits(RECEIPTS, value),
        'must be a list of {position, hash}, each hash 64 hex digits, with or without its checkpoint and path',
      ),
    },
  )
  receipts?: HeldReceipt[];
}

export class RunAudit extends Query<AuditReport> {
  constructor(
    readonly league: OpenLeague,
    readonly receipts: readonly HeldReceipt[],
    readonly onProgress?: (progress: Progress) => void,
    /** Given the replay before it begins, to watch it. */
    readonly onReplay?: (replay: Replay) => void,
  ) {
    super();
  }
}

/** An event that is read ahead of the replay may be forged, and of any shape. */
function isSound(event: LedgerEvent): boolean {
  return fits(shapeOf(event) ?? Type.Never(), event.data);
}

function ifTheLogHasAGap(error: unknown): undefined {
  if (error instanceof GapInLog) return undefined;
  throw error;
}

/** Replays the log up to the head that the request found, in short statements, while writes go on. */
@QueryHandler(RunAudit)
export class RunAuditHandler implements IQueryHandler<RunAudit> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly clock: Clock,
    private readonly pacer: GamePacer,
    private readonly checkpoints: CheckpointSigner,
  ) {}

  async execute({ league, receipts, onProgress, onReplay }: RunAudit): Promise<AuditReport> {
    const batch = { events: [] as LedgerEvent[], changes: [] as Change[] };
    const collector: ReplayWatcher = {
      applied(events, changes) {
        batch.events.push(...events);
        batch.changes.push(...changes);
      },
    };
    const viewProblems = new Problems();
    // A log with a gap has no tree, and the replay will say where the gap is.
    const signing = await this.checkpoints.prove(league).catch(ifTheLogHasAGap);
    const replay = new Replay(league.slug, await this.lookAhead(league, onProgress), {
      receipts,
      signing,
      verifierKey: signing?.verifierKey,
      onMisfit: () =>
        viewProblems.add(
          league.position,
          'wrong-view',
          "The stored tree is not the log's. Rebuild the views to mend it.",
        ),
      games: this.pacer.games,
      isPaced: true,
      watchers: [collector],
    });
    onReplay?.(replay);
    // One that an upgrade has changed is being built anew anyway.
    const outdated = this.projections.outdatedIn(league);
    const views = this.projections.all.filter((view) => !outdated.includes(view));
    const checks = [];
    for (const view of views.filter(({ onConflict }) => onConflict !== 'add')) {
      const heads = await this.playersNamed(league, view.readsFamilies?.namedBy ?? [], {
        upTo: league.position,
      });
      checks.push(new ProjectionCheck(this.database, league, view, viewProblems, heads));
    }

    for await (const events of eventPages(this.database, league, { upTo: league.position })) {
      for (const event of events) replay.push(event);
      await this.pacer.inSlices(league.slug, () => replay.judgeAMove());
      for (const check of checks) await check.compare(batch);
      batch.events.length = batch.changes.length = 0;
      onProgress?.({ done: replay.position, total: league.position });
    }

    const sinceTheHead = { after: league.position, upTo: Number.MAX_SAFE_INTEGER };
    replay.finish(league, await this.playersNamed(league, ['PlayerErased'], sinceTheHead));
    // Views rightly differ from a forged log, and to rebuild them would destroy the evidence.
    const report = replay.report(this.clock.nowMs());
    if (!report.ok) return report;

    for (const check of checks) await check.finish();
    for (const view of views) {
      const fault = await view.audit?.(this.database, league.leagueId);
      if (fault !== undefined) viewProblems.add(league.position, 'wrong-view', fault);
    }
    const problems = viewProblems.list();
    return { ...report, ok: problems.length === 0, problems };
  }

  private async lookAhead(league: OpenLeague, onProgress: RunAudit['onProgress']): Promise<Lookahead> {
    const lookahead = new Lookahead();
    for (const type of LOOKED_FOR) {
      for await (const events of eventPages(this.database, league, { upTo: league.position, type })) {
        for (const event of events) lookahead.see(event);
      }
    }
    for await (const texts of this.database.table(TextRow).pages(this.database, league.leagueId, 'digest')) {
      for (const text of texts) lookahead.texts.add(text);
      onProgress?.({ done: 0, total: league.position });
    }
    return lookahead;
  }

  private async playersNamed(
    league: OpenLeague,
    types: readonly EventType[],
    span: { after?: number; upTo: number },
  ): Promise<string[]> {
    const playerIds = [];
    for (const type of types) {
      for await (const events of eventPages(this.database, league, { type, ...span }))
        playerIds.push(...events.flatMap((event) => (isSound(event) ? playerIdsOf(event) : [])));
    }
    return playerIds;
  }
}
