import { BoardMethods } from './league/boards.js';
import { LeagueCalls, segment, type Written } from './league/calls.js';
import { GradebooksClient } from './league/gradebooks.js';
import { ScoresClient } from './league/scores.js';
import { SchedulesClient } from './league/schedules.js';
import { VoidsClient } from './league/voids.js';
import { TablesClient } from './league/tables.js';
import { WebhooksClient } from './league/webhooks.js';
import { TournamentsClient } from './league/tournaments.js';
import { bodyOf } from './shorthand.js';
import type { CallOptions, Paging, Transport } from './transport.js';
import type * as Api from './types.js';

export type { GradebookReport } from '../formats/gradebook-report.js';
export type { BoardQuery } from './league/boards.js';
export type { LongOptions } from './league/calls.js';
export type { Acting, Bid, GameFilter, QueueWish } from './league/games.js';
export type { FilledGradebook, GradebookOptions, MarksChoice } from './league/gradebooks.js';
export type { Between, EventFilter } from './league/history.js';
export type { ImportOptions } from './league/players.js';
export type { RunFilter, ScoreBoardQuery } from './league/scores.js';
export type { Paging };

/**
 * Every route of one league. Its settings, keys and invitations are here, and each other subject has a file in league/.
 * Those that are called on the league itself, as in `league.addPlayer`, are inherited; a new subject is a member, like `scores`.
 */
export class LeagueClient extends BoardMethods {
  readonly scores = new ScoresClient(this.calls);
  readonly tournaments = new TournamentsClient(this.calls);
  readonly schedules = new SchedulesClient(this.calls);
  readonly voids = new VoidsClient(this.calls);
  readonly tables = new TablesClient(this.calls);
  readonly gradebooks = new GradebooksClient(this.calls);
  readonly webhooks = new WebhooksClient(this.calls);

  constructor(
    transport: Transport,
    readonly slug: string,
    verifierKey?: string,
  ) {
    super(new LeagueCalls(transport, slug, verifierKey));
  }

  get(): Promise<Api.League> {
    return this.calls.read('');
  }

  configure(
    settings: Partial<Api.LeagueSettings> & { title?: string | null },
    options?: CallOptions,
  ): Written<Api.League> {
    return this.calls.write('PATCH', '', settings, options);
  }

  issueKey(key: Api.KeyRole | Api.NewKey, options?: CallOptions): Written<Api.IssuedKey> {
    return this.calls.write('POST', '/keys', bodyOf('role', key), options);
  }

  keys(filter?: Paging & { revoked?: boolean; order?: 'id' | 'name' }): Promise<Api.Page<Api.Key>> {
    return this.calls.read('/keys', filter);
  }

  revokeKey(keyId: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', `/keys/${segment(keyId)}`, undefined, options);
  }

  /** The code lasts two hours unless `expiresAt` says otherwise; `null` is for good. */
  invite(
    terms: Pick<Api.Invitation, 'group' | 'maxUses'> & { expiresAt?: string | null } = {},
    options?: CallOptions,
  ): Written<Api.Invitation> {
    return this.calls.write('POST', '/invitations', terms, options);
  }

  invitations(paging?: Paging): Promise<Api.Page<Api.Invitation>> {
    return this.calls.read('/invitations', paging);
  }

  revokeInvitation(invitationId: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', `/invitations/${segment(invitationId)}`, undefined, options);
  }
}
