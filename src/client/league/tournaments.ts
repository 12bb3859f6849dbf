import { isRefusal } from '../error.js';
import { everyItem } from '../paging.js';
import type { CallOptions, Paging } from '../transport.js';
import type * as Api from '../types.js';
import type { LeagueCalls } from './calls.js';

type Written = Promise<Api.Receipted<Api.Tournament>>;

const pathOf = (label: string): string => `/tournaments/${encodeURIComponent(label)}`;

export class TournamentsClient {
  constructor(private readonly calls: LeagueCalls) {}

  create(tournament: Api.NewTournament, options?: CallOptions): Written {
    return this.calls.write('POST', '/tournaments', tournament, options);
  }

  /** The `playerIds` that enter everybody: by their rating in this game, with the unrated last, and then by points. */
  async seeding(kind: string): Promise<string[]> {
    const ratings = new Map<string, number>();
    try {
      for await (const { id, rating } of this.rowsOf<Api.RatedPlayer>(`/boards/${encodeURIComponent(kind)}`))
        ratings.set(id, rating);
    } catch (error) {
      if (!isRefusal(error, 'board-not-found')) throw error;
    }
    const byPoints = [];
    for await (const { id } of this.rowsOf<Api.BoardPlayer>('/leaderboard')) byPoints.push(id);
    const ratingOf = (id: string): number => ratings.get(id) ?? Number.MIN_SAFE_INTEGER;
    return byPoints.sort((a, b) => ratingOf(b) - ratingOf(a));
  }

  /** Newest first. */
  list(paging?: Paging): Promise<Api.Page<Api.Tournament>> {
    return this.calls.read('/tournaments', paging);
  }

  get(label: string): Promise<Api.Tournament> {
    return this.calls.read(pathOf(label));
  }

  update(label: string, changes: Api.TournamentChanges, options?: CallOptions): Written {
    return this.calls.write('PATCH', pathOf(label), changes, options);
  }

  /** In a Swiss that has started, this is a late entry or a return. */
  enter(label: string, playerId?: string, options?: CallOptions): Written {
    return this.calls.write('POST', `${pathOf(label)}/entries`, { playerId }, options);
  }

  withdraw(label: string, playerId: string, options?: CallOptions): Written {
    return this.calls.write(
      'DELETE',
      `${pathOf(label)}/entries/${encodeURIComponent(playerId)}`,
      undefined,
      options,
    );
  }

  /** Leaves a player out of one round of a Swiss. */
  markAbsent(label: string, absence: Api.NewAbsence, options?: CallOptions): Written {
    return this.calls.write('POST', `${pathOf(label)}/absences`, absence, options);
  }

  /** Takes an absence back. */
  markPresent(label: string, playerId: string, round: number, options?: CallOptions): Written {
    return this.calls.write(
      'DELETE',
      `${pathOf(label)}/absences/${encodeURIComponent(playerId)}/${round}`,
      undefined,
      options,
    );
  }

  /** Pairs the present round of a Swiss anew, or sets it by hand: first mover first, and one alone for the bye. */
  redraw(label: string, pairings?: string[][], options?: CallOptions): Written {
    return this.calls.write('POST', `${pathOf(label)}/redraws`, { pairings }, options);
  }

  /** With `hold`, this also opens each later round. */
  start(label: string, options?: CallOptions): Written {
    return this.calls.write('POST', `${pathOf(label)}/starts`, undefined, options);
  }

  cancel(label: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', pathOf(label), undefined, options);
  }

  export(
    label: string,
    query?: { format?: Exclude<Api.ExportFormat, 'players.txt'> | Api.GradebookFormat | 'trf' },
  ): Promise<Response> {
    return this.calls.download(`${pathOf(label)}/export`, query);
  }

  private rowsOf<Row>(board: string): AsyncGenerator<Row> {
    return everyItem((paging) => this.calls.read<Api.Page<Row>>(board, paging));
  }
}
