import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LessThanOrEqual, type Repository } from 'typeorm';
import { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import type { Sql } from '../../database/sql.js';
import { LATEST } from '../../domain/snapshots/snapshots.js';
import { LeagueClocks } from '../../event-store/league-clocks.js';
import { Clock } from '../../event-store/providers.js';
import { beyondHead, endsBeforeItBegins, parseAt, snapshotNotFound } from '../../formats/at.js';
import type { At, Period, Point } from '../../formats/shapes.js';
import { instantIn } from '../../formats/zones.js';
import type { OpenLeague } from '../../http/caller.js';
import { SnapshotRow } from './snapshots.projection.js';

const BEGINNING: Point = { position: 0, at: null };

/** The end of the last whole command at or before a position. */
export async function lastCommandBy(sql: Sql, leagueId: number, position: number): Promise<Point> {
  const earlier = 'SELECT position, at, command_end FROM events WHERE league_id = $1 AND position <= $2';
  const [point] = await sql.query<Point>(
    `SELECT position, at FROM ${inIndexOrder(earlier, 'position DESC')} earlier WHERE position = command_end LIMIT 1`,
    [leagueId, position],
  );
  return point ?? BEGINNING;
}

/** From the forms of `at` to points in a league's log. */
@Injectable()
export class PositionResolver {
  constructor(
    private readonly database: Database,
    @InjectRepository(SnapshotRow) private readonly snapshots: Repository<SnapshotRow>,
    private readonly clock: Clock,
    private readonly leagueClocks: LeagueClocks,
  ) {}

  /** The last whole command at `at`, or the head. */
  async pointOf(league: OpenLeague, at?: At, field = 'at'): Promise<Point> {
    if (at === undefined) return { position: league.position, at: league.at };
    return lastCommandBy(this.database, league.leagueId, await this.positionOf(league, at, field));
  }

  /** All of the log, but for what `from` and `to` leave out. */
  async periodOf(league: OpenLeague, { from, to }: { from?: At; to?: At }, toField = 'to'): Promise<Period> {
    const period = {
      from: from === undefined ? BEGINNING : await this.pointOf(league, from, 'from'),
      to: await this.pointOf(league, to, toField),
    };
    if (period.from.position > period.to.position) throw endsBeforeItBegins(toField);
    return period;
  }

  /** The instant that `at` stands for, if it is one, a date or a scheduled snapshot. */
  async instantOf(league: OpenLeague, at: At): Promise<number | undefined> {
    const moment = parseAt(String(at));
    if ('instantMs' in moment) return instantIn(league.settings.timeZone, moment);
    const scheduledFor = 'label' in moment && (await this.snapshot(league, moment.label)).scheduledFor;
    return scheduledFor ? Date.parse(scheduledFor) : undefined;
  }

  private async positionOf(league: OpenLeague, at: At, field: string): Promise<number> {
    const moment = parseAt(String(at), field);
    if ('label' in moment) return (await this.snapshot(league, moment.label)).boardPosition;
    if ('instantMs' in moment) return this.positionAt(league, instantIn(league.settings.timeZone, moment));
    if (moment.position > league.position) throw beyondHead(moment.position, league.position, field);
    return moment.position;
  }

  /** The latest is of those at the request's head, so that it is the same one throughout the request. */
  private async snapshot({ leagueId, position }: OpenLeague, label: string): Promise<SnapshotRow> {
    const all = this.snapshots.createQueryBuilder().where(inUse('snapshots', ':leagueId'), { leagueId });
    let row = await all.clone().andWhere({ label }).getOne();
    if (label === LATEST)
      row ??= await all
        .andWhere({ position: LessThanOrEqual(position) })
        .orderBy('board_position', 'DESC')
        .addOrderBy('position', 'DESC')
        .limit(1)
        .getOne();
    if (!row) throw snapshotNotFound(label);
    return row;
  }

  /** A league that is ahead of the clock has a gap in its dates. The present lies in it, and belongs after it. */
  private async positionAt(league: OpenLeague, instantMs: number): Promise<number> {
    const leadMs = this.leagueClocks.leadMs(league);
    const position = await this.lastPositionBy(league, instantMs);
    const inTheGap = leadMs > 0 && position === (await this.lastPositionBy(league, this.clock.nowMs()));
    return inTheGap ? this.lastPositionBy(league, instantMs + leadMs) : position;
  }

  /** Time never goes backwards in a log, so halving finds an instant, and the events need no index on it. */
  private async lastPositionBy(league: OpenLeague, instantMs: number): Promise<number> {
    let [low, high] = [0, league.position];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      const [event] = await this.database.query<{ at: string }>(
        'SELECT at FROM events WHERE league_id = $1 AND position = $2',
        [league.leagueId, middle],
        { prepared: true },
      );
      if (event && Date.parse(event.at) <= instantMs) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
