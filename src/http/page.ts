import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** Serves the built page. Asset names hold a hash of their content, so only the page itself is ever fetched anew. */
export async function servePage(fastify: FastifyInstance, folder: string): Promise<void> {
  const assets = { root: join(folder, 'assets'), prefix: '/assets/', immutable: true, maxAge: '1y' };
  await fastify.register(async (scope) => {
    await scope.register(fastifyStatic, assets);
    scope.route({
      method: ['GET', 'HEAD'],
      url: '/',
      handler: (_request, reply) => reply.sendFile('index.html', folder, { immutable: false, maxAge: 0 }),
    });
  });
}
