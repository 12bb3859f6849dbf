import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll } from '@jest/globals';

/** What a network or a proxy can do to one request. */
export type Mishap =
  'lose-request' | 'lose-answer' | 'break-off' | 'end-early' | 'stall' | 'busy' | 'redirect';

const servers: Server[] = [];

function close(server: Server) {
  server.close();
  server.closeAllConnections();
}

afterAll(() => servers.forEach(close));

/** Passes requests on to a service on this machine. `mishapFor` says which of them go wrong. */
export async function startProxy(
  target: string,
  mishapFor: (request: IncomingMessage) => Mishap | undefined = () => undefined,
) {
  function pass(incoming: IncomingMessage, outgoing: ServerResponse) {
    const mishap = mishapFor(incoming);
    if (mishap === 'lose-request') return void outgoing.destroy();
    if (mishap === 'busy') return void outgoing.writeHead(502).end('Bad Gateway');
    if (mishap === 'redirect') return void outgoing.writeHead(301, { location: target + incoming.url }).end();

    const { method, headers } = incoming;
    const onward = request(target + incoming.url, { method, headers, agent: false }, (answer) => {
      answer.on('error', () => outgoing.destroy());
      if (mishap === 'lose-answer') return void outgoing.destroy();
      if (!mishap) {
        outgoing.writeHead(answer.statusCode!, answer.headers).flushHeaders();
        return void answer.pipe(outgoing);
      }
      answer.once('data', (chunk) => {
        outgoing.writeHead(answer.statusCode!).write(chunk.subarray(0, 10), () => {
          if (mishap === 'break-off') outgoing.destroy();
          if (mishap === 'end-early') outgoing.end();
        });
      });
    });
    outgoing.on('close', () => onward.destroy());
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  }

  const server = createServer(pass).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cutConnections: () => server.closeAllConnections(),
    close: () => close(server),
  };
}
