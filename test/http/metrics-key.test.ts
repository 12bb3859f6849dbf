import { expect, it } from '@jest/globals';
import { readSettings } from '../../src/config.js';
import { ADMIN_KEY, useService } from '../support/service.js';

const METRICS_KEY = 'the-key-of-prometheus';
const service = useService({ PLAYLEDGER_METRICS_KEY: METRICS_KEY });
const statusOf = async (path: string, key: string | null) =>
  (await service.request('GET', path, { key })).status;

it('the metrics key reads /metrics, and nothing else', async () => {
  const scrapes = [METRICS_KEY, ADMIN_KEY, `${METRICS_KEY}x`, null].map((key) => statusOf('/metrics', key));
  expect(await Promise.all(scrapes)).toEqual([200, 200, 401, 401]);
  const others = ['/v1/me', '/v1/leagues', '/v1/leagues/main/backup'].map((path) =>
    statusOf(path, METRICS_KEY),
  );
  expect(await Promise.all(others)).toEqual([401, 401, 401]);
});

it.each([
  ['has a space', 'no spaces'],
  ['pl_main_1', 'not begin with pl_'],
  [ADMIN_KEY, 'must differ'],
])('the metrics key may not be "%s"', (key, reason) => {
  expect(() => readSettings({ PLAYLEDGER_ADMIN_KEY: ADMIN_KEY, PLAYLEDGER_METRICS_KEY: key })).toThrow(
    reason,
  );
});
