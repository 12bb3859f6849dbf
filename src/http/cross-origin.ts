import type { FastifyInstance } from 'fastify';

export const CROSS_ORIGIN_HEADERS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': 'Ledger-Position, Idempotent-Replayed, Retry-After, Content-Disposition',
};
const PREFLIGHT = {
  'access-control-allow-methods': 'GET, HEAD, POST, PATCH, DELETE',
  'access-control-allow-headers': 'Authorization, *',
  'access-control-max-age': '600',
};

/**
 * Keys travel in a header and never in a cookie, so another site's page gains nothing that it does not hold.
 * The headers never vary, which spares every request the work of Nest's `enableCors`.
 */
export function allowEveryOrigin(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', ({ method }, reply, done) => {
    reply.headers(CROSS_ORIGIN_HEADERS);
    if (method === 'OPTIONS') void reply.code(204).headers(PREFLIGHT).send();
    else done();
  });
}
