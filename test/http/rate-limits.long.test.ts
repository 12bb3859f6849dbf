import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { useService } from '../support/service.js';

const service = useService({
  PLAYLEDGER_RATE_LIMIT: '2',
  PLAYLEDGER_KEYLESS_RATE_LIMIT: '1',
  PLAYLEDGER_TRUSTED_PROXIES: '1',
});

const burst = (count, path, sent) =>
  Promise.all(Array.from({ length: count }, () => service.request('GET', path, sent)));
const tally = (answers) =>
  answers.reduce((counts, { status }) => ({ ...counts, [status]: (counts[status] ?? 0) + 1 }), {});
const from = (addresses, key = null) => ({ key, headers: { 'x-forwarded-for': addresses } });

describe('rate limits', () => {
  it("give each key five seconds' worth at once, and say how long to wait", async () => {
    const league = await service.newLeague();
    const [one, other] = [
      await league.issueKey({ role: 'auditor' }),
      await league.issueKey({ role: 'auditor' }),
    ];
    const answers = await burst(14, '/v1/me', one);
    expect(tally(answers)).toEqual({ 200: 10, 429: 4 });
    expect(tally(await burst(10, '/v1/me', other))).toEqual({ 200: 10 });

    const { body, headers } = answers.find(({ status }) => status === 429);
    expect(body).toMatchObject({
      code: 'rate-limited',
      detail: expect.stringContaining('2 requests a second'),
    });
    await setTimeout(1000 * Number(headers.get('retry-after')));
    expect(tally(await burst(1, '/v1/me', one))).toEqual({ 200: 1 });
  });

  it('store nothing of a write that they refuse', async () => {
    const league = await service.newLeague();
    const { key } = await league.issueKey({ role: 'organiser' });
    const add = (_, n) =>
      service.request('POST', `/v1/leagues/${league.slug}/players`, { key, json: { name: `P${n}` } });
    expect(tally(await Promise.all(Array.from({ length: 12 }, add)))).toEqual({ 201: 10, 429: 2 });
    expect((await league.get()).players).toBe(10);
  });

  it('count callers with no key by the address that the proxy saw', async () => {
    const league = await service.newLeague({ public: true });
    const { key } = await league.issueKey({ role: 'auditor' });
    const path = `/v1/leagues/${league.slug}/leaderboard`;
    expect(tally(await burst(7, path, from('192.0.2.1')))).toEqual({ 200: 5, 429: 2 });
    expect(tally(await burst(1, path, from('192.0.2.99, 192.0.2.1')))).toEqual({ 429: 1 });
    expect(tally(await burst(1, path, from('192.0.2.2')))).toEqual({ 200: 1 });
    expect(tally(await burst(1, path, from('192.0.2.1', key)))).toEqual({ 200: 1 });
  });

  it('count a wrong key as no key', async () => {
    expect(tally(await burst(7, '/v1/me', from('192.0.2.3', 'a-guess')))).toEqual({ 401: 5, 429: 2 });
  });

  it('spare the admin and /health', async () => {
    expect(tally(await burst(40, '/v1/me', {}))).toEqual({ 200: 40 });
    expect(tally(await burst(40, '/health', { key: null }))).toEqual({ 200: 40 });
  });
});
