import { LeagueClient, type Paging } from './league-client.js';
import { bodyOf } from './shorthand.js';
import { type CallOptions, type ClientOptions, Transport } from './transport.js';
import type { Joined, Kind, League, LeagueSettings, Me, Page, Receipted } from './types.js';

export type * from './types.js';
export { type ErrorCode, isRefusal, PlayledgerError } from './error.js';
export * from './league-client.js';
export { everyItem } from './paging.js';
export type { FollowOptions } from './streams.js';
export { type Breach, witness, type Witnessed } from './witness.js';
export { type CallOptions, type ClientOptions, randomHex } from './transport.js';

export type NewLeague = { slug: string; title?: string } & Partial<Omit<LeagueSettings, 'closed'>>;

/** A client of one playledger service, for Node and browsers. */
export class Playledger {
  private readonly transport: Transport;
  private readonly verifierKey?: string;

  constructor(options: ClientOptions | Transport) {
    this.transport = options instanceof Transport ? options : new Transport(options);
    if (!(options instanceof Transport)) this.verifierKey = options.verifierKey;
  }

  me(): Promise<Me> {
    return this.transport.json({ method: 'GET', path: '/v1/me' });
  }

  /** The games that the service can run. */
  kinds(): Promise<{ items: Kind[] }> {
    return this.transport.json({ method: 'GET', path: '/v1/kinds' });
  }

  /** The words that Word Zap takes, sorted. */
  async dictionary(): Promise<string[]> {
    const call = { method: 'GET', path: '/v1/dictionaries/english', accept: '*/*', long: true } as const;
    return (await this.transport.send(call, (answer) => answer.text())).trimEnd().split('\n');
  }

  leagues(paging?: Paging): Promise<Page<League>> {
    return this.transport.json({ method: 'GET', path: '/v1/leagues', query: paging });
  }

  createLeague(league: string | NewLeague, options?: CallOptions): Promise<Receipted<League>> {
    return this.transport.json({
      ...options,
      method: 'POST',
      path: '/v1/leagues',
      json: bodyOf('slug', league),
    });
  }

  /** For the admin: takes a closed league out of the store, with its whole history. */
  deleteLeague(slug: string, options?: CallOptions): Promise<void> {
    const path = `/v1/leagues/${encodeURIComponent(slug)}`;
    return this.transport.send({ ...options, method: 'DELETE', path, long: true }, (response) =>
      response.body?.cancel(),
    );
  }

  /** Needs no key, and gives one. */
  join(join: { code: string; name: string }, options?: CallOptions): Promise<Receipted<Joined>> {
    return this.transport.json({ ...options, method: 'POST', path: '/v1/joins', json: join });
  }

  /** For the admin: a league's backup, as a download. It holds the seeds of open games, so keep it secret. */
  backup(slug = 'main'): Promise<Response> {
    const path = `/v1/leagues/${encodeURIComponent(slug)}/backup`;
    return this.transport.send({ method: 'GET', path, accept: '*/*', long: true }, (response) => response);
  }

  /** With a `verifierKey`, which is a vkey or a fingerprint, every receipt is checked as it arrives. */
  league(slug = 'main', { verifierKey = this.verifierKey }: { verifierKey?: string } = {}): LeagueClient {
    return new LeagueClient(this.transport, slug, verifierKey);
  }
}
