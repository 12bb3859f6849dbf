import { bodyOf } from '../shorthand.js';
import type { CallOptions, Paging } from '../transport.js';
import type * as Api from '../types.js';
import { segment, type Written } from './calls.js';
import { type Between, HistoryMethods } from './history.js';

export interface ImportOptions extends Api.FileOptions {
  dryRun?: boolean;
  skipExisting?: boolean;
  /** As `skipExisting`, and also takes the file's groups, and its ids for players who have none. */
  updateExisting?: boolean;
}

/** The players of a league, and the points that they are given outside games. */
export class PlayerMethods extends HistoryMethods {
  addPlayer(
    name: string | ({ name: string } & Api.PlayerDetails),
    options?: CallOptions,
  ): Written<Api.Player> {
    return this.calls.write('POST', '/players', bodyOf('name', name), options);
  }

  players(
    filter?: Paging & { name?: string; search?: string; q?: string; group?: string; externalId?: string },
  ): Promise<Api.Page<Api.Player>> {
    return this.calls.read('/players', filter);
  }

  player(playerId: string): Promise<Api.Player> {
    return this.calls.read(`/players/${segment(playerId)}`);
  }

  async playerNamed(name: string): Promise<Api.Player | undefined> {
    return (await this.players({ name })).items[0];
  }

  renamePlayer(
    playerId: string,
    name: string | { name: string },
    options?: CallOptions,
  ): Written<Api.Player> {
    return this.calls.write('PATCH', `/players/${segment(playerId)}`, bodyOf('name', name), options);
  }

  changePlayer(
    playerId: string,
    changes: { name?: string } & Api.PlayerDetails,
    options?: CallOptions,
  ): Written<Api.Player> {
    return this.calls.write('PATCH', `/players/${segment(playerId)}`, changes, options);
  }

  removePlayer(playerId: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', `/players/${segment(playerId)}`, undefined, options);
  }

  erasePlayer(playerId: string, options?: CallOptions): Written {
    return this.calls.write('POST', `/players/${segment(playerId)}/erasures`, undefined, options);
  }

  /** The player leaves every board, and can neither play nor score until the ban is lifted. */
  banPlayer(playerId: string, note: string | Api.Note, options?: CallOptions): Written {
    return this.calls.write('POST', `/players/${segment(playerId)}/bans`, bodyOf('note', note), options);
  }

  liftBan(playerId: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', `/players/${segment(playerId)}/bans`, undefined, options);
  }

  correctPoints(
    playerId: string,
    correction: { delta: number } & Api.Note,
    options?: CallOptions,
  ): Written<Api.Player> {
    return this.calls.write('POST', `/players/${segment(playerId)}/corrections`, correction, options);
  }

  statement(playerId: string, filter?: Paging & Between): Promise<Api.Page<Api.StatementLine>> {
    return this.calls.read(`/players/${segment(playerId)}/statement`, filter);
  }

  importPlayers(bytes: Uint8Array, query?: ImportOptions, options?: CallOptions): Written<Api.ImportResult> {
    return this.calls.checked({
      ...options,
      method: 'POST',
      path: `${this.calls.root}/imports`,
      query,
      bytes,
      long: true,
    });
  }

  award(playerId: string, award: Api.Award, options?: CallOptions): Written<Api.Player> {
    return this.calls.write('POST', `/players/${segment(playerId)}/awards`, award, options);
  }

  topUp(playerId: string, options?: CallOptions): Written<Api.Player> {
    return this.calls.write('POST', `/players/${segment(playerId)}/top-ups`, undefined, options);
  }
}
