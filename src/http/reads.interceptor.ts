import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { JsonResponse } from '../event-store/submission.js';
import type { Caller, OpenLeague } from './caller.js';
import { RequestCoalescer } from './request-coalescer.js';
import { type ShareName, Shares } from './shares.js';

export interface ReadSpec {
  /** Whoever may read it gets the same answer. */
  sameForAll?: boolean;
  /** Those for whom this gives the same get the same answer. */
  audienceOf?(caller?: Caller): boolean;
  /** One of the shares of reads, unless it says. The query has not been validated yet. */
  shareOf?(query: Record<string, unknown>, request: FastifyRequest): ShareName | undefined;
}

export const MOST_ROWS_OF_A_SHORT_READ = 100;

export const READ = Reflector.createDecorator<ReadSpec>();

/** Gives each read its turn, and equal ones one answer. */
@Injectable()
export class ReadsInterceptor implements NestInterceptor {
  private readonly coalescer = new RequestCoalescer<OpenLeague, JsonResponse>();

  constructor(
    private readonly reflector: Reflector,
    private readonly shares: Shares,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<JsonResponse> {
    const spec = this.reflector.get(READ, context.getHandler());
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const { league, caller, url, query } = request;
    const asked = query as Record<string, unknown>;
    const share =
      spec.shareOf?.(asked, request) ??
      (Number(asked.limit) > MOST_ROWS_OF_A_SHORT_READ ? 'longReads' : 'reads');
    const inTurn = <T>(job: () => Promise<T>): Promise<T> => this.shares.during(reply, share, job);
    const answer = async (latest?: OpenLeague): Promise<JsonResponse> => {
      request.league = latest;
      return new JsonResponse(JSON.stringify(await lastValueFrom(next.handle())));
    };
    if (!league) return from(inTurn(answer));
    const audience = spec.sameForAll ? '' : (spec.audienceOf?.(caller) ?? caller?.actor);
    const key = [league.leagueId, league.generation, audience, url].join();
    return from(this.coalescer.answer(key, { league, inTurn, answer }));
  }
}
