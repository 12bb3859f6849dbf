import cors from '@fastify/cors';
import { Logger } from '@nestjs/common';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import helmet from 'helmet';
import { LIMITS } from '../domain/limits.js';
import { JsonResponse } from '../event-store/submission.js';
import { parseBodies } from './bodies.js';
import type { Metrics } from './metrics.js';
import { problemOf, sendProblem } from './problem.js';
import { answerUnreadable, checkProtocolHeaders } from './protocol-errors.js';

const WHOLE_REQUEST_TIMEOUT_MS = 120_000;

/** Keys travel in a header and never in a cookie, so another site's page gains nothing that it does not hold. */
const EVERY_ORIGIN = {
  origin: '*',
  methods: 'GET, HEAD, POST, PATCH, DELETE',
  allowedHeaders: 'Authorization, *',
  exposedHeaders:
    'Ledger-Position, Ledger-Hash, Idempotent-Replayed, Retry-After, Content-Disposition, Gradebook-Report',
  maxAge: 600,
  // Or an OPTIONS that is no preflight would be refused, in plain text.
  strictPreflight: false,
};

function pageHeaders(styleSources: string[]): ReturnType<typeof helmet> {
  const directives = {
    defaultSrc: ["'self'"],
    imgSrc: ["'self'", 'data:', 'blob:'],
    styleSrc: styleSources,
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  };
  // TLS ends at a proxy, and a classroom may have none: HSTS is the proxy's to set, and browsers
  // complain of the two isolation headers over plain HTTP.
  return helmet({
    contentSecurityPolicy: { useDefaults: false, directives },
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

function addSecurityHeaders(fastify: FastifyInstance): void {
  const page = pageHeaders(["'self'"]);
  const swaggerUi = pageHeaders(["'self'", "'unsafe-inline'"]);
  fastify.addHook('onRequest', ({ raw, url }, reply, done) => {
    if (url.startsWith('/v1/')) {
      reply.header('x-content-type-options', 'nosniff').header('cache-control', 'no-store');
      done();
    } else {
      (url.startsWith('/docs') ? swaggerUi : page)(raw, reply.raw, () => done());
    }
  });
}

function sendAnswersAsStored(fastify: FastifyInstance): void {
  fastify.addHook('preSerialization', (_request, reply, payload, done) => {
    if (payload instanceof JsonResponse && payload.replayed) reply.header('idempotent-replayed', 'true');
    done(null, payload);
  });
  fastify.setReplySerializer((payload) =>
    payload instanceof JsonResponse ? payload.json : JSON.stringify(payload),
  );
}

/** `trustedProxies` is how many proxies stand in front, and so how far back X-Forwarded-For is believed. */
export function createAdapter(trustedProxies: number): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.jsonBodyBytes,
    requestTimeout: WHOLE_REQUEST_TIMEOUT_MS,
    trustProxy: trustedProxies > 0 && ((_address, hop) => hop < trustedProxies),
    return503OnClosing: false,
    skipMiddie: true,
    http: { requireHostHeader: false },
    clientErrorHandler: answerUnreadable,
    routerOptions: { maxParamLength: 2_500 },
    frameworkErrors: (error: Error, _request: FastifyRequest, reply: FastifyReply) =>
      sendProblem(reply, problemOf(error)),
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  fastify.decorateRequest('caller').decorateRequest('league');
  // `enableCors` would also copy the headers to Node's own response, for middleware that this service has none of.
  void fastify.register(cors, EVERY_ORIGIN);
  checkProtocolHeaders(fastify);
  parseBodies(fastify);
  addSecurityHeaders(fastify);
  sendAnswersAsStored(fastify);

  return adapter;
}

/** Only a route's pattern is ever logged: a URL may hold a name, and a header a key. */
export function observeRequests(fastify: FastifyInstance, metrics: Metrics, logEach: boolean): void {
  const logger = new Logger('Request');
  fastify.addHook('onResponse', (request, reply, done) => {
    metrics.answered(request, reply);
    if (logEach) {
      const { method, routeOptions, caller } = request;
      const [status, durationMs] = [reply.statusCode, Math.round(reply.elapsedTime)];
      logger.debug({ method, route: routeOptions.url, actor: caller?.actor, status, durationMs });
    }
    done();
  });
}
