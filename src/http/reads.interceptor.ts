import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply } from 'fastify';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { Answer } from '../ledger/submission.js';
import type { OpenLeague } from './caller.js';
import { EqualReads } from './equal-reads.js';
import { type ShareName, Shares } from './shares.js';

export interface ReadSpec {
  /** Whoever may read it gets the same answer. */
  sameForAll?: boolean;
  /** One of the shares of reads, unless it says. The query has not been validated yet. */
  shareOf?(query: Record<string, unknown>): ShareName | undefined;
}

const MOST_ROWS_OF_A_SHORT_READ = 100;

export const READ = Reflector.createDecorator<ReadSpec>();

/** Gives each read its turn, and equal ones one answer. */
@Injectable()
export class ReadsInterceptor implements NestInterceptor {
  private readonly equalReads = new EqualReads<OpenLeague, Answer>();

  constructor(
    private readonly reflector: Reflector,
    private readonly shares: Shares,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<Answer> {
    const spec = this.reflector.get(READ, context.getHandler());
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const { league, caller, url, query } = request;
    const asked = query as Record<string, unknown>;
    const share =
      spec.shareOf?.(asked) ?? (Number(asked.limit) > MOST_ROWS_OF_A_SHORT_READ ? 'longReads' : 'reads');
    const inTurn = <T>(job: () => Promise<T>): Promise<T> => this.shares.during(reply, share, job);
    const answer = async (latest?: OpenLeague): Promise<Answer> => {
      request.league = latest;
      return new Answer(JSON.stringify(await lastValueFrom(next.handle())));
    };
    if (!league) return from(inTurn(answer));
    const key = [league.leagueId, league.generation, spec.sameForAll ? '' : caller?.actor, url].join();
    return from(this.equalReads.answer(key, { league, inTurn, answer }));
  }
}
