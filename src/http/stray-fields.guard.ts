import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { FastifyRequest } from 'fastify';
import { refuseAnyField } from './validation.js';

interface Takes {
  body: boolean;
  query: boolean;
}

/** A route with no DTO for its body or query would otherwise ignore whatever came in them. */
@Injectable()
export class StrayFieldsGuard implements CanActivate {
  private readonly takes = new Map<unknown, Takes>();

  canActivate(context: ExecutionContext): boolean {
    const { body, query } = context.switchToHttp().getRequest<FastifyRequest>();
    const takes = this.takes.get(context.getHandler()) ?? this.learn(context);
    if (!takes.body) refuseAnyField(body);
    if (!takes.query) refuseAnyField(query);
    return true;
  }

  private learn(context: ExecutionContext): Takes {
    const handler = context.getHandler();
    const parameters = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), handler.name) as
      object | undefined;
    const has = (type: RouteParamtypes): boolean =>
      Object.keys(parameters ?? {}).some((key) => key.startsWith(`${type}:`));
    const takes = { body: has(RouteParamtypes.BODY), query: has(RouteParamtypes.QUERY) };
    this.takes.set(handler, takes);
    return takes;
  }
}
