import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import connectFour from '../../../examples/connect-four.js';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { refuse } from '../../../src/domain/games/game-definition.js';
import { ownGames } from '../../../src/domain/games/own-games.js';
import { restore } from '../../../src/server.js';
import { newFolder } from '../../support/cli.js';
import { createStore, TestService } from '../../support/service.js';

/** Each seat holds a password. Both wait a turn, and tie. */
const passwords = {
  kind: 'passwords',
  title: 'Passwords!',
  rules: 3,
  seats: { min: 2, max: 2 },
  setup: ({ random }) => ({ held: [0, 1].map(() => `password${random(2 ** 32)}x`), moves: 0 }),
  check(_state, move) {
    if (move.shout) throw refuse('No shouting.');
  },
  play({ held, moves }, move) {
    if (move.crash) throw new Error(`Crashed with ${held}`);
    return { held, moves: moves + 1 };
  },
  results: ({ moves }) => moves === 4 && ['tie', 'tie'],
  view: ({ held }, { seat }) => ({ yours: held[seat] }),
  describe: () => 'waited',
};

const GAMES = BUILT_IN_GAMES.with([
  ...ownGames(connectFour, 'connect-four.js'),
  ...ownGames(passwords, 'passwords.js'),
]);

const service = new TestService({ PLAYLEDGER_LOG_LEVEL: 'silent' });
service.games = GAMES;
beforeAll(() => service.start());
afterAll(() => service.remove());

async function twoPlayers(settings = {}) {
  const league = await service.newLeague(settings);
  const seat = async (name: string) => {
    const { id } = await league.addPlayer(name);
    const { key } = await league.issueKey({ role: 'player', playerId: id });
    return { id, key, league: service.client(key).league(league.slug) };
  };
  const [ada, bob] = [await seat('Ada'), await seat('Bob')];
  const open = async (kind: string) => {
    const { id } = await ada.league.placeBid({ kind, playerId: ada.id, bid: 10 });
    return bob.league.joinGame(id, bob.id);
  };
  const adaWins = async (id: string) => {
    for (const column of [0, 1, 0, 1, 0, 1]) await (column ? bob : ada).league.makeMove(id, { column });
    return ada.league.makeMove(id, { column: 0 });
  };
  return { league, ada, bob, open, adaWins, root: `/v1/leagues/${league.slug}` };
}

it('lists the loaded games beside the built-in ones, to anybody', async () => {
  const { items } = await service.client(null).kinds();
  expect(items.map(({ kind }) => kind)).toEqual([
    'rock-paper-scissors',
    'code-break',
    'word-zap',
    'rock-paper-scissors-duel',
    'connect-four',
    'passwords',
  ]);
  expect(items.flatMap(({ terms }) => terms ?? [])).toEqual([{ throws: 9 }]);
  expect(items.at(-1)).toEqual({
    kind: 'passwords',
    title: 'Passwords!',
    rules: 3,
    seats: { min: 2, max: 2 },
  });
});

it('plays Connect Four to its end, pays the winner and passes an audit', async () => {
  const { league, ada, bob, open, adaWins } = await twoPlayers();
  const begun = await open('connect-four');
  expect(begun).toMatchObject({ status: 'playing', rules: 1, toMove: [ada.id] });
  expect(begun.legalMoves).toBeUndefined();
  expect((await ada.league.game(begun.id)).legalMoves).toHaveLength(7);
  await expect(ada.league.makeMove(begun.id, { column: 7 })).rejects.toMatchObject({
    status: 422,
    code: 'illegal-move',
  });
  await expect(bob.league.makeMove(begun.id, { column: 0 })).rejects.toMatchObject({ code: 'not-your-turn' });

  const ended = await adaWins(begun.id);

  expect(ended).toMatchObject({
    status: 'finished',
    endedBy: 'moves',
    toMove: [],
    seats: [{ points: 110 }, { points: 90 }],
  });
  expect(ended.view.map((row) => row.join(''))).toEqual(['', '', 'X', 'XO', 'XO', 'XO']);
  expect(await league.game(begun.id)).toMatchObject({ view: ended.view, moves: ended.moves });
  const page = await league.events();
  const last = page.items.findLast(({ type }) => type === 'MoveMade');
  expect([last.data.move, page.phrases[last.position]]).toEqual([
    { column: 0 },
    'dropped a disc in column 1',
  ]);
  const report = await league.audit();
  expect([report.problems, report.unchecked]).toEqual([[], undefined]);
});

