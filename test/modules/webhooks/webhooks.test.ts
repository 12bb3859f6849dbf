import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { Restores } from '../../../src/modules/history/index.js';
import { Receiver } from '../../faults/receiver.js';
import { until } from '../../faults/waiting.js';
import { newFolder, PROGRAM, ROOT, start, textOf } from '../../support/cli.js';
import { ADMIN_KEY, useService } from '../../support/service.js';

const service = useService({ PLAYLEDGER_WEBHOOK_HOSTS: '127.0.0.1' });
const receivers = [];
afterAll(() => receivers.forEach((receiver) => receiver.close()));

const soon = (what, look) => until(what, look, { limitMs: 15_000, pauseMs: 25 });
const positionsOf = (receiver) => receiver.taken.map(({ data }) => data.event.position);
const upTo = (last, first = 1) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const headOf = async (league) => (await league.get()).head.position;
const inStatus = (league, wanted) =>
  soon(wanted, async () => (await league.webhooks.list()).items.find(({ status }) => status === wanted));

async function hook(league, terms = {}, answer = () => 204) {
  const receiver = await new Receiver().start();
  receivers.push(Object.assign(receiver, { answer }));
  const { id, secret } = await league.webhooks.add({ url: receiver.url, ...terms });
  receiver.trust(secret);
  return Object.assign(receiver, { id, secret });
}

async function caughtUp(league, receiver) {
  const head = await headOf(league);
  await soon('the head', () => positionsOf(receiver).includes(head));
  expect(receiver.tries.filter(({ isSigned }) => !isSigned)).toEqual([]);
  return head;
}

it('delivers the log in order and once, from two instances, while another receiver hangs', async () => {
  const league = await service.newLeague();
  const other = (await service.anotherInstance()).client().league(league.slug);
  const hanging = await hook(league, {}, () => undefined);
  const receiver = await hook(league, { after: 0 });
  await Promise.all(upTo(120).map((n) => (n % 2 ? league : other).addPlayer(`Player ${n}`)));
  const { id } = await league.addPlayer('Ada');
  const head = await caughtUp(league, receiver);

  expect(positionsOf(receiver)).toEqual(upTo(head));
  expect(new Set(receiver.tries.map(({ id }) => id)).size).toBe(head);
  const [event] = (await league.events({ after: head - 1 })).items;
  expect(receiver.taken.at(-1)).toEqual({
    type: 'PlayerAdded',
    timestamp: event.at,
    data: { league: league.slug, event, names: { [id]: 'Ada' }, sentence: expect.stringContaining('Ada') },
  });
  expect([hanging.tries.length, receiver.connections]).toEqual([1, 1]);
  expect((await service.request('GET', '/metrics')).text).toMatch(/tries_total\{outcome="delivered"\} \d/);
  await league.webhooks.remove(hanging.id);
  expect((await league.audit()).ok).toBe(true);
});

it('tries again with the same id, pauses at a 410, and goes on from where it is told', async () => {
  const league = await service.newLeague();
  let status = 503;
  const receiver = await hook(league, { after: 0 }, () => status);
  expect(await inStatus(league, 'failing')).toMatchObject({
    position: 0,
    lastError: 'The receiver answered 503.',
  });
  status = 410;
  await inStatus(league, 'paused');
  expect(new Set(receiver.tries.map(({ id }) => id)).size).toBe(1);

  status = 200;
  await league.webhooks.retry(receiver.id, { after: 1 });
  const head = await caughtUp(league, receiver);
  expect(positionsOf(receiver)).toEqual(upTo(head, 2));
  expect((await league.webhooks.list()).items).toEqual([
    {
      id: receiver.id,
      url: receiver.url,
      types: null,
      externalIds: false,
      status: 'active',
      position: expect.any(Number),
    },
  ]);
});

