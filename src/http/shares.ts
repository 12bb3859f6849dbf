import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { type Claim, ConcurrencyLimiter, type ConcurrencyLimits } from '../database/concurrency-limiter.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import { callerGone } from './caller-gone.js';

/** All that is scarce on one instance. docs/operating.md repeats the figures. */
export const SHARES = {
  reads: { what: 'reads', inAll: 64, forALeague: 3, forACaller: 2, waiting: 5_000 },
  /** Short reads of which a league's share one statement, so more may be under way. */
  gatheredReads: { what: 'reads', inAll: 512, forALeague: 96, forACaller: 64, waiting: 5_000 },
  /** Of more rows than a screen shows. */
  longReads: { what: 'long reads', inAll: 8, forALeague: 1, forACaller: 1, waiting: 2_000 },
  streams: { what: 'live streams', inAll: 8_000, forALeague: 5_000, forACaller: 2_500, waiting: 0 },
  /** These last as long as the caller is slow, so each holds only a page of its file. */
  transfers: { what: 'downloads and uploads', inAll: 48, forALeague: 16, forACaller: 8, waiting: 200 },
  largeUploads: { what: 'large uploads', inAll: 2, forALeague: 1, forACaller: 1, waiting: 16 },
  imports: { what: 'imports', inAll: 4, forALeague: 1, forACaller: 1, waiting: 32 },
  /** A past board, an export or a snapshot. */
  boards: { what: 'jobs on whole boards', inAll: 6, forALeague: 2, forACaller: 1, waiting: 2_000 },
  audits: { what: 'audits', inAll: 4, forALeague: 1, forACaller: 1, waiting: 32 },
  /** In place of the last three, where the job holds a large league or file in memory. */
  largeJobs: { what: 'jobs on large leagues', inAll: 1, forALeague: 1, forACaller: 1, waiting: 200 },
  rebuilds: { what: 'rebuilds', inAll: 4, forALeague: 2, forACaller: 2, waiting: 8 },
} satisfies Record<string, ConcurrencyLimits>;

export type ShareName = keyof typeof SHARES;

/** A school's pages share an address, and a hall's screens may share an organiser's key. A player is one person. */
const STREAMS_OF_A_PLAYER = 100;
const MOST_PLAYERS_OF_A_SMALL_LEAGUE = 5_000;

/** A caller with no key is known by the address. */
function claimOf({ request: { caller, league, ip } }: FastifyReply): Claim {
  return {
    league: league?.slug ?? caller?.league ?? '',
    caller: caller?.playerId ?? caller?.actor ?? ip,
    isStaff: caller !== undefined && caller.role !== 'player',
  };
}

@Injectable()
export class Shares {
  private readonly shares = Object.fromEntries(
    Object.entries(SHARES).map(([name, limits]) => [name, new ConcurrencyLimiter(limits)]),
  ) as Record<ShareName, ConcurrencyLimiter>;

  constructor(private readonly database: Database) {}

  /** Waits for the request's turn, unless its caller goes first. */
  async during<T>(reply: FastifyReply, name: ShareName, job: () => T | Promise<T>): Promise<T> {
    const holdsPlayers = name === 'boards' || name === 'audits';
    const share = this.shares[holdsPlayers && (await this.isLarge(reply)) ? 'largeJobs' : name];
    return share.during({ signal: callerGone(reply), ...claimOf(reply) }, job);
  }

  /** Counts a stream until its connection closes. */
  admitStream(reply: FastifyReply): void {
    const most = reply.request.caller?.role === 'player' ? STREAMS_OF_A_PLAYER : undefined;
    reply.raw.once('close', this.shares.streams.takeNow({ ...claimOf(reply), most }));
  }

  /** Removed players count, since a past board and an audit hold them too. */
  private isLarge(reply: FastifyReply): boolean | Promise<boolean> {
    const { league } = reply.request;
    if (!league || league.position <= MOST_PLAYERS_OF_A_SMALL_LEAGUE) return false;
    return this.during(reply, 'reads', async () => {
      const beyond = await this.database.query(
        `SELECT FROM players WHERE ${inUse('players')} OFFSET ${MOST_PLAYERS_OF_A_SMALL_LEAGUE} LIMIT 1`,
        [league.leagueId],
      );
      return beyond.length > 0;
    });
  }
}
