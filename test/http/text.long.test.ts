import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { everyItem, Playledger } from '../../src/client/index.js';
import { ROUTES } from './route-table.js';
import { launch } from '../support/cli.js';
import { ADMIN_KEY, createStore, useService } from '../support/service.js';

const service = useService({ PLAYLEDGER_WEBHOOK_HOSTS: '127.0.0.1' });

// prettier-ignore
const NAMES = [
  '=1+1', "'=1+1", '@SUM(A1)', '<b>x</b>', "'; DROP TABLE players;--", '007', '5 4 0 1 70', '{', 'Name,Points',
  '%', '_', '\\', '$1', 'null', '__proto__', '{"a","b"}', '%0d%0aSet-Cookie: a=b', '\\u0000', '../x?y=1&z#', '李雷 👩‍👩‍👧',
];

async function leagueOfNames() {
  const league = await service.newLeague();
  for (const name of NAMES) await league.addPlayer(name);
  return league;
}

const namesOn = async (league, query = {}) => (await league.leaderboard(query)).items.map(({ name }) => name);

describe('a name stays text', () => {
  it.each(NAMES)('on every route: %s', async (name) => {
    const league = await service.newLeague();
    const other = await league.addPlayer('Zed');
    const added = await league.addPlayer(name);
    const { id } = added;
    expect(added).toMatchObject({ name, summary: `${name} has 100 points, and never played a game.` });
    await expect(league.addPlayer(name)).rejects.toMatchObject({
      code: 'player-exists',
      message: expect.stringContaining(name),
    });
    await expect(league.renamePlayer(other.id, name)).rejects.toMatchObject({ code: 'player-exists' });
    expect((await league.players({ name })).items).toMatchObject([{ id, name }]);
    expect((await league.players({ search: name })).items).toMatchObject([{ id, name }]);

    const game = await league.placeBid({ kind: 'code-break', playerId: id, bid: 1 });
    expect((await league.resign(game.id, { playerId: id })).seats).toMatchObject([{ name }]);
    expect((await league.voidGame(game.id, name)).seats).toMatchObject([{ name }]);
    expect((await league.games({ playerId: id })).items).toMatchObject([{ seats: [{ name }] }]);
    expect(await league.correctPoints(id, { delta: 5, note: name })).toMatchObject({ name });
    expect((await league.statement(id)).items.at(-1)).toMatchObject({ note: name });
    const { names, texts } = await league.events({ playerId: id });
    expect([names[id], new Set(Object.values(texts))]).toEqual([name, new Set([name])]);

    await league.takeSnapshot({ label: 'now' });
    await league.renamePlayer(id, 'Ada');
    expect(await namesOn(league, { at: 'snapshot:now' })).toEqual([name, 'Zed']);
    expect(await league.renamePlayer(id, name)).toMatchObject({ name });
    await league.rebuild();
    expect([(await league.winner()).name, (await league.player(id)).name]).toEqual([name, name]);
    const archive = (await (await league.archive()).text()).trim().split('\n');
    expect(archive.map((line) => JSON.parse(line).text)).toContain(name);
    expect(await league.audit()).toMatchObject({ ok: true });
  });

  it('in the cursors of a list', async () => {
    const league = await leagueOfNames();
    const seen = [];
    for await (const { name } of everyItem(({ cursor }) => league.players({ cursor, limit: 1 })))
      seen.push(name);
    expect(seen.sort()).toEqual(NAMES.toSorted());
  });

  it.each(['players.txt', 'csv', 'json'] as const)('through an export and import of %s', async (format) => {
    const file = await (await (await leagueOfNames()).exportBoard({ format })).arrayBuffer();
    const league = await service.newLeague();
    expect(await league.importPlayers(new Uint8Array(file))).toMatchObject({ warnings: [] });
    expect(await namesOn(league)).toEqual(NAMES);
  });

  it('in the table, and is inert in CSV and absent from headers', async () => {
    const [league, plain] = [await leagueOfNames(), await service.newLeague()];
    const get = ({ slug }, format) => service.request('GET', `/v1/leagues/${slug}/export?format=${format}`);
    const table = (await get(league, 'table')).text.split('\n').slice(3, -2);
    expect(table.map((line) => line.slice(2, -29).trimEnd())).toEqual(NAMES);

    const csv = await get(league, 'csv');
    const cells = parse(csv.text, { from_line: 2 }).map(([name]) => name);
    expect(cells).toHaveLength(NAMES.length);
    expect(cells.filter((cell) => /^[=+\-@\d]/.test(cell))).toEqual([]);

    const fixed = ({ headers }) =>
      [...headers].filter(([name]) => !['date', 'ledger-position'].includes(name));
    expect(fixed(csv)).toEqual(fixed(await get(plain, 'csv')));
    expect(csv.headers.get('x-content-type-options')).toBe('nosniff');
  });

  it('and never reaches the log', async () => {
    const store = await createStore();
    const env = { ...store.env, PORT: '0', PLAYLEDGER_ADMIN_KEY: ADMIN_KEY, PLAYLEDGER_LOG_LEVEL: 'debug' };
    const server = launch(['serve'], { env });
    try {
      await server.shows('serving at ');
      const league = new Playledger({
        url: (await server.shows('\n')).trim(),
        key: ADMIN_KEY,
        retries: 0,
      }).league();
      for (const name of ['<b>Telltale</b>', 'Telltale\n{"level":"error"}', 'Telltale\x1b[2J']) {
        const requests = [league.addPlayer(name), league.players({ name }), league.player(name)];
        await Promise.allSettled([...requests, league.importPlayers(Buffer.from(name))]);
      }
    } finally {
      server.child.kill('SIGTERM');
      await server.ended.finally(() => store.remove());
    }
    const { stdout, stderr } = await server.ended;
    const entries = stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(entries.filter(({ route }) => route)).toHaveLength(12);
    expect(stdout + stderr).not.toContain('Telltale');
  });
});

