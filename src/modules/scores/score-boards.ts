import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import { ALL_TIME, type ScoreBoard } from '../../domain/scores/records.js';
import { titleOf } from '../../domain/wording.js';
import { LeagueClocks } from '../../event-store/league-clocks.js';
import { Clock } from '../../event-store/providers.js';
import { chosenPeriod } from '../../formats/period-choice.js';
import type { OpenLeague } from '../../http/caller.js';
import { type Board, type BoardEntry, Boards, type BoardSource } from '../leaderboard/index.js';
import { PositionResolver } from '../leagues/index.js';
import { entryCountSql } from './counts.js';
import { shownTerms } from './dto/score-board.dto.js';
import { LiveEntries } from './live-entries.js';
import { readTerms, ScoreBoardView } from './score-board-view.js';
import type { ShownRow } from './shown-rows.js';

const COUNTS = `SELECT ${entryCountSql('wanted.board', 'wanted.period')} AS players
  FROM unnest($2::text[], $3::text[]) WITH ORDINALITY AS wanted (board, period, place) ORDER BY place`;

/** Offers a league's score boards to the routes that all boards share. */
@Injectable()
export class ScoreBoards implements BoardSource {
  /** A board is never deleted, and how it ranks never changes. So a page needs no statement to learn that. */
  private readonly known = new LRUCache<string, ScoreBoard>({ max: 20_000 });
  private readonly wholeBoards = new LRUCache<string, readonly ShownRow[]>({
    maxSize: 100_000,
    sizeCalculation: (rows) => rows.length + 100,
    ttl: 30_000,
    ttlAutopurge: true,
  });

  private readonly live: LiveEntries;

  constructor(
    private readonly database: Database,
    private readonly positions: PositionResolver,
    private readonly clock: Clock,
    private readonly leagueClocks: LeagueClocks,
    boards: Boards,
  ) {
    database.clearWhenReplaced(this.known, this.wholeBoards);
    boards.sources.push(this);
    this.live = new LiveEntries(database);
  }

  async find(league: OpenLeague, label: string): Promise<Board | undefined> {
    if (!league.settings.scoreBoards) return undefined;
    const [key, nowMs] = [`${league.leagueId} ${label}`, this.nowMs(league)];
    let terms = this.known.get(key);
    // Only the next score says which period follows an open one.
    if (!terms || (terms.period && !(terms.open && nowMs < Date.parse(terms.open.endsAt)))) {
      terms = await readTerms(this.database, league.leagueId, label);
      if (!terms) return undefined;
      this.known.set(key, terms);
    }
    const { database: sql, live, positions, wholeBoards } = this;
    return new ScoreBoardView({ sql, live, positions, wholeBoards }, league, terms, nowMs);
  }

  async list(league: OpenLeague): Promise<BoardEntry[]> {
    const boards = await this.withPeriods(league);
    if (boards.length === 0) return [];
    const counts = await this.database.query<{ players: number }>(
      COUNTS,
      [
        league.leagueId,
        boards.map(({ terms }) => terms.board),
        boards.map(({ period }) => period ?? ALL_TIME),
      ],
      { prepared: true },
    );
    return boards.map(({ terms }, index) => ({
      ...shownTerms(terms),
      title: terms.title ?? titleOf(terms.board),
      players: counts[index]?.players ?? 0,
    }));
  }

  /** All of them, by label, each with its current period. */
  async withPeriods(league: OpenLeague): Promise<{ terms: ScoreBoard; period?: string }[]> {
    if (!league.settings.scoreBoards) return [];
    const rows = await this.database.query<{ state: ScoreBoard }>(
      `SELECT state FROM score_boards WHERE ${inUse('score_boards')} ORDER BY board`,
      [league.leagueId],
      { prepared: true },
    );
    const nowMs = this.nowMs(league);
    return rows.map(({ state: terms }) => ({
      terms,
      period: chosenPeriod(terms, undefined, league.settings.timeZone, nowMs),
    }));
  }

  private nowMs(league: OpenLeague): number {
    return Math.max(this.clock.nowMs() + this.leagueClocks.leadMs(league), Date.parse(league.at));
  }
}
