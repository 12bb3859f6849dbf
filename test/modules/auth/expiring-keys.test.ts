import { expect, it } from '@jest/globals';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { useService } from '../../support/service.js';

const service = useService();

async function leagueWithKey() {
  const league = await service.newLeague();
  const { id: playerId } = await league.addPlayer('Ada');
  const expiresAt = new Date(service.clock.nowMs() + 60_000).toISOString();
  const { key } = await league.issueKey({ role: 'player', playerId, expiresAt });
  return { league, key, expiresAt, own: service.client(key).league(league.slug) };
}

it('a key neither reads nor plays once it has expired, though it is remembered', async () => {
  const { league, own, expiresAt } = await leagueWithKey();
  const bid = (idempotencyKey: string) => own.placeBid({ kind: 'code-break', bid: 1 }, { idempotencyKey });
  await bid('first');
  expect((await league.keys()).items).toMatchObject([{ expiresAt }]);
  service.clock.skip(60);
  for (const act of [() => own.leaderboard(), () => bid('first'), () => bid('second')])
    await expect(act()).rejects.toMatchObject({ code: 'unauthenticated' });
  expect((await league.keys()).items).toEqual([]);
  expect((await league.keys({ revoked: true })).items).toHaveLength(1);
  await expect(league.issueKey({ role: 'auditor', expiresAt })).rejects.toMatchObject({
    code: 'invalid-request',
  });
  expect(await problemsOfAudits(league)).toEqual([]);
});

it('its stream ends, and is sent nothing later', async () => {
  const { league, key } = await leagueWithKey();
  const headers = { authorization: `Bearer ${key}` };
  const stream = await fetch(`${service.url}/v1/leagues/${league.slug}/events/stream`, { headers });
  expect(stream.status).toBe(200);
  service.clock.skip(60);
  await league.addPlayer('Bo');
  expect(await stream.text()).not.toContain('PlayerAdded');
});

it('a replay catches a command that came after the expiry', async () => {
  const { league, own } = await leagueWithKey();
  service.clock.skip(30);
  await own.placeBid({ kind: 'code-break', bid: 1 });
  const problems = await problemsAfter(league, (events) => {
    const issued = events.find(({ type }) => type === 'KeyIssued');
    issued.data.expiresAt = new Date(Date.parse(issued.at) + 1).toISOString();
  });
  expect(problems).toEqual([expect.stringContaining('This key has expired')]);
});
