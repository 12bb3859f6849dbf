import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Logger } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Problem } from '../client/contract.js';
import { GameFailure } from '../rules/game-definition.js';
import { LIMITS } from '../rules/limits.js';
import { invalidField, Refusal, type RefusalCode } from '../rules/refusal.js';
import { Metrics } from './metrics.js';

export const PROBLEM_TYPE = 'application/problem+json';

export const STATUS_OF: Record<RefusalCode, number> = {
  'invalid-request': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  'league-not-found': 404,
  'player-not-found': 404,
  'game-not-found': 404,
  'key-not-found': 404,
  'snapshot-not-found': 404,
  'invitation-not-found': 404,
  'board-not-found': 404,
  'season-not-found': 404,
  'tournament-not-found': 404,
  'no-winner': 404,
  'season-exists': 409,
  'tournament-exists': 409,
  'tournament-closed': 409,
  'already-entered': 409,
  'not-entered': 409,
  'not-paired': 409,
  'not-invited': 409,
  'game-not-offered': 409,
  'no-top-up': 409,
  'league-exists': 409,
  'player-exists': 409,
  'external-id-exists': 409,
  'snapshot-exists': 409,
  'not-enough-points': 409,
  'game-over': 409,
  'game-full': 409,
  'not-your-turn': 409,
  'stale-turn': 409,
  'already-seated': 409,
  'not-seated': 409,
  'wrong-game': 409,
  'not-voidable': 409,
  'league-closed': 409,
  'rules-missing': 409,
  'history-changed': 409,
  'too-large': 413,
  'illegal-move': 422,
  'invalid-guess': 422,
  'letters-not-in-rack': 422,
  'not-a-word': 422,
  'invalid-file': 422,
  'limit-exceeded': 422,
  'idempotency-key-reused': 422,
  'rate-limited': 429,
  unavailable: 503,
};

function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  return error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
}

/** Fastify and Nest refuse some requests before any of our code sees them. */
function asRefusal(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const status = statusOf(error);
  if (status === 404) return new Refusal('not-found', 'There is no such route. /docs lists them.');
  if (status === 413)
    return new Refusal(
      'too-large',
      `A JSON body may be at most ${LIMITS.jsonBodyBytes / 1024} KiB, and an audit's ${LIMITS.auditBodyBytes / 2 ** 20} MiB.`,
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
  new Logger('Request').error(error);
  const what = error instanceof GameFailure ? error.message : 'Something went wrong in the service.';
  return describeProblem('internal-error', `${what} The service's log says what.`);
}

export function sendProblem(reply: FastifyReply, problem: Problem): void {
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  if (problem.status === 503) reply.header('retry-after', 1);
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
    sendProblem(host.switchToHttp().getResponse(), problem);
  }
}
