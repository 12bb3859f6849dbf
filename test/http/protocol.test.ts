import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, it, jest } from '@jest/globals';
import { Database } from '../../src/database/database.js';
import { ADMIN_KEY, useService } from '../support/service.js';

const PUBLIC_URL = 'https://club.example.org/ledger';
const service = useService({ PLAYLEDGER_PUBLIC_URL: PUBLIC_URL, PLAYLEDGER_LOG_LEVEL: 'silent' });

/** Everything that the service sends until it hangs up. */
function exchange(bytes: string) {
  const socket = connect(Number(new URL(service.url).port), '127.0.0.1');
  socket.write(bytes);
  return text(socket);
}

const request = (line, ...headers) => [`${line} HTTP/1.1`, ...headers, '', ''].join('\r\n');
const [HOST, CLOSE, KEY] = ['Host: here', 'Connection: close', `Authorization: Bearer ${ADMIN_KEY}`];
const LONG = 'x'.repeat(17_000);

it.each([
  ['a long header', 431, 'too-large', request('GET /health', HOST, `Cookie: ${LONG}`)],
  ['a long URL', 431, 'too-large', request(`GET /health?${LONG}`, HOST)],
  ['a space in the URL', 400, 'invalid-request', request('GET /v1/leagues/my club', HOST)],
  [
    'a length that is no number',
    400,
    'invalid-request',
    request('POST /v1/leagues', HOST, 'Content-Length: x'),
  ],
  ['no Host', 400, 'invalid-request', request('GET /health', CLOSE)],
  ['an unknown Expect', 417, 'invalid-request', request('GET /health', HOST, 'Expect: more')],
  [
    'a long chunk extension',
    413,
    'too-large',
    `${request('POST /v1/leagues', HOST, 'Transfer-Encoding: chunked')}1;${LONG}\r\n`,
  ],
])('answers %s with a problem', async (_fault, status, code, bytes) => {
  const [head, body] = (await exchange(bytes)).split('\r\n\r\n');
  expect(head).toMatch(new RegExp(`^HTTP/1.1 ${status} `));
  expect(head).toContain('content-type: application/problem+json');
  expect(head).toContain('access-control-allow-origin: *');
  expect(JSON.parse(body)).toMatchObject({ status, code, detail: expect.stringMatching(/\.$/) });
});

describe('a HEAD', () => {
  it('of the live stream ends, and leaves the connection free for the next request', async () => {
    const answers = await exchange(
      request('HEAD /v1/leagues/main/events/stream', HOST, KEY) + request('GET /health', HOST, CLOSE),
    );
    expect(answers.split('\r\n\r\n')).toEqual([
      expect.stringContaining('text/event-stream'),
      expect.stringMatching(/^HTTP\/1.1 200/),
      '{"status":"ok"}',
    ]);
  });

  it.each([
    ['archive', /FROM "?events/],
    ['export', /FROM standings/],
  ])('of the %s does not read it', async (route, reading) => {
    const { slug } = await service.newLeague();
    const query = jest.spyOn(service.service.app.get(Database), 'query');
    const reads = async (method) => {
      expect(await service.request(method, `/v1/leagues/${slug}/${route}`)).toMatchObject({ status: 200 });
      return query.mock.calls.some(([statement]) => reading.test(statement));
    };
    expect([await reads('HEAD'), await reads('GET')]).toEqual([false, true]);
    query.mockRestore();
  });
});

it('answers with a problem when a download fails before its first byte', async () => {
  const { slug } = await service.newLeague();
  await service.sql('ALTER TABLE standings RENAME TO hidden');
  const answer = await service.request('GET', `/v1/leagues/${slug}/export`);
  await service.sql('ALTER TABLE hidden RENAME TO standings');
  expect(answer).toMatchObject({ status: 500, body: { code: 'internal-error' } });
});

it('names the public address as the first server of the OpenAPI document', async () => {
  const { body } = await service.request('GET', '/openapi.json');
  expect(body.servers).toMatchObject([{ url: PUBLIC_URL }, { url: '/' }]);
});

// The last test: it leaves the service stopped.
it('stops without waiting out a connection that never sent a request', async () => {
  const server = service.service.app.getHttpServer();
  const gaveUp = jest.spyOn(server, 'closeAllConnections');
  const silent = exchange('');
  await once(server, 'connection');
  await service.stop();
  expect(await silent).toBe('');
  expect(gaveUp).not.toHaveBeenCalled();
});