it('sends nothing that a player may not read, and keeps its address and secret out of the history', async () => {
  const league = await service.newLeague();
  const [ada, bo, gone] = await Promise.all(['Ada', 'Bo', 'Erasmus'].map((name) => league.addPlayer(name)));
  await league.changePlayer(ada.id, { externalId: 'student-007' });
  await league.award(ada.id, { ref: 'quiz', points: 5, note: 'A private matter' });
  await league.award(bo.id, { ref: 'fair', points: 5, note: 'A public matter', private: false });
  const duel = await league.placeBid({ kind: 'rock-paper-scissors-duel', playerId: ada.id, bid: 1 });
  await league.joinGame(duel.id, { playerId: bo.id });
  const path = `/v1/leagues/${league.slug}`;
  const thrown = await service.request('POST', `${path}/games/${duel.id}/moves`, {
    json: { playerId: ada.id, move: { hand: 'scissors' } },
  });
  expect(thrown.status).toBe(201);
  const early = await hook(league, { after: 0 });
  await caughtUp(league, early);
  await service.request('POST', `${path}/players/${gone.id}/erasures`, { json: {} });
  const [plain, withIds] = [
    await hook(league, { after: 0 }),
    await hook(league, { after: 0, externalIds: true }),
  ];
  for (const receiver of [plain, withIds]) await caughtUp(league, receiver);

  const sent = (receiver) => receiver.tries.map(({ body }) => body).join('\n');
  const [{ seed }] = await service.sql('SELECT seed FROM seeds WHERE game_id = $1', [duel.id]);
  expect(sent(early)).toContain('Erasmus');
  expect(sent(plain)).toContain('A public matter');
  expect(sent(plain)).not.toContain('student-007');
  expect(sent(withIds)).toContain(`"externalIds":{"${ada.id}":"student-007"}`);
  for (const hidden of [
    'A private matter',
    'Erasmus',
    seed,
    '"scissors"',
    ' scissors',
    'a-private-path',
    'whsec_',
  ])
    expect(sent(plain) + sent(withIds)).not.toContain(hidden);

  const again = { json: { url: plain.url, types: ['SeasonEnded'] }, headers: { 'idempotency-key': 'once' } };
  const first = await service.request('POST', `${path}/webhooks`, again);
  const { body: repeat } = await service.request('POST', `${path}/webhooks`, again);
  expect([first.body.secret, repeat.secret, repeat.id]).toEqual([
    expect.stringMatching(/^whsec_/),
    undefined,
    first.body.id,
  ]);
  const answers = JSON.stringify(await service.sql('SELECT answer FROM idempotency_records'));
  expect(answers + (await service.request('GET', `${path}/archive`)).text).not.toMatch(
    /whsec_|a-private-path/,
  );
});

it('adds the winners of seasons, periods and tournaments, and the top of a snapshot', async () => {
  const league = await service.newLeague();
  const types = ['SeasonEnded', 'PeriodEnded', 'TournamentFinished', 'SnapshotTaken'];
  const receiver = await hook(league, { types });
  const [bo, ada] = await Promise.all(upTo(12).map((n) => league.addPlayer(n === 2 ? 'Ada' : `Player ${n}`)));
  await league.changePlayer(ada.id, { externalId: 'student-007' });
  await league.award(ada.id, { ref: 'quiz', points: 50 });
  await league.scores.createBoard({ board: 'coins', period: 'daily' });
  for (const [{ id }, value] of [
    [ada, 9],
    [bo, 5],
  ])
    await league.scores.send({ playerId: id, scores: [{ board: 'coins', value }] });
  const post = (path, json = {}) => service.request('POST', `/v1/leagues/${league.slug}${path}`, { json });
  const cup = {
    label: 'cup',
    kind: 'rock-paper-scissors-duel',
    format: 'round-robin',
    playerIds: [ada.id, bo.id],
  };
  await post('/tournaments', cup);
  await post('/tournaments/cup/starts');
  const game = await soon('its game', async () => (await league.games({ status: 'playing' })).items[0]);
  await post(`/games/${game.id}/resignations`, { playerId: bo.id });
  await league.scheduleSeason({
    label: 'spring',
    endsAt: new Date(service.clock.nowMs() + 3_600_000).toJSON(),
    then: 'reset',
  });
  service.clock.skip(25 * 3_600);

  await soon('all four', () => receiver.taken.length === 4);
  const data = Object.fromEntries(receiver.taken.map(({ type, data }) => [type, data]));
  const winner = { playerId: ada.id, name: 'Ada' };
  expect(data.SeasonEnded.winners).toContainEqual({ board: 'points', ...winner });
  expect(data.PeriodEnded.winners).toEqual([{ board: 'coins', ...winner }]);
  expect(data.TournamentFinished.winners).toEqual([winner]);
  expect(data.SnapshotTaken.top).toHaveLength(10);
  expect(data.SnapshotTaken.top[0]).toMatchObject({ id: ada.id, name: 'Ada', rank: 1, points: 150 });
  expect(JSON.stringify(data)).not.toContain('student-007');
});