it("lets a seat's secret reach nobody else by any route", async () => {
  const { league, ada, bob, open, root } = await twoPlayers({ public: true });
  const { id } = await open('passwords');
  const path = `${root}/games/${id}`;
  const [adas, bobs] = [(await ada.league.game(id)).view.yours, (await bob.league.game(id)).view.yours];
  const move = (key, json, idempotencyKey?) =>
    service.request('POST', `${path}/moves`, {
      key,
      json,
      headers: idempotencyKey && { 'idempotency-key': idempotencyKey },
    });
  const byAda = { move: {}, playerId: ada.id };
  expect((await move(ada.key, byAda, 'first')).text).toContain(adas);
  expect((await move(ada.key, byAda, 'first')).text).toContain(adas);
  expect((await move(bob.key, { move: {} })).text).toContain(bobs);
  expect((await move(undefined, byAda, 'second')).text).toContain(adas);
  expect((await league.game(id, { playerId: ada.id })).view).toEqual({ yours: adas });

  const auditor = (await league.issueKey({ role: 'auditor' })).key;
  const organiser = (await league.issueKey({ role: 'organiser' })).key;
  const lists = [
    'games',
    `games?playerId=${ada.id}`,
    `games?turnOf=${ada.id}`,
    'events',
    `events?gameId=${id}`,
    `players/${ada.id}`,
  ];
  const { head } = await league.get();
  const seen = [await (await league.archive()).text()];
  for (const key of [bob.key, auditor, null, organiser]) {
    for (const route of [...lists, `games/${id}`]) {
      const { status, text } = await service.request('GET', `${root}/${route}`, { key });
      expect([route, status]).toEqual([route, 200]);
      seen.push(text);
    }
    for await (const event of service.client(key).league(league.slug).follow({ after: 0 })) {
      seen.push(JSON.stringify(event));
      if (event.position === head.position) break;
    }
    if (key === organiser) continue;
    seen.push((await service.request('GET', `${path}?playerId=${ada.id}`, { key })).text);
    for (const repeated of ['first', 'second', undefined]) seen.push((await move(key, byAda, repeated)).text);
  }
  for (const refused of [{ shout: true }, { crash: true }])
    seen.push((await move(bob.key, { move: refused })).text);
  seen.push(JSON.stringify(await bob.league.resign(id)));

  expect(adas).toMatch(/^password\d+x$/);
  expect(seen.filter((text) => text.includes(adas))).toEqual([]);
  expect((await league.game(id)).view).toEqual({});
});

it('fails only the command in which a game throws, and names the module', async () => {
  const { league, ada, open, root } = await twoPlayers();
  const [broken, sound] = [await open('passwords'), await open('passwords')];
  const move = ({ id }, json) =>
    service.request('POST', `${root}/games/${id}/moves`, { key: ada.key, json: { move: json } });

  const [failed, made] = await Promise.all([move(broken, { crash: true }), move(sound, {})]);

  expect(failed).toMatchObject({ status: 500, body: { detail: expect.stringContaining('passwords.js') } });
  expect(made.body.moves).toHaveLength(1);
  expect((await move(broken, { shout: true })).body).toMatchObject({
    code: 'illegal-move',
    detail: 'No shouting.',
  });
  expect((await move(broken, {})).body.moves).toHaveLength(1);
  expect((await league.audit()).problems).toEqual([]);
});

it.each([
  ['a NUL', '{"say": "\\u0000"}'],
  ['a lone surrogate', '{"say": "\\ud800"}'],
  ['a number beyond any', '{"say": 1e999}'],
  ['numbers that a database may write otherwise', '{"say": [1e21, 1e-7, -0, 0.1]}'],
  ['too much', `{"say": "${'x'.repeat(1_000)}"}`],
  ['deep nesting', `{"say": ${'['.repeat(30_000)}${']'.repeat(30_000)}}`],
  ['no object', '[]'],
])('stores a move with %s soundly, or refuses it', async (_, move) => {
  const { league, ada, open, root } = await twoPlayers();
  const { id } = await open('passwords');
  const { status } = await service.request('POST', `${root}/games/${id}/moves`, {
    key: ada.key,
    body: `{"move": ${move}}`,
  });
  expect(status).toBeLessThan(500);
  expect((await ada.league.resign(id)).moves).toHaveLength(status < 300 ? 1 : 0);
  expect((await league.audit()).problems).toEqual([]);
});

describe('restarted without the module', () => {
  let before, open, league;

  beforeAll(async () => {
    before = await twoPlayers({ turnSeconds: 600 });
    await before.adaWins((await before.open('connect-four')).id);
    open = await before.open('connect-four');
    service.games = BUILT_IN_GAMES;
    await service.restart();
    league = service.client().league(before.league.slug);
  });

  const pointsIn = async (league) => (await league.leaderboard()).items.map(({ points }) => points);

  it('has the right board, also once rebuilt, and says what an audit could not check', async () => {
    await league.rebuild();
    expect(await pointsIn(league)).toEqual([110, 90]);
    expect((await league.games()).items).toMatchObject([{ view: null }, { view: null }]);
    expect(await league.audit()).toMatchObject({
      ok: true,
      unchecked: [{ kind: 'connect-four', rules: 1, games: 2 }],
    });
  });

  it('refuses new games and moves', async () => {
    const playerId = before.ada.id;
    await expect(league.placeBid({ kind: 'connect-four', playerId, bid: 1 })).rejects.toMatchObject({
      code: 'invalid-request',
    });
    await expect(league.makeMove(open.id, { column: 0 }, { playerId })).rejects.toMatchObject({
      code: 'rules-missing',
    });
  });

  it('is backed up and restored, and the open game goes on where the module is', async () => {
    const path = join(newFolder(), 'league.backup');
    writeFileSync(path, await (await service.client().backup(league.slug)).text());
    const other = new TestService();
    other.games = GAMES;
    other.store = await createStore();
    try {
      await restore(other.settings, path);
      const restored = (await other.start()).client().league(league.slug);
      expect(await pointsIn(restored)).toEqual([110, 90]);
      expect((await restored.makeMove(open.id, { column: 3 }, { playerId: before.ada.id })).view[5][3]).toBe(
        'X',
      );
    } finally {
      await other.remove();
    }
  });

  it('cancels an open game at its deadline', async () => {
    const { head } = await league.get();
    service.clock.skip(600);
    for await (const event of league.follow({ after: head.position })) {
      expect(event).toMatchObject({
        type: 'GameCancelled',
        version: 3,
        data: { gameId: open.id, reason: 'rules-missing' },
      });
      break;
    }
    expect(await league.player(before.ada.id)).toMatchObject({ points: 110, available: 110 });
    expect(await league.audit()).toMatchObject({ ok: true, cancelledForRules: 1 });
  });
});