describe('every route of /openapi.json', () => {
  const NEED_A_SCENE =
    /consistency|position|invitations|joins|queue|turns|results|confirmations|rejections|awards|top-ups|boards|seasons|tournaments|scores|bans|schedules|webhooks|tables|gradebooks|declines|rematches|\{slug\}\/voids|\{slug\}$/;
  const DEEP = '['.repeat(20_000) + ']'.repeat(20_000);
  /** JSON that no field takes. */
  const WRONG_JSON = [
    '{"a":1}',
    '[[]]',
    '[null]',
    '"a\\u0000b"',
    '"\\ud800"',
    '1e400',
    '1e308',
    '-9007199254740993',
    '0.25',
    DEEP,
  ];
  /** JSON that some fields take. */
  const ODD_JSON = [
    'null',
    'true',
    '""',
    '"x"',
    '[]',
    '0',
    '-1',
    '2147483648',
    '9007199254740991',
    `"${'9'.repeat(5_000)}"`,
  ];
  const WRONG_BODIES = [
    'null',
    '7',
    '"x"',
    '[]',
    '{',
    '\0',
    DEEP,
    '{"__proto__":{}}',
    '{"\\u0000":1}',
    '{"unknown":1}',
  ];
  const WRONG_TEXTS = ['%00', 'a%00b', '9'.repeat(3_000)];
  // prettier-ignore
  const ODD_TEXTS = [
    '', '%', '%ff', '%ed%a0%80', "'", '-1', '0', '1.5', '1e3', 'NaN', '2147483648', '9007199254740991', '9999999999999999',
    '0000-00-00', '0000-01-01', '2026-02-30', '9999-12-31', '0000-01-01T00:00:00%2B23:59', '9999-12-31T23:59:59-23:59', 'snapshot:', 'snapshot:%00',
  ];
  const NOBODY = '00000000-0000-4000-8000-000000000000';
  const BROKEN_IDS = [
    ...WRONG_TEXTS,
    '%ff',
    '%',
    "'",
    'null',
    '__proto__',
    NOBODY,
    `${NOBODY}0`,
    `%7B${NOBODY}%7D`,
  ];
  const cursor = (json) => Buffer.from(json).toString('base64url');
  const BROKEN_CURSORS = [
    '!',
    ...['{}', 'null', '1e400', '-1', '"\\u0000"', '[1e400,1]', '["a","b"]', '['.repeat(700)].map(cursor),
  ];
  const ODD_CURSORS = [
    '"x"',
    '"\\ud800"',
    '9007199254740991',
    '[9007199254740991,9007199254740991]',
    '[0,0,0]',
  ].map(cursor);

  async function operations() {
    const { paths, components } = (await service.request('GET', '/openapi.json')).body;
    return Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { parameters = [], requestBody }]) => {
        const dto = requestBody?.content['application/json']?.schema.$ref?.split('/').at(-1);
        const named = (place) =>
          parameters.filter((parameter) => parameter.in === place).map(({ name }) => name);
        return { method: method.toUpperCase(), path, query: named('query'), schema: components.schemas[dto] };
      }),
    );
  }

  /** A game in which the player can make that route's move. */
  async function gameFor(route, league, playerId) {
    if (['seats', 'words', 'passes'].includes(route)) {
      const { id: other } = await league.addPlayer('Cy');
      const opener = route === 'seats' ? other : playerId;
      const game = await league.placeBid({
        kind: 'word-zap',
        playerId: opener,
        bid: 0,
        seats: 2,
        dictionary: 'none',
      });
      return route === 'seats' ? game : league.joinGame(game.id, { playerId: other });
    }
    const kind = route === 'throws' ? 'rock-paper-scissors' : 'code-break';
    const game = await league.placeBid({ kind, playerId, bid: 1 });
    return route === 'voids' ? league.resign(game.id, { playerId }) : game;
  }

  /** A request that the route understands, so that each variation of it has one fault only. */
  async function soundRequest({ method, path, schema }) {
    const league = await service.newLeague();
    const { id: playerId } = await league.addPlayer('Ada');
    if (NEED_A_SCENE.test(path)) {
      const { seedSource, clock } = service;
      const scene = {
        league,
        seedSource,
        clock,
        url: service.url,
        client: (key) => service.client(key),
        ada: playerId,
        bo: (await league.addPlayer('Bo')).id,
      };
      const { json = {}, query = '', ...parts } = await ROUTES[`${method} ${path}`]!.ask(scene);
      const fields = Object.fromEntries(
        Object.entries(json).map(([name, value]) => [name, JSON.stringify(value)]),
      );
      return { slug: league.slug, ...parts, fields, query: query.slice(1), headers: {} };
    }
    const game = await gameFor(path.split('/').at(-1), league, playerId);
    const key = await league.issueKey({ role: 'auditor' });
    const id = path.includes('/games/') ? game.id : path.includes('/keys/') ? key.id : playerId;
    // prettier-ignore
    const values = {
      playerId, slug: `${league.slug}-b`, role: 'auditor', name: 'Bo', kind: 'code-break', bid: 1, hand: 'rock', guess: '123', word: game.seats[0].letters?.[0],
      label: 'a', delta: 1, note: 'a', move: { guess: '123' },
    };
    const needed = [
      ...(schema?.required ?? []),
      ...(schema?.properties.playerId && !schema.properties.role ? ['playerId'] : []),
    ];
    if (method === 'PATCH' && path.includes('/players/')) needed.push('name');
    const fields = Object.fromEntries(needed.map((field) => [field, JSON.stringify(values[field])]));
    return { slug: league.slug, id, fields, query: '', headers: {}, body: undefined };
  }

  function* wrongRequests({ method, path, query, schema }) {
    for (const part of ['slug', 'id', 'label', 'round'].filter((name) => path.includes(`{${name}}`))) {
      for (const value of BROKEN_IDS) yield { [part]: value };
    }
    for (const name of query) {
      for (const value of name === 'cursor' ? BROKEN_CURSORS : WRONG_TEXTS)
        yield { query: `${name}=${value}` };
      yield* [{ query: `${name}=1&${name}=1` }, { query: `${name}[a]=1` }];
    }
    for (const name of Object.keys(schema?.properties ?? {})) {
      // A run's metadata is any object.
      for (const json of WRONG_JSON)
        if (name !== 'metadata' || json !== '{"a":1}') yield { fields: { [name]: json } };
    }
    if (method !== 'GET' && !/\/(imports|gradebooks)$/.test(path))
      for (const body of WRONG_BODIES) yield { body };
    if (path.endsWith('/stream'))
      for (const id of ['x', '-1', '9'.repeat(400)]) yield { headers: { 'last-event-id': id } };
    yield { query: 'unknown=%00' };
  }

  function* oddRequests({ query, schema }) {
    for (const name of query) {
      for (const value of name === 'cursor' ? ODD_CURSORS : ODD_TEXTS) yield { query: `${name}=${value}` };
    }
    for (const name of Object.keys(schema?.properties ?? {})) {
      for (const json of ODD_JSON) yield { fields: { [name]: json } };
    }
    for (const value of ['', "'\\", '\xff', 'k'.repeat(201)]) yield { headers: { 'idempotency-key': value } };
    for (const value of ['Bearer', "Bearer '\xff", 'Basic YQ==']) yield { headers: { authorization: value } };
  }

  async function send({ method, path, schema }, sound, change) {
    const { slug, id, label: named, round, query, headers, body } = { ...sound, ...change };
    const fields = Object.entries({ ...sound.fields, ...change.fields }).map(
      ([name, json]) => `"${name}":${json}`,
    );
    const response = await fetch(
      `${service.url}${path
        .replace('{slug}', () => slug)
        .replace('{label}', () => named)
        .replace('{round}', () => round)
        .replace(/\{\w+\}/, () => id)}?${query}`,
      {
        method,
        headers: { authorization: `Bearer ${ADMIN_KEY}`, ...headers },
        body: body ?? (schema && `{${fields.join()}}`),
      },
    );
    const type = response.headers.get('content-type') ?? '';
    await (type.includes('event-stream') ? response.body.cancel() : response.arrayBuffer());
    const label = `${response.status} from ${method} ${path} ${JSON.stringify(change).slice(0, 100)}`;
    return { status: response.status, isProblem: type.startsWith('application/problem+json'), label };
  }

  async function failures(requestsFor, isRight) {
    const all = await operations();
    expect(all.length).toBeGreaterThan(30);
    const found = [];
    for (const operation of all) {
      const sound = await soundRequest(operation);
      for (const change of requestsFor(operation)) {
        const answer = await send(operation, sound, change);
        if (!isRight(answer)) found.push(answer.label);
      }
    }
    return found;
  }

  it('understands the request that the tests below vary', async () => {
    expect(
      await failures(
        () => [{}],
        ({ status }) => status < 300,
      ),
    ).toEqual([]);
  });

  it('answers 4xx to wrong types, NUL bytes, huge numbers, deep nesting, broken ids and broken cursors', async () => {
    const refused = ({ status, isProblem }) => status >= 400 && status < 500 && isProblem;
    expect(await failures(wrongRequests, refused)).toEqual([]);
  });

  it('never answers 5xx to values at the edge of what it takes', async () => {
    expect(await failures(oddRequests, ({ status }) => status < 500)).toEqual([]);
  });
});
