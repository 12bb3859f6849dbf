import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { SLUG_PATTERN } from '../../domain/limits.js';
import { POINTS_BOARD } from '../../domain/players/standing.js';
import { invalidField, Refusal } from '../../domain/refusal.js';
import { hasNoPeriods } from '../../formats/period-choice.js';
import type { OpenLeague } from '../../http/caller.js';
import { BoardViews } from './board-views.js';
import type { Board, BoardChoice, BoardSource } from './board.js';
import { PointsBoard } from './points-board.js';
import { Ladders } from './ratings/ladders.js';
import { RatingBoard } from './ratings/rating-board.js';

/** From a label to a board, of whichever type. */
@Injectable()
export class Boards {
  /** A later module adds itself at the start. */
  readonly sources: BoardSource[] = [];

  constructor(
    private readonly database: Database,
    private readonly views: BoardViews,
    private readonly ladders: Ladders,
  ) {}

  /** Refuses a choice that the board does not offer. */
  async find(league: OpenLeague, label = POINTS_BOARD, { from, period }: BoardChoice = {}): Promise<Board> {
    const board = await this.named(league, label);
    if (from !== undefined && board.type !== 'points')
      throw invalidField('from', `from is for the points board. A ${board.type} has no gain.`);
    if (period !== undefined && !board.hasPeriods) throw hasNoPeriods(label);
    return board;
  }

  private async named(league: OpenLeague, label: string): Promise<Board> {
    if (label === POINTS_BOARD) return new PointsBoard(this.database, this.views, league);
    if (!SLUG_PATTERN.test(label))
      throw new Refusal('board-not-found', 'There is no such board: its name has only a-z, 0-9 and -.');
    for (const source of this.sources) {
      const board = await source.find(league, label);
      if (board) return board;
    }
    await this.ladders.checkBoard(league, label);
    return new RatingBoard(this.database, this.views, this.ladders, league, label);
  }
}
