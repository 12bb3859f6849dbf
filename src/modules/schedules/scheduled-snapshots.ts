import { Injectable } from '@nestjs/common';
import { ofItsHead } from '../../database/generations.js';
import { leagueOf } from '../../domain/state.js';
import { CatchUpWork } from '../../event-store/due-work.js';
import type { Batch } from '../../event-store/write/batch.js';
import { dateIn, nextRepeat } from '../../formats/zones.js';
import { readWholeBoard, snapshotFacts } from '../leaderboard/index.js';

/** Takes the earliest snapshot that is due. The batch asks again while any is. */
async function takeSnapshot(batch: Batch): Promise<void> {
  const { sql, head, cache } = batch;
  const { schedules: [schedule] = [], timeZone } = leagueOf(cache.state);
  if (!schedule) return;
  const { label, firstAt, repeat, nextAt: at, taken, missed } = schedule;
  const { leagueId, position } = head;
  const board =
    missed ??
    (await snapshotFacts(sql, leagueId, label, position, await readWholeBoard(sql, leagueId, position)));
  // The board at an instant includes all that is dated then, so nothing more may be: not even a season's end.
  batch.advanceTo(Date.parse(at) + 1);
  const nextAt = nextRepeat({ firstAt, repeat, count: taken + 1, lastAt: at }, timeZone);
  await batch.commit({
    context: { league: head.slug, actor: 'system' },
    command: { type: 'TakeScheduledSnapshot', run: { board, date: dateIn(timeZone, at), nextAt } },
  });
}

@Injectable()
export class ScheduledSnapshots extends CatchUpWork {
  readonly source = `SELECT heads.league_id, slug, heads.position, snapshot_due AS due, '' AS id
    FROM settings JOIN heads ON ${ofItsHead('settings')} AND NOT retired`;
  readonly steps = { of: 'TakeScheduledSnapshot', take: takeSnapshot } as const;
}
