import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply } from 'fastify';
import { Refusal } from '../../domain/refusal.js';
import { checkNotExpired, keyNotInForce } from '../../domain/rights.js';
import { Clock } from '../../event-store/providers.js';
import { Arrivals } from '../../event-store/write/arrivals.js';
import { type Caller, keyRequired, type OpenLeague, type Role, slugOf } from '../../http/caller.js';
import { HttpSettings } from '../../http/http-settings.js';
import { RateLimits } from '../../http/rate-limits.js';
import { type Permission, PERMISSION, PERMISSIONS } from '../../http/route.js';
import { Leagues } from '../leagues/index.js';
import { Callers } from './callers.js';

const EVERY_ROLE: Role[] = ['admin', 'organiser', 'auditor', 'player', 'scorer'];
const ROLES: Record<Exclude<Permission, 'nothing'>, Role[]> = {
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

/** Bids, moves and scores need no lookup here: the ledger checks the key and the league as it decides them. */
function isDecided(permission: Permission): permission is 'play' | 'score' {
  return permission === 'play' || permission === 'score';
}

function checkRole(caller: Caller, permission: keyof typeof ROLES, slug?: string): void {
  if (slug !== undefined && caller.league !== undefined && caller.league !== slug) {
    throw new Refusal('forbidden', `This key belongs to the league ${caller.league}, and works in no other.`);
  }
  if (!ROLES[permission].includes(caller.role)) {
    throw new Refusal(
      'forbidden',
      `This key's role is ${caller.role}. ${PERMISSIONS[permission].replace('For', 'This is for')}`,
    );
  }
}

/** Finds the caller and the league of every request, and turns away those who may not make it. */
@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly callers: Callers,
    private readonly leagues: Leagues,
    private readonly rateLimits: RateLimits,
    private readonly arrivals: Arrivals,
    private readonly clock: Clock,
    private readonly settings: HttpSettings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const permission =
      this.reflector.get<Permission | undefined>(PERMISSION, context.getHandler()) ?? 'admin';
    if (permission === 'nothing') return true;
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const slug = slugOf(request);
    const isScrape = request.routeOptions.url === OUTAGE_ROUTE;
    if (isScrape && this.settings.isMetricsKey(bearerKey(request.headers.authorization ?? ''))) return true;

    request.arrivedMs = this.clock.nowMs();
    const identified =
      permission === 'play' && slug ? this.arrivals.note(slug, request.arrivedMs) : undefined;
    request.caller = await this.identify(reply, permission).finally(identified);
    if (request.caller) {
      checkNotExpired(request.caller, request.arrivedMs);
      checkRole(request.caller, permission, slug);
      if (slug !== undefined && !isDecided(permission)) request.league = await this.leagues.open(slug);
    } else if (permission === 'read' && slug !== undefined) {
      request.league = await this.openIfPublic(slug);
    } else if (permission !== 'maybe-key') {
      throw keyRequired();
    }
    return true;
  }

  private async identify(reply: FastifyReply, permission: Permission): Promise<Caller | undefined> {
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
    const isAtHome = remembered?.league === slugOf(reply.request);
    if (remembered && isAtHome && isDecided(permission) && ROLES[permission].includes(remembered.role))
      return remembered;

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
