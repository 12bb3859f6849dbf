import { type IQueryHandler, QueryBus, QueryHandler } from '@nestjs/cqrs';
import { renderReport } from '../../../formats/report.js';
import type { Period } from '../../../formats/shapes.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import type { Replay } from '../../../verifier/replay.js';
import { ReportFold } from '../../../verifier/report-fold.js';
import { RunAudit } from './run-audit.js';

export class MakeReport extends queryOf<
  string,
  { league: OpenLeague; period: Period; signal: AbortSignal }
>() {}

@QueryHandler(MakeReport)
export class MakeReportHandler implements IQueryHandler<MakeReport> {
  constructor(private readonly queries: QueryBus) {}

  async execute({ league, period: { from, to }, signal }: MakeReport): Promise<string> {
    let fold: ReportFold | undefined;
    const watch = (replay: Replay): void => {
      fold = new ReportFold(replay, { from: [from.position, Infinity], to: [to.position, Infinity] });
    };
    const audit = await this.queries.execute(new RunAudit(league, [], () => signal.throwIfAborted(), watch));
    if (!fold) throw new Error('The audit replayed nothing.');
    return renderReport(fold.facts(league.slug, audit));
  }
}
