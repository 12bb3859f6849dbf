import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Refusal } from '../domain/refusal.js';

/** Nobody reads it: it only ends the work. */
export const CALLER_GONE = new Refusal('unavailable', 'The caller hung up.');

const signals = new WeakMap<FastifyReply, AbortSignal>();

/** Aborted if the connection closes before the answer has been sent. */
export function callerGone(reply: FastifyReply): AbortSignal {
  let signal = signals.get(reply);
  if (signal) return signal;
  const controller = new AbortController();
  const abort = (): void => {
    if (!reply.raw.writableFinished) controller.abort(CALLER_GONE);
  };
  if (reply.raw.destroyed) abort();
  else reply.raw.once('close', abort);
  signals.set(reply, (signal = controller.signal));
  return signal;
}

export const CallerGone = createParamDecorator((_, context: ExecutionContext) =>
  callerGone(context.switchToHttp().getResponse()),
);
