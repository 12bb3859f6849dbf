import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { Database } from '../../../src/database/database.js';
import { rowsReadBy } from '../../support/plans.js';
import { requestsTo } from '../../support/score-requests.js';
import { useService } from '../../support/service.js';

const PLAYERS = 1_000;

describe('a large score board', () => {
  const service = useService();
  let api: ReturnType<typeof requestsTo>;

  beforeAll(async () => {
    api = requestsTo(service, await service.newLeague());
    await api.post('/boards', { board: 'spread', period: 'monthly' });
    await api.post('/boards', { board: 'tied' });
    const run = (nth: number) =>
      api.post('/scores', {
        playerId: `ext:${nth}`,
        name: `Player ${nth}`,
        metadata: { nth },
        scores: [
          { board: 'spread', value: nth * 37 },
          { board: 'tied', value: 1, subscore: nth % 500 },
        ],
      });
    for (let first = 0; first < PLAYERS; first += 50)
      await Promise.all(Array.from({ length: 50 }, (_, nth) => run(first + nth)));
  }, 120_000);

  it.each([
    ['/boards/spread', {}],
    ['/boards/spread', { around: 'ext:500', limit: 11 }],
    ['/boards/tied', { around: 'ext:250', limit: 11 }],
    ['/boards/tied', { players: 'ext:1,ext:700' }],
    ['/scores', { limit: 20 }],
    ['/scores', { board: 'tied', limit: 20 }],
    ['/scores', { board: 'tied', playerId: 'ext:3' }],
  ])('answers %s with %j by one statement, which reads a part of it', async (path, query) => {
    await api.get(path, query);
    const spy = jest.spyOn(service.service.app.get(Database), 'query');
    await api.get(path, query);
    const statements = spy.mock.calls.filter(([text]) => /FROM (score_entries|scores) /.test(text));
    spy.mockRestore();
    expect(statements).toHaveLength(1);
    const [text, values] = statements[0]!;
    expect(await rowsReadBy(service, text, values)).toBeLessThan(300);
  });
});
