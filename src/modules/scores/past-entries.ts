// A score board at any position, folded from its runs. They are read in short statements, which agree because the past does not change.
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import type { Sql } from '../../database/sql.js';
import { type RunValue, withRun } from '../../domain/scores/figures.js';
import type { Period } from '../../domain/scores/periods.js';
import { ALL_TIME, type BoardTerms, type Figure } from '../../domain/scores/records.js';
import { ScoreRecorded } from '../../domain/scores/runs.js';
import { findEvents, type LeagueRef } from '../../event-store/log.js';
import { placeOrder, playersAt, ranked } from '../leaderboard/index.js';
import { merit, type ShownRow } from './shown-rows.js';

const RUNS_A_STATEMENT = 5_000;
const OF_BOARD = `FROM scores WHERE ${inUse('scores')} AND board = $2`;

const LAST_RUN = inIndexOrder(`SELECT run, period ${OF_BOARD} AND run <= $3`, 'run DESC', 1);

const RUNS = inIndexOrder(
  `SELECT run AS position, period, player_id AS "playerId", score_id AS "scoreId", value, subscore, at, voided,
     metadata_digest AS "metadataDigest" ${OF_BOARD} AND run > $3 AND run <= $4`,
  'run',
  RUNS_A_STATEMENT,
);

type StoredRun = RunValue & { period: string; playerId: string; voided: number | null };

export class PastEntries {
  constructor(
    private readonly sql: Sql,
    private readonly league: LeagueRef,
    private readonly terms: BoardTerms,
    private readonly position: number,
  ) {}

  /** The last period that had had a score by then. Its first run says when it ends. */
  async lastPeriod(): Promise<Period | undefined> {
    const { period } = (await this.lastRunBy(this.position)) ?? {};
    if (period === undefined) return undefined;
    const after = await this.lastPositionBefore(period);
    const [first] = await findEvents(this.sql, this.league, { after, upTo: after + 1, limit: 1 });
    const { endsAt } =
      ScoreRecorded.dataOf(first)?.scores.find(({ board }) => board === this.terms.board) ?? {};
    return endsAt === undefined ? undefined : { period, endsAt };
  }

  async rows(period: string, signal?: AbortSignal): Promise<ShownRow[]> {
    const { order } = this.terms;
    const figures = await this.figures(period, signal);
    const rows: ShownRow[] = [];
    for await (const players of playersAt(
      this.sql,
      this.league.leagueId,
      this.position,
      figures.keys(),
      signal,
    )) {
      for (const { id, name, group } of players) {
        const figure = figures.get(id);
        if (!figure) continue;
        const { value, subscore, ...rest } = figure;
        rows.push({
          id,
          name,
          group,
          rank: 0,
          points: merit(order, value),
          tiebreak: merit(order, subscore),
          ...rest,
        });
      }
    }
    return ranked(rows.sort(placeOrder));
  }

  private async figures(period: string, signal?: AbortSignal): Promise<Map<string, Figure>> {
    const { terms, position } = this;
    const figures = new Map<string, Figure>();
    let after: number | undefined = period === ALL_TIME ? 0 : await this.lastPositionBefore(period);
    while (after !== undefined) {
      signal?.throwIfAborted();
      const runs: StoredRun[] = await this.sql.query(
        RUNS,
        [this.league.leagueId, terms.board, after, position],
        { prepared: true },
      );
      for (const run of runs) {
        if (run.period !== period) return figures;
        if (run.voided === null || run.voided > position)
          figures.set(run.playerId, withRun(terms, figures.get(run.playerId), run));
      }
      after = runs[RUNS_A_STATEMENT - 1]?.position;
    }
    return figures;
  }

  /** The position before the first run of this period or a later one. Periods never go back, so halving finds it. */
  private async lastPositionBefore(period: string): Promise<number> {
    let [low, high] = [0, this.position];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      const last = await this.lastRunBy(middle);
      if (last && last.period >= period) high = last.run - 1;
      else low = middle;
    }
    return low;
  }

  private async lastRunBy(position: number): Promise<{ run: number; period: string } | undefined> {
    const [last] = await this.sql.query<{ run: number; period: string }>(
      LAST_RUN,
      [this.league.leagueId, this.terms.board, position],
      { prepared: true },
    );
    return last;
  }
}
