import { expect, it } from '@jest/globals';
import { ADMIN_KEY, useService } from '../support/service.js';

const service = useService();
const MAIN = '/v1/leagues/main';

async function fromAnotherSite(path, method, headers) {
  const answer = await fetch(service.service.url + path, {
    method,
    headers: { origin: 'https://club.example.org', ...headers },
  });
  await answer.body?.cancel();
  return { status: answer.status, ...Object.fromEntries(answer.headers) };
}

it("lets another site's page send a key and an idempotency key", async () => {
  const asking = {
    'access-control-request-method': 'PATCH',
    'access-control-request-headers': 'authorization,idempotency-key',
  };
  expect(await fromAnotherSite(MAIN, 'OPTIONS', asking)).toMatchObject({
    status: 204,
    'access-control-allow-origin': '*',
    'access-control-allow-methods': expect.stringContaining('PATCH'),
    // The wildcard covers every header but this one.
    'access-control-allow-headers': 'Authorization, *',
  });
});

it('answers an OPTIONS that is no preflight in the same way', async () => {
  expect(await fromAnotherSite('/v1/nowhere', 'OPTIONS', {})).toMatchObject({ status: 204 });
});

it.each([
  [MAIN, 200],
  [`${MAIN}/export`, 200],
  [`${MAIN}/events/stream`, 200],
  [`${MAIN}/winner`, 404],
  ['/v1/nowhere', 404],
])('lets it read the answer to %s', async (path, status) => {
  expect(await fromAnotherSite(path, 'GET', { authorization: `Bearer ${ADMIN_KEY}` })).toMatchObject({
    status,
    'access-control-allow-origin': '*',
    'access-control-expose-headers': expect.stringContaining('Ledger-Position'),
  });
});
