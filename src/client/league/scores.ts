import { bodyOf } from '../shorthand.js';
import type { CallOptions, Paging } from '../transport.js';
import type * as Api from '../types.js';
import { type BoardQuery, withFriends } from './boards.js';
import { type LeagueCalls, segment, type Written } from './calls.js';
import type { Between } from './history.js';

export interface ScoreBoardQuery extends BoardQuery {
  /** Such as `2027-01-08`, `2027-W01`, `2027-01` or `previous`. The present one by default. */
  period?: string;
}

export interface RunFilter extends Paging, Between {
  board?: string;
  playerId?: string;
}

/** Score boards, and the runs that are sent to them. `league.boards()` lists them among the other boards. */
export class ScoresClient {
  constructor(private readonly calls: LeagueCalls) {}

  createBoard(board: string | Api.NewBoard, options?: CallOptions): Written<Api.ScoreBoardTerms> {
    return this.calls.write('POST', '/boards', bodyOf('board', board), options);
  }

  changeBoard(board: string, changes: Api.BoardChanges, options?: CallOptions): Written<Api.ScoreBoardTerms> {
    return this.calls.write('PATCH', `/boards/${segment(board)}`, changes, options);
  }

  board(board: string, query?: ScoreBoardQuery): Promise<Api.Leaderboard<Api.ScoredPlayer>> {
    return this.calls.read(`/boards/${segment(board)}`, withFriends(query));
  }

  /** One run, on all of its boards or none. The answer has the player's rank on each. */
  send(run: Api.NewRun, options?: CallOptions): Written<Api.RecordedRun> {
    return this.calls.write('POST', '/scores', run, options);
  }

  /** Runs, newest first. */
  list(filter?: RunFilter): Promise<Api.Page<Api.ListedRun>> {
    return this.calls.read('/scores', filter);
  }

  /** The player's row on each board. */
  of(playerId: string): Promise<{ items: Api.PlayerScore[] }> {
    return this.calls.read(`/players/${segment(playerId)}/scores`);
  }

  void(scoreId: string, note: string | Api.Note, options?: CallOptions): Written<Api.Run> {
    return this.calls.write('POST', `/scores/${segment(scoreId)}/voids`, bodyOf('note', note), options);
  }
}