it('refuses a wrong webhook, and an eleventh, and writes nothing for them', async () => {
  const league = await service.newLeague();
  const quiet = { types: ['SeasonEnded'] };
  const { url, port, id } = await hook(league, quiet);
  for (let more = 1; more < 10; more++) await league.webhooks.add({ url, ...quiet });
  const head = await headOf(league);
  const wrong = [
    { url: `https://localhost:${port}/` },
    { url: 'ftp://127.0.0.1/' },
    { url: url + 'a'.repeat(2_000) },
    { url, types: [] },
    { url, types: ['Nothing'] },
    { url, after: head + 1 },
  ];
  for (const terms of wrong)
    await expect(league.webhooks.add(terms)).rejects.toMatchObject({ code: 'invalid-request' });
  await expect(league.webhooks.add(url)).rejects.toMatchObject({ code: 'limit-exceeded' });
  await league.webhooks.remove(id);
  for (const action of ['retry', 'remove'])
    await expect(league.webhooks[action](id)).rejects.toMatchObject({ code: 'webhook-not-found' });
  expect((await league.addPlayer('Ada')).receipt.position).toBe(head + 2);
});

it('goes with its league, and comes back from a backup paused, with its secret', async () => {
  const league = await service.newLeague();
  const receiver = await hook(league, { types: ['PlayerAdded'] });
  const file = join(newFolder(), 'backup');
  writeFileSync(file, await (await service.client().backup(league.slug)).text());
  await league.configure({ closed: true });
  await service.client().deleteLeague(league.slug);
  expect(await service.sql('SELECT FROM webhooks WHERE id = $1', [receiver.id])).toEqual([]);

  await service.service.app.get(Restores).restore(file);
  await league.addPlayer('Ada');
  expect((await league.webhooks.list()).items).toMatchObject([{ url: receiver.url, status: 'paused' }]);
  await league.webhooks.retry(receiver.id);
  await soon('the delivery', () => receiver.tries.length > 0);
  expect(receiver.tries).toMatchObject([{ isSigned: true, message: { type: 'PlayerAdded' } }]);
});

it("runs its page's commands, and the example receiver prints what the page shows", async () => {
  const blocks = [...textOf(ROOT, 'docs/webhooks.md').matchAll(/^```\w+\n(.*?)^```$/gms)];
  const [serve, commands, printed] = blocks.map(([, code]) => code);
  expect(serve).toBe(`PLAYLEDGER_WEBHOOK_HOSTS=${service.settings.webhookHosts} playledger serve\n`);
  const free = await new Receiver().start();
  free.close();
  const cwd = newFolder();
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'));
  symlinkSync(PROGRAM, join(cwd, 'playledger'));
  const script = `PATH=$PWD:$PATH; trap 'kill $(jobs -p)' EXIT\n${commands.replaceAll('4000', free.port)}read`;
  const shell = start('bash', ['-ec', script], {
    cwd,
    env: { PLAYLEDGER_URL: service.url, PLAYLEDGER_KEY: ADMIN_KEY },
  });
  try {
    await shell.shows(printed);
    const forged = await fetch(free.url, { method: 'POST', body: '{}' });
    expect(forged.status).toBe(401);
  } finally {
    shell.type('');
  }
  expect(await shell.ended).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('SnapshotTaken,SeasonEnded'),
  });
});
