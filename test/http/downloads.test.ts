import { once } from 'node:events';
import { get } from 'node:http';
import { expect, it } from '@jest/globals';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { sendDownload } from '../../src/http/downloads.js';

it('waits for a file that is slow to make, and still cuts off a reader who stalls', async () => {
  const server = new FastifyAdapter().getInstance();
  let closed;
  server.get('/', (_request, reply) => {
    closed = once(reply.raw, 'close');
    async function* chunks() {
      reply.raw.socket.setTimeout(20);
      await once(reply.raw, 'timeout');
      for (;;) yield Buffer.alloc(1 << 20);
    }
    return sendDownload(reply, { contentType: 'text/csv', fileName: 'slow.csv', chunks: chunks() });
  });
  const request = get(await server.listen({ host: '127.0.0.1', port: 0 }));
  try {
    const [response] = await once(request, 'response');
    expect(response.statusCode).toBe(200);
    await closed;
  } finally {
    request.destroy();
    await server.close();
  }
});
