import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { readSettings } from '../../../src/config.js';
import { HttpSettings } from '../../../src/http/http-settings.js';
import { addressFault, NOT_HTTPS, NOT_PUBLIC } from '../../../src/modules/webhooks/addresses.js';
import { afterFailure, healthy } from '../../../src/modules/webhooks/delivery/back-off.js';
import { Courier } from '../../../src/modules/webhooks/delivery/courier.js';
import { newSecret } from '../../../src/modules/webhooks/signature.js';
import { Receiver } from '../../faults/receiver.js';

// `addressFault` looks nothing up and connects to nothing.
it.each([
  ['https://example.org/hook', '', undefined],
  ['http://example.org/hook', '', NOT_HTTPS],
  ...['127.0.0.1', '2130706433', '0x7f.1', '0.0.0.0', '10.1.2.3', '192.168.0.1', '169.254.0.1', '100.64.0.1']
    .concat('[::1]', '[::ffff:127.0.0.1]', '[fd00::1]', 'localhost', 'LOCALHOST.', 'a.localhost')
    .map((host) => [`https://${host}/`, '', NOT_PUBLIC]),
  ['http://bot.internal:81/', 'other, Bot.Internal', undefined],
  ['http://[::1]/', '[::1]:80', undefined],
  ['http://127.0.0.1:4001/', '127.0.0.1:4000', NOT_HTTPS],
  ['http://bot.internal@example.org/', 'bot.internal', NOT_HTTPS],
])('judges %s, where "%s" is exempt', (url, hosts, fault) => {
  const { webhookHosts } = readSettings({ PLAYLEDGER_WEBHOOK_HOSTS: hosts });
  expect(addressFault(new URL(url), webhookHosts)).toBe(fault);
});

it('refuses an exemption that is no host', () => {
  expect(() => readSettings({ PLAYLEDGER_WEBHOOK_HOSTS: 'http://bot' })).toThrow('must list hosts');
});

const [receiver, elsewhere, secret] = [new Receiver(), new Receiver(), newSecret()];
beforeAll(() => Promise.all([receiver, elsewhere].map((each) => (each.trust(secret), each.start()))));
afterAll(() => [receiver, elsewhere].forEach((each) => each.close()));

async function post(url, hosts = []) {
  const courier = new Courier(new HttpSettings('', 0, 0, undefined, hosts));
  const failure = await courier.post(new URL(url), secret, { id: 'msg_1', body: '{}' });
  courier.onApplicationShutdown();
  return failure?.reason;
}

it('makes no connection to loopback, by address or by name, unless the host is exempt', async () => {
  const { port } = receiver;
  expect(await post(`https://127.0.0.1:${port}/`)).toContain(NOT_PUBLIC);
  expect(await post(`https://localhost:${port}/`, ['127.0.0.1'])).toContain(NOT_PUBLIC);
  expect(await post(receiver.url)).toContain(NOT_HTTPS);
  expect(receiver.connections).toBe(0);
  expect(await post(receiver.url, ['127.0.0.1'])).toBeUndefined();
  expect(receiver.tries).toMatchObject([{ isSigned: true }]);
});

it('follows no redirect', async () => {
  receiver.answer = (response) => (response.setHeader('location', elsewhere.url), 307);
  expect(await post(receiver.url, ['127.0.0.1'])).toBe(
    'The receiver answered 307. Redirects are not followed.',
  );
  expect(elsewhere.connections).toBe(0);
});

it('doubles the pause up to an hour, and gives up after three days', () => {
  let [health, nowMs] = [healthy(0), 0];
  const pauses = [];
  while ((health = afterFailure(health, { reason: 'No.' }, nowMs)).status === 'failing') {
    pauses.push(Date.parse(health.due) - nowMs);
    nowMs = Date.parse(health.due);
  }
  const shares = pauses.map((ms, nth) => ms / Math.min(1000 * 2 ** nth, 3_600_000));
  expect(shares.filter((share) => share < 0.79 || share > 1)).toEqual([]);
  expect(Math.floor(nowMs / 3_600_000)).toBe(72);
});
