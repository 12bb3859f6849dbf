import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Logger } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { GameFailure, LimitPassed } from '../domain/games/game-definition.js';
import { LIMITS } from '../domain/limits.js';
import { invalidField, RateLimited, Refusal, STATUS_OF } from '../domain/refusal.js';
import { RetiredLeague } from '../event-store/heads.js';
import { Metrics } from './metrics.js';
import type { Problem } from './problem.dto.js';

export const PROBLEM_TYPE = 'application/problem+json';

function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  return error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
}

/** Fastify and Nest refuse some requests before any of our code sees them. */
function asRefusal(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof RetiredLeague)
    return new Refusal(
      'league-not-found',
      'The league was deleted or replaced meanwhile. GET /v1/leagues lists them.',
    );
  const status = statusOf(error);
  if (status === 404) return new Refusal('not-found', 'There is no such route. /docs lists them.');
  if (status === 413)
    return new Refusal(
      'too-large',
      `A JSON body may be at most ${LIMITS.jsonBodyBytes / 1024} KiB, and that of an audit or of many voids ${LIMITS.auditBodyBytes / 2 ** 20} MiB.`,
    );
  if (status >= 400 && status < 500)
    return invalidField('request', `${(error as Error).message}. See /docs.`);
  return undefined;
}

export function describeProblem(code: Problem['code'], detail: string, errors?: Problem['errors']): Problem {
  const status = code === 'internal-error' ? 500 : STATUS_OF[code];
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, code, detail, errors };
}

export function problemOf(error: unknown): Problem {
  const refusal = asRefusal(error);
  if (refusal) return { ...describeProblem(refusal.code, refusal.message, refusal.errors), ...refusal.more };
  if (error instanceof LimitPassed)
    return describeProblem('limit-exceeded', `${error.message} Nothing was changed.`);
  new Logger('Request').error(error);
  const what = error instanceof GameFailure ? error.message : 'Something went wrong in the service.';
  return describeProblem('internal-error', `${what} The service's log says what.`);
}

export function sendProblem(reply: FastifyReply, problem: Problem): void {
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  // A rate limit knows when to come back, and has said so.
  if ([429, 503].includes(problem.status) && !reply.hasHeader('retry-after')) reply.header('retry-after', 1);
  reply.removeHeader('content-disposition');
  void reply.status(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
}

const OUTAGE_LOG_PAUSE_MS = 5_000;

@Catch()
export class ProblemFilter implements ExceptionFilter {
  private outageLoggedMs = 0;

  constructor(private readonly metrics: Metrics) {
    for (const code of [...Object.keys(STATUS_OF), 'internal-error']) metrics.refusals.inc({ code }, 0);
  }

  catch(error: unknown, host: ArgumentsHost): void {
    const problem = problemOf(error);
    this.metrics.refusals.inc({ code: problem.code });
    if (error instanceof Refusal && error.cause && Date.now() - this.outageLoggedMs > OUTAGE_LOG_PAUSE_MS) {
      this.outageLoggedMs = Date.now();
      new Logger('Database').error(error.cause);
    }
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    if (error instanceof RateLimited) reply.header('retry-after', error.waitSeconds);
    this.send(reply, problem);
  }

  protected send(reply: FastifyReply, problem: Problem): void {
    sendProblem(reply, problem);
  }
}
