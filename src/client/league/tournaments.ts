import type * as Api from './contract.js';
import type { Call, CallOptions, Paging } from './transport.js';

type Written = Promise<Api.Receipted<Api.Tournament>>;

/** How a league's client sends, with paths from the league's own. */
export interface LeagueCalls {
  read<T>(path: string, query?: object): Promise<T>;
  write<T>(
    method: Call['method'],
    path: string,
    json?: object,
    options?: CallOptions,
  ): Promise<Api.Receipted<T>>;
  download(path: string, query?: object): Promise<Response>;
}

const pathOf = (label: string): string => `/tournaments/${encodeURIComponent(label)}`;

export class TournamentsClient {
  constructor(private readonly calls: LeagueCalls) {}

  create(tournament: Api.NewTournament, options?: CallOptions): Written {
    return this.calls.write('POST', '/tournaments', tournament, options);
  }

  /** Newest first. */
  list(paging?: Paging): Promise<Api.Page<Api.Tournament>> {
    return this.calls.read('/tournaments', paging);
  }

  get(label: string): Promise<Api.Tournament> {
    return this.calls.read(pathOf(label));
  }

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

  start(label: string, options?: CallOptions): Written {
    return this.calls.write('POST', `${pathOf(label)}/starts`, undefined, options);
  }

  cancel(label: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', pathOf(label), undefined, options);
  }

  export(
    label: string,
    query?: { format?: Exclude<Api.ExportFormat, 'players.txt'> | Api.GradebookFormat },
  ): Promise<Response> {
    return this.calls.download(`${pathOf(label)}/export`, query);
  }
}
