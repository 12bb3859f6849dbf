import { expect } from '@jest/globals';
import type { Sent, TestService } from '../../support/service.js';

/** A new league with these score boards, through plain HTTP. */
export async function scoringLeague(service: TestService, boards: object[], settings = {}) {
  const league = await service.newLeague(settings);
  const send = (method: string, path: string, json?: unknown, more: Sent = {}) =>
    service.request(method, `/v1/leagues/${league.slug}${path}`, { json, ...more });
  for (const board of boards) expect((await send('POST', '/boards', board)).status).toBe(201);

  /** The player is `ext:` and their name. A pair is a value and a subscore. */
  const run = (name: string, values: Record<string, number | number[]>, more = {}, sent: Sent = {}) => {
    const scores = Object.entries(values).map(([board, given]) => {
      const [value, subscore] = [given].flat();
      return { board, value, subscore };
    });
    return send('POST', '/scores', { playerId: `ext:${name}`, name, scores, ...more }, sent);
  };
  const voidRun = (id: string, sent: Sent = {}) =>
    send('POST', `/scores/${id}/voids`, { note: 'Too quick' }, sent);
  const eventsOf = async (type: string) => (await send('GET', `/events?type=${type}`)).body.items;
  return { league, send, run, voidRun, eventsOf };
}
