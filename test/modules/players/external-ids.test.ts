import { expect, it } from '@jest/globals';
import { everyItem } from '../../../src/client/index.js';
import { useService } from '../../support/service.js';

const service = useService();

async function leagueOfTwo() {
  const league = await service.newLeague({ public: true, outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  const ada = await league.addPlayer({ name: 'Ada', externalId: 'User/1 é' });
  const bo = await league.addPlayer({ name: 'Bo', externalId: 'user-two' });
  const send = (method: string, path: string, sent?) =>
    service.request(method, `/v1/leagues/${league.slug}${path}`, sent);
  return { league, send, ada: ada.id, bo: bo.id };
}

it('takes an external id in a path, a query and a body, and keeps it out of the log', async () => {
  const { league, send, ada, bo } = await leagueOfTwo();
  const [one, two] = ['ext:User/1 é', 'ext:user-two'];
  expect((await send('GET', `/players/${encodeURIComponent(one)}`)).body.id).toBe(ada);
  const game = await league.placeBid({ kind: 'word-zap', playerId: one, bid: 0, seats: 2, invited: [two] });
  expect(game).toMatchObject({ seats: [{ playerId: ada }], invited: [bo] });
  expect((await league.games({ playerId: one })).items).toHaveLength(1);
  const sides = [two, one].map((id, at) => ({ playerIds: [id], place: at + 1 }));
  expect((await league.enterResult({ kind: 'chess', sides })).sides).toMatchObject([
    { playerIds: [bo] },
    { playerIds: [ada] },
  ]);
  expect(await league.issueKey({ role: 'player', playerId: two })).toMatchObject({ playerId: bo });
  expect(await (await league.archive({ privateNotes: true })).text()).not.toContain('user-two');
  expect((await send('GET', '/players/ext:nobody')).body).toMatchObject({ code: 'player-not-found' });
  expect((await send('GET', '/games?playerId=ext:')).status).toBe(400);
});

it('finds a player by a whole id, once and first, but only for those who may use ids', async () => {
  const { league, send } = await leagueOfTwo();
  await league.addPlayer({ name: 'Zoe King', externalId: 'king' });
  for (const name of ['Al King', 'Cy Kingsley']) await league.addPlayer(name);
  const names: string[] = [];
  for await (const { name } of everyItem(({ cursor }) => league.players({ q: 'king', limit: 1, cursor })))
    names.push(name);
  expect(names).toEqual(['Zoe King', 'Al King', 'Cy Kingsley']);
  expect((await league.players({ q: 'user-two' })).items).toMatchObject([{ name: 'Bo' }]);
  expect((await send('GET', '/players?q=user-two', { key: null })).body.items).toEqual([]);
});

it('lists keys by their players’ names, after those of no player', async () => {
  const league = await service.newLeague();
  const names = new Map<string | undefined, string>();
  for (const name of ['Zoe', 'Ada King', 'Émile', 'Ada', 'bo']) {
    const { id } = await league.addPlayer(name);
    names.set(id, name);
    await league.issueKey({ role: 'player', playerId: id });
  }
  await league.issueKey({ role: 'auditor' });
  const holders: string[] = [];
  for await (const { playerId, role } of everyItem(({ cursor }) =>
    league.keys({ order: 'name', limit: 2, cursor }),
  ))
    holders.push(names.get(playerId) ?? role);
  expect(holders).toEqual(['auditor', 'Ada', 'Ada King', 'bo', 'Émile', 'Zoe']);
});

it('does not say that a member never played, where all games are played elsewhere', async () => {
  const league = await service.newLeague({ games: [] });
  const add = () => league.addPlayer('Ada', { idempotencyKey: 'add-ada' });
  const answers = [await add(), await add(), ...(await league.players()).items, await league.winner()];
  expect(answers.map(({ summary }) => summary)).toEqual(Array(4).fill('Ada has 100 points.'));
});

it('takes the longest external id in a path', async () => {
  const { league, send } = await leagueOfTwo();
  const externalId = '李'.repeat(200);
  const { id } = await league.addPlayer({ name: 'Li', externalId });
  expect((await send('GET', `/players/ext:${encodeURIComponent(externalId)}`)).body.id).toBe(id);
});

it('forbids them to anybody else, in the same words whether or not the id exists', async () => {
  const { league, send, bo } = await leagueOfTwo();
  const keyOf = async (wanted) => (await league.issueKey(wanted)).key;
  const ask = async (key, id: string) => (await send('GET', `/players/ext:${id}`, { key })).body;
  for (const key of [null, await keyOf({ role: 'scorer' }), await keyOf({ role: 'player', playerId: bo })]) {
    expect(await ask(key, 'user-two')).toMatchObject({ code: 'forbidden' });
    expect(await ask(key, 'nobody')).toEqual(await ask(key, 'user-two'));
  }
  const trusted = await keyOf({ role: 'scorer', externalIds: true });
  for (const key of [trusted, await keyOf({ role: 'auditor' })])
    expect(await ask(key, 'user-two')).toMatchObject({ id: bo, externalId: 'user-two' });
  const json = { name: 'Cy', externalId: 'three' };
  expect((await send('POST', '/players', { key: await keyOf({ role: 'scorer' }), json })).status).toBe(403);
  expect((await send('POST', '/players', { key: trusted, json })).body).toMatchObject(json);
  await expect(keyOf({ role: 'auditor', externalIds: true })).rejects.toMatchObject({
    code: 'invalid-request',
  });
});

it('answers a repeat as at first, also once the id names nobody, and keeps no digest of it after an erasure', async () => {
  const { league, send } = await leagueOfTwo();
  const requests = [
    ['/games', { kind: 'code-break', playerId: 'ext:user-two', bid: 1 }],
    ['/players/ext:user-two/bans', { note: 'Cheated' }],
    ['/players/ext:user-two/erasures', undefined],
  ] as const;
  const sendAll = async () => {
    const answers = [];
    for (const [path, json] of requests) {
      const { status, body } = await send('POST', path, { json, headers: { 'idempotency-key': path } });
      answers.push([status, Object.keys(body), body.receipt?.position]);
    }
    return answers;
  };
  const first = await sendAll();
  expect(first.map(([status]) => status)).toEqual([201, 201, 201]);
  expect(await sendAll()).toEqual(first);
  const digests = await service.sql(
    `SELECT encode(request, 'hex') AS request FROM idempotency_records WHERE league_id = $1 AND answer LIKE '%"position":' || $2 || ',%'`,
    [await service.leagueId(league), String(first[0][2])],
  );
  expect(digests).toEqual([{ request: '0'.repeat(32) }]);
});

it('gives an id to one of many who ask at once, on any instance, in shared batches', async () => {
  const { league } = await leagueOfTwo();
  const far = (await service.anotherInstance()).client().league(league.slug);
  const results = await Promise.allSettled(
    Array.from({ length: 40 }, (_, n) =>
      (n % 2 ? league : far).addPlayer({ name: `P${n}`, externalId: `u${n >> 1}` }),
    ),
  );
  const added = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  expect(new Set(added.map(({ externalId }) => externalId)).size).toBe(20);
  expect(results.flatMap((result) => (result.status === 'rejected' ? result.reason.code : []))).toEqual(
    Array(20).fill('external-id-exists'),
  );
  expect(new Set(added.map(({ receipt }) => receipt.checkpoint)).size).toBeLessThan(20);
});

it("gives a removed player's id to a newcomer", async () => {
  const { league, bo } = await leagueOfTwo();
  await league.removePlayer(bo);
  const { id } = await league.addPlayer({ name: 'Bo', externalId: 'user-two' });
  expect((await league.player('ext:user-two')).id).toBe(id);
});
