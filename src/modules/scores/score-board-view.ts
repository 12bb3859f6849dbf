import type { LRUCache } from 'lru-cache';
import { inUse } from '../../database/generations.js';
import { type Sql, unnested } from '../../database/sql.js';
import { ALL_TIME, type ScoreBoard } from '../../domain/scores/records.js';
import { fromUnits } from '../../domain/scores/values.js';
import { upcast } from '../../domain/upcasters/upcast.js';
import { titleOf } from '../../domain/wording.js';
import { findEvents } from '../../event-store/log.js';
import { chosenPeriod, PREVIOUS } from '../../formats/period-choice.js';
import { measureOf, scoreSheet, scoreText } from '../../formats/score-sheet.js';
import type { At, Point } from '../../formats/shapes.js';
import type { Sheet } from '../../formats/sheet.js';
import type { OpenLeague } from '../../http/caller.js';
import type {
  Board,
  BoardChoice,
  BoardSlice,
  ExportHeading,
  LiveRead,
  ScoredPlayer,
  WholeBoard,
} from '../leaderboard/index.js';
import type { PositionResolver } from '../leagues/index.js';
import type { LiveEntries } from './live-entries.js';
import { PastEntries } from './past-entries.js';
import { merit, metadataSql, scoredPlayer, type ShownRow } from './shown-rows.js';

interface Services {
  sql: Sql;
  live: LiveEntries;
  positions: PositionResolver;
  wholeBoards: LRUCache<string, readonly ShownRow[]>;
}

const METADATA = `SELECT ${metadataSql("decode(wanted, 'hex')")} AS text
  FROM ${unnested('$2::text[]')} WITH ORDINALITY AS digests (wanted, place) ORDER BY place`;

export async function readTerms(sql: Sql, leagueId: number, label: string): Promise<ScoreBoard | undefined> {
  const [row] = await sql.query<{ state: ScoreBoard }>(
    `SELECT state FROM score_boards WHERE ${inUse('score_boards')} AND board = $2`,
    [leagueId, label],
    { prepared: true },
  );
  return row?.state;
}

/** One score board, for one request. What a PATCH can change may be out of date in `terms`. */
export class ScoreBoardView implements Board<ShownRow> {
  readonly type = 'score';
  readonly measure: string;
  readonly decimals: number;
  readonly hasPeriods: boolean;

  constructor(
    private readonly services: Services,
    private readonly league: OpenLeague,
    private readonly terms: ScoreBoard,
    private readonly nowMs: number,
  ) {
    this.measure = measureOf(terms);
    this.decimals = terms.decimals;
    this.hasPeriods = terms.period !== undefined;
  }

  async title(): Promise<string> {
    const { board } = this.terms;
    return (await readTerms(this.services.sql, this.league.leagueId, board))?.title ?? titleOf(board);
  }

  async live(read: LiveRead): Promise<BoardSlice<ShownRow>> {
    const period = this.periodNow(read.period);
    const slice = await this.services.live.read(this.league.leagueId, this.terms.board, {
      ...read,
      period: period ?? ALL_TIME,
    });
    return { period, ...slice };
  }

  async whole({ at, period: wanted }: BoardChoice): Promise<WholeBoard<ShownRow>> {
    const { league, terms } = this;
    const { sql, positions, wholeBoards } = this.services;
    const point = await positions.pointOf(league, at);
    const past = new PastEntries(sql, league, terms, point.position);
    const dependsOnTime = this.hasPeriods && (wanted ?? PREVIOUS) === PREVIOUS;
    const period =
      at !== undefined && dependsOnTime
        ? chosenPeriod(
            { ...terms, open: await past.lastPeriod(), ended: undefined },
            wanted,
            await this.zoneAt(point.position),
            await this.instantOf(at, point),
          )
        : this.periodNow(wanted);
    const key = [
      league.leagueId,
      league.generation,
      league.settings.erasures,
      terms.board,
      period,
      point.position,
    ].join();
    const rows = async (signal?: AbortSignal): Promise<readonly ShownRow[]> => {
      const all = wholeBoards.get(key) ?? (await past.rows(period ?? ALL_TIME, signal));
      wholeBoards.set(key, all);
      return all;
    };
    return { ...point, period, rows };
  }

  async bodiesOf(rows: readonly ShownRow[]): Promise<ScoredPlayer[]> {
    if (!rows.some(({ metadataDigest }) => metadataDigest))
      return rows.map((row) => scoredPlayer(this.terms, row));
    const texts = await this.services.sql.query<{ text: string | null }>(
      METADATA,
      [this.league.leagueId, rows.map(({ metadataDigest }) => metadataDigest ?? '')],
      { prepared: true },
    );
    return rows.map((row, index) => scoredPlayer(this.terms, { ...row, metadata: texts[index]?.text }));
  }

  figureOf({ points }: ShownRow): number {
    return fromUnits(merit(this.terms.order, points), this.decimals);
  }

  textOf(row: ShownRow): string {
    return scoreText(this.figureOf(row), this.terms);
  }

  sheetOf(heading: ExportHeading, rows: readonly ShownRow[]): Sheet {
    const { order } = this.terms;
    const marked = rows.map((row) => ({
      ...row,
      value: merit(order, row.points),
      subscore: merit(order, row.tiebreak),
    }));
    return scoreSheet(heading, this.terms, marked);
  }

  private periodNow(wanted: string | undefined): string | undefined {
    return chosenPeriod(this.terms, wanted, this.league.settings.timeZone, this.nowMs);
  }

  /** A period may have turned between the last event and the time that was asked for. */
  private async instantOf(at: At, point: Point): Promise<number> {
    const askedMs = await this.services.positions.instantOf(this.league, at);
    return askedMs === undefined ? Date.parse(point.at ?? this.league.at) : Math.min(askedMs, this.nowMs);
  }

  /** So that a later change of the zone changes no past board. */
  private async zoneAt(upTo: number): Promise<string> {
    for (const type of ['LeagueConfigured', 'LeagueCreated'] as const) {
      const [event] = await findEvents(this.services.sql, this.league, {
        after: 0,
        upTo,
        type,
        newestFirst: true,
        limit: 1,
      });
      const today = event && upcast(event);
      if (today?.type === type) return today.data.timeZone;
    }
    return this.league.settings.timeZone;
  }
}
