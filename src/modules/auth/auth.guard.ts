import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply } from 'fastify';
import type { Role } from '../client/contract.js';
import { type Caller, keyRequired, type OpenLeague, slugOf } from '../http/caller.js';
import { RateLimits } from '../http/rate-limits.js';
import { NEED, type Need, NEEDS } from '../http/route.js';
import { Leagues } from '../leagues/leagues.js';
import { Arrivals } from '../ledger/arrivals.js';
import { Clock } from '../ledger/providers.js';
import { Refusal } from '../rules/refusal.js';
import { keyNotInForce } from '../rules/rights.js';
import { Callers } from './callers.js';

const EVERY_ROLE: Role[] = ['admin', 'organiser', 'auditor', 'player', 'scorer'];
const ROLES: Record<Exclude<Need, 'nothing'>, Role[]> = {
  'maybe-key': EVERY_ROLE,
  'any-key': EVERY_ROLE,
  read: EVERY_ROLE,
  play: ['admin', 'organiser', 'player'],
  score: ['admin', 'organiser', 'scorer'],
  report: ['admin', 'organiser', 'scorer', 'player'],
  inspect: ['admin', 'organiser', 'auditor'],
  organise: ['admin', 'organiser'],
  admin: ['admin'],
};

/** Needed most while the database is down, and it holds nothing of any league. */
const OUTAGE_ROUTE = '/metrics';

export function bearerKey(authorization: string): string {
  return /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '';
}

function checkRole(caller: Caller, need: keyof typeof ROLES, slug?: string): void {
  if (slug !== undefined && caller.league !== undefined && caller.league !== slug) {
    throw new Refusal('forbidden', `This key belongs to the league ${caller.league}, and works in no other.`);
  }
  if (!ROLES[need].includes(caller.role)) {
    throw new Refusal(
      'forbidden',
      `This key's role is ${caller.role}. ${NEEDS[need].replace('For', 'This is for')}`,
    );
  }
}

/** Finds the caller and the league of every request, and turns away those who may not make it. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly callers: Callers,
    private readonly leagues: Leagues,
    private readonly rateLimits: RateLimits,
    private readonly arrivals: Arrivals,
    private readonly clock: Clock,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const need = this.reflector.get<Need | undefined>(NEED, context.getHandler()) ?? 'admin';
    if (need === 'nothing') return true;
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const slug = slugOf(request);

    request.arrivedMs = this.clock.nowMs();
    const identified = need === 'play' && slug ? this.arrivals.note(slug, request.arrivedMs) : undefined;
    request.caller = await this.identify(reply, need).finally(identified);
    if (request.caller) {
      checkRole(request.caller, need, slug);
      if (slug !== undefined && need !== 'play') request.league = await this.leagues.open(slug);
    } else if (need === 'read' && slug !== undefined) {
      request.league = await this.openIfPublic(slug);
    } else if (need !== 'maybe-key') {
      throw keyRequired();
    }
    return true;
  }

  private async identify(reply: FastifyReply, need: Need): Promise<Caller | undefined> {
    const { authorization } = reply.request.headers;
    if (authorization === undefined) {
      await this.rateLimits.count(reply);
      return undefined;
    }
    const key = bearerKey(authorization);
    if (reply.request.routeOptions.url === OUTAGE_ROUTE) {
      const admin = await this.callers.lastKnownAdmin(key);
      if (admin) return admin;
    }
    const remembered = this.callers.remembered(key);
    if (remembered) await this.rateLimits.count(reply, remembered);
    // Bids and moves that will reach the ledger need no lookup here: it checks the key as it decides them.
    const playsAtHome = need === 'play' && remembered?.league === slugOf(reply.request);
    if (remembered && playsAtHome && ROLES.play.includes(remembered.role)) return remembered;

    const caller = await this.callers.check(key);
    if (!remembered) await this.rateLimits.count(reply, caller);
    if (!caller) throw keyNotInForce();
    return caller;
  }

  /** A caller with no key does not learn whether a private league exists. */
  private async openIfPublic(slug: string): Promise<OpenLeague> {
    const league = await this.leagues.find(slug);
    if (!league?.settings.public) throw keyRequired();
    return league;
  }
}
