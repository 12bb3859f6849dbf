import { bodyOf } from '../shorthand.js';
import type { CallOptions, Paging } from '../transport.js';
import type * as Api from '../types.js';
import { segment, type Written } from './calls.js';
import { GameMethods } from './games.js';
import type { Between } from './history.js';

export interface BoardQuery extends Paging {
  around?: string;
  search?: string;
  q?: string;
  at?: Api.At;
  group?: string;
  /** A friends' board: up to 200 players, ranked among themselves. */
  players?: readonly string[];
}

/** The service takes the friends as one parameter. */
export function withFriends(query?: BoardQuery): object {
  return { ...query, players: query?.players?.join() };
}

/** The boards of a league, now and in the past, and its seasons. */
export class BoardMethods extends GameMethods {
  boards(): Promise<{ items: Api.BoardEntry[] }> {
    return this.calls.read('/boards');
  }

  ratingBoard(kind: string, query?: BoardQuery): Promise<Api.Leaderboard<Api.RatedPlayer>> {
    return this.calls.read(`/boards/${segment(kind)}`, withFriends(query));
  }

  ratingsOf(playerId: string): Promise<{ items: Api.PlayerRating[] }> {
    return this.calls.read(`/players/${segment(playerId)}/ratings`);
  }

  groups(query?: { board?: string; period?: string; at?: Api.At }): Promise<{ items: Api.Group[] }> {
    return this.calls.read('/groups', query);
  }

  scheduleSeason(season: Api.NewSeason, options?: CallOptions): Written<Api.Season> {
    return this.calls.write('POST', '/seasons', season, options);
  }

  /** The coming one, and then the past ones, newest first. */
  seasons(paging?: Paging): Promise<Api.Page<Api.Season>> {
    return this.calls.read('/seasons', paging);
  }

  callOffSeason(label: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', `/seasons/${segment(label)}`, undefined, options);
  }

  /** With `from`, players are ranked by what they have gained since. */
  leaderboard(query?: BoardQuery & { from?: Api.At }): Promise<Api.Leaderboard> {
    return this.calls.read('/leaderboard', withFriends(query));
  }

  /** The first of the points, or of the rating board or score board that is named. */
  winner(query?: { at?: Api.At; board?: 'points' }): Promise<Api.Player>;
  winner(query: {
    at?: Api.At;
    board?: string;
    period?: string;
  }): Promise<Api.Player | Api.RatedPlayer | Api.ScoredPlayer>;
  winner(query?: object): Promise<object> {
    return this.calls.read('/winner', query);
  }

  /** The whole board, to be streamed or read with `.text()`. Its position is in the header `Ledger-Position`. */
  exportBoard(query?: {
    format?: Api.ExportFormat | Api.GradebookFormat;
    at?: Api.At;
    from?: Api.At;
    group?: string;
    board?: string;
    period?: string;
  }): Promise<Response> {
    return this.calls.download('/export', query);
  }

  /** Everybody who was on either board, and why their points moved. */
  changes(query?: Between & { board?: string; group?: string }): Promise<Api.Changes> {
    return this.calls.transport.json({
      method: 'GET',
      path: `${this.calls.root}/changes`,
      query,
      long: true,
    });
  }

  exportChanges(
    query?: Between & { board?: string; group?: string; format?: 'json' | 'csv' },
  ): Promise<Response> {
    return this.calls.download('/changes', query);
  }

  /** For organisers and auditors: one HTML file, made to be printed. */
  report(period?: Between): Promise<Response> {
    return this.calls.download('/report', period);
  }

  takeSnapshot(
    snapshot: string | { label: string; at?: Api.At },
    options?: CallOptions,
  ): Written<Api.Snapshot> {
    return this.calls.write('POST', '/snapshots', bodyOf('label', snapshot), options);
  }

  snapshots(paging?: Paging): Promise<Api.Page<Api.Snapshot>> {
    return this.calls.read('/snapshots', paging);
  }
}
