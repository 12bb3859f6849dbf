import { Injectable } from '@nestjs/common';
import { inUse, ofItsHead } from '../../database/generations.js';
import { leagueOf } from '../../domain/state.js';
import { CatchUpWork } from '../../event-store/due-work.js';
import type { Batch } from '../../event-store/write/batch.js';

const DUE_BOARDS = `SELECT board FROM score_boards WHERE ${inUse('score_boards')} AND due = $2 ORDER BY board`;

/** Ends the periods whose end is the earliest. The batch asks again while any is due. */
async function endPeriods(batch: Batch): Promise<void> {
  const { sql, head, cache } = batch;
  const [endsAt] = Object.keys(leagueOf(cache.state).periodEnds ?? {}).sort();
  const context = { league: head.slug, actor: 'system' } as const;
  const boards = await sql.query<{ board: string }>(DUE_BOARDS, [head.leagueId, endsAt]);
  const submissions = boards.map(({ board }) => ({
    context,
    command: { type: 'EndPeriod', board } as const,
  }));
  await batch.load(submissions);
  for (const submission of submissions) batch.apply(submission);
  await batch.writeLocked();
}

@Injectable()
export class PeriodEnds extends CatchUpWork {
  readonly source = `SELECT heads.league_id, slug, heads.position, due, '' AS id
    FROM score_boards JOIN heads ON ${ofItsHead('score_boards')} AND NOT retired`;
  readonly steps = { of: 'EndPeriod', take: endPeriods } as const;
}
