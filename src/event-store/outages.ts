import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import { oneRow, type Sql } from '../database/sql.js';
import type { Outage } from '../domain/games/lost-time.js';
import { LIMITS } from '../domain/limits.js';
import type { OutageRow, UptimeRow } from './entities.js';
import { PeriodicJob } from './periodic-job.js';
import { Clock } from './providers.js';

const BEAT_PAUSE_MS = 400;

export type StoredOutage = Outage & Pick<OutageRow, 'leagueId'>;

type Uptime = Pick<UptimeRow, 'revision'> & { silentMs: number };

const inMs = (time: string): string => `round(extract(epoch FROM ${time}) * 1000)`;

const UPTIME = `SELECT ${inMs('clock_timestamp() - seen_at')} AS "silentMs", revision FROM uptime`;

const BEAT = `UPDATE uptime SET seen_at = clock_timestamp()
  WHERE abs(${inMs('clock_timestamp() - seen_at')}) <= $1::float8 RETURNING revision`;

/** It ends only the silence that was measured. If the instance has stalled again since, the next beat finds that. */
const END_SILENCE = `UPDATE uptime SET seen_at = seen_at + $1::float8 * interval '1 millisecond', revision = revision + 1
  RETURNING revision`;

/** No turn reaches back over more than its longest length, and the outages within that. */
const FORGET = `DELETE FROM outages WHERE ended_at < $1::timestamptz - interval '${LIMITS.turnSeconds} seconds'
  - (SELECT sum(later.ended_at - later.began_at) FROM outages later WHERE later.ended_at >= outages.ended_at)`;

/** When the oldest of a league's open games was opened. */
export async function oldestOpenGameMs(sql: Sql, leagueId: number): Promise<number | undefined> {
  const [opening] = await sql.query<{ at: string }>(
    `SELECT at FROM events WHERE league_id = $1
       AND position = (SELECT min(since + 0) FROM games WHERE ${inUse('games')} AND deadline IS NOT NULL)`,
    [leagueId],
  );
  return opening && Date.parse(opening.at);
}

const isoOf = (ms: number): string => new Date(ms).toISOString();

/**
 * The times in which no instance could take a move, which are not charged to the players. A stop, a kill, a suspended
 * process, a database outage and a stall of the embedded store all look alike: for a while, nobody touched `uptime`.
 */
@Injectable()
export class Outages implements OnModuleDestroy {
  private readonly heartbeat = new PeriodicJob('Heartbeat', BEAT_PAUSE_MS, () => this.beat());
  private known: { revision: number; outages: StoredOutage[] } = {
    revision: 0,
    outages: [],
  };

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {
    database.clearWhenReplaced({ clear: () => (this.known = { revision: 0, outages: [] }) });
  }

  start(): Promise<void> {
    return this.heartbeat.startNow();
  }

  onModuleDestroy(): Promise<void> {
    return this.heartbeat.stop();
  }

  /**
   * A league's outages that ended after a time, as far as the last beat knows. Times are the league's: see `leadMs`.
   * A restored league brings its own, which end at the restore. This store's earlier ones did not touch it.
   */
  after(leagueId: number, afterMs: number, leadMs = 0): Outage[] {
    const { outages } = this.known;
    const later = outages.slice(outages.findLastIndex(({ untilMs }) => untilMs + leadMs <= afterMs) + 1);
    const restoreIndex = later.findLastIndex((outage) => outage.leagueId === leagueId);
    return later
      .filter((outage, index) => outage.leagueId === (index > restoreIndex ? null : leagueId))
      .map(({ fromMs, untilMs }) => ({ fromMs: fromMs + leadMs, untilMs: untilMs + leadMs }));
  }

  /** The same, as the store has them now. An outage that no beat has ended yet comes last, and lasts for ever. */
  async read(sql: Sql, leagueId: number, afterMs: number, leadMs = 0): Promise<Outage[]> {
    const { silentMs, seenMs, revision } = await this.uptime(sql);
    const present = { fromMs: seenMs + leadMs, untilMs: Infinity };
    await this.learn(sql, revision);
    return this.after(leagueId, afterMs, leadMs).concat(silentMs > this.clock.longestDelayMs ? present : []);
  }

  /** For a backup, whose games stand still from now on: the last outage lasts for ever. */
  async untilRestored(sql: Sql, leagueId: number): Promise<Outage[]> {
    const afterMs = await oldestOpenGameMs(sql, leagueId);
    if (afterMs === undefined) return [];
    return [...(await this.read(sql, leagueId, afterMs)), { fromMs: this.clock.nowMs(), untilMs: Infinity }];
  }

  /** Call it last in a transaction: until that ends, no instance can beat. One that lasts for ever ends now. */
  async record(sql: Sql, outages: readonly StoredOutage[]): Promise<void> {
    const nowMs = this.clock.nowMs();
    const rows = outages
      .filter(({ fromMs }) => fromMs < nowMs)
      .map(({ leagueId, fromMs, untilMs }) => [leagueId, isoOf(fromMs), isoOf(Math.min(untilMs, nowMs))]);
    if (rows.length === 0) return;
    await sql.query('UPDATE uptime SET revision = revision + 1');
    await sql.query(
      `INSERT INTO outages (league_id, began_at, ended_at)
       SELECT (row ->> 0)::integer, (row ->> 1)::timestamptz, (row ->> 2)::timestamptz FROM json_array_elements($1) AS row`,
      [JSON.stringify(rows)],
    );
    await sql.query(FORGET, [isoOf(nowMs)]);
  }

  /** It waits where moves wait, so that it stalls when they do. */
  private async beat(): Promise<void> {
    const database = this.database.forWrites;
    const [beaten] = await database.query<Uptime>(BEAT, [this.clock.longestDelayMs], { prepared: true });
    const { revision } = beaten ?? (await database.transaction((sql) => this.endOutage(sql)));
    await this.learn(database, revision);
  }

  private async endOutage(sql: Sql): Promise<Pick<Uptime, 'revision'>> {
    const { silentMs, seenMs } = await this.uptime(sql, 'FOR UPDATE');
    // Another instance may have ended it first.
    if (silentMs > this.clock.longestDelayMs) await this.record(sql, [{ fromMs: seenMs, untilMs: Infinity }]);
    // A clock that leapt ahead looked like an outage, and has been set right.
    if (silentMs < 0) await sql.query('DELETE FROM outages WHERE ended_at > $1', [isoOf(this.clock.nowMs())]);
    return oneRow(sql.query<Uptime>(END_SILENCE, [silentMs]));
  }

  /**
   * `seenMs` is the last beat's time, by this instance's clock. The clock is read first: right after an outage the answer
   * is slow to be taken up, and an outage that is dated too late would miss the turns that ran out as it began.
   */
  private async uptime(sql: Sql, lock = ''): Promise<Uptime & { seenMs: number }> {
    const askedMs = this.clock.nowMs();
    const uptime = await oneRow(sql.query<Uptime>(`${UPTIME} ${lock}`));
    return { ...uptime, seenMs: askedMs - uptime.silentMs };
  }

  private async learn(sql: Sql, revision: number): Promise<void> {
    if (revision <= this.known.revision) return;
    const outages = await sql.query<StoredOutage>(
      `SELECT league_id AS "leagueId", ${inMs('began_at')} AS "fromMs", ${inMs('ended_at')} AS "untilMs"
       FROM outages ORDER BY ended_at`,
    );
    if (revision > this.known.revision) this.known = { revision, outages };
  }
}
