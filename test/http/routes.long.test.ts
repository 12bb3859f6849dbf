import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { ADMIN_KEY, useService } from '../support/service.js';
import { addPlayers } from '../support/league-steps.js';
import { OpenApiDocument } from './openapi-document.js';
import { outcome } from '../support/outcomes.js';
import { type Asked, ROUTES } from './route-table.js';

const service = useService({ PLAYLEDGER_WEBHOOK_HOSTS: '127.0.0.1' });
const L = '/v1/leagues/{slug}';

let api: OpenApiDocument;
beforeAll(async () => {
  api = new OpenApiDocument((await service.request('GET', '/openapi.json', { key: null })).body);
});

async function newScene(settings = {}) {
  const league = await service.newLeague(settings);
  const [ada, bo] = await addPlayers(league, 'Ada', 'Bo');
  return {
    league,
    seedSource: service.seedSource,
    clock: service.clock,
    url: service.url,
    client: (key) => service.client(key),
    ada,
    bo,
  };
}

async function keysOf({ league, ada }, roles = ['organiser', 'auditor', 'player', 'scorer']) {
  const issue = (role) => league.issueKey({ role, playerId: role === 'player' ? ada : undefined });
  return Promise.all(roles.map(issue));
}

/** Every answer that these tests get is also held against the OpenAPI document. */
async function call(
  route,
  usualSlug,
  { slug = usualSlug, id, label, round = 1, query = '', ...sent }: Asked & { headers? },
  key: string | null = ADMIN_KEY,
) {
  const [method, template] = route.split(' ');
  const path =
    template
      .replace('{slug}', slug)
      .replace('{label}', label)
      .replace('{round}', round)
      .replace(/\{\w+\}/, id) + query;
  const answer = path.endsWith('/stream')
    ? await openStream(path, key)
    : await service.request(method, path, { ...sent, key });
  expect([route, api.faultsOfAnswer(route, answer)]).toEqual([route, []]);
  return { ...answer, verdict: answer.status < 300 ? 'allowed' : answer.body.code };
}

async function openStream(path, key) {
  const response = await fetch(service.url + path, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
  });
  const body = await (response.ok ? response.body.cancel() : response.json());
  return { status: response.status, headers: response.headers, body };
}

describe('every route', () => {
  let elsewhere, strangers;
  beforeAll(async () => {
    elsewhere = await newScene();
    strangers = await keysOf(elsewhere);
  });

  /** They have been used, so the service remembers them. */
  async function revokedKeysOf(scene, roles?) {
    const keys = await keysOf(scene, roles);
    await Promise.all(keys.map(({ key }) => service.client(key).me()));
    await Promise.all(keys.map(({ id }) => scene.league.revokeKey(id)));
    return keys;
  }

  it('has a row in the table of who may call it', () => {
    expect(Object.keys(ROUTES).sort()).toEqual(Object.keys(api.operations).sort());
  });

  it.each(Object.keys(ROUTES))('admits those who may, and nobody else: %s', async (route) => {
    const { may, ask } = ROUTES[route];
    const scene = await newScene();
    const { league } = scene;
    const [keys, revoked] = [await keysOf(scene), await revokedKeysOf(scene)];
    const revokedStrangers = await revokedKeysOf(elsewhere, ['player']);

    const allowedOr = (who, code) => (may.includes(who) ? 'allowed' : code);
    const notInForce = route === 'GET /health' ? 'allowed' : 'unauthenticated';
    const abroad = (role) => (route.includes('{slug}') ? 'forbidden' : allowedOr(role, 'forbidden'));
    const callers = (keyless) => [
      ['no key', null, allowedOr(keyless, 'unauthenticated')],
      ['a made-up key', `pl_${league.slug}_${'0'.repeat(48)}`, notInForce],
      ...keys.map(({ role, key }) => [role, key, allowedOr(role, 'forbidden')]),
      ...revoked.map(({ role, key }) => [`revoked ${role}`, key, notInForce]),
      ...revokedStrangers.map(({ role, key }) => [`revoked ${role} of another league`, key, notInForce]),
      ...strangers.map(({ role, key }) => [`${role} of another league`, key, abroad(role)]),
    ];

    let asked = await ask(scene);
    const check = async (cases) => {
      const { head } = await league.get();
      const refused = cases.filter(([, , verdict]) => verdict !== 'allowed');
      for (const [who, key, verdict] of refused) {
        expect([who, (await call(route, league.slug, asked, key)).verdict]).toEqual([who, verdict]);
      }
      expect((await league.get()).head).toEqual(head);
      for (const [who, key] of cases.filter((one) => !refused.includes(one))) {
        expect([who, (await call(route, league.slug, asked, key)).verdict]).toEqual([who, 'allowed']);
        if (!route.startsWith('GET')) asked = await ask(scene);
      }
    };
    await check([['admin', ADMIN_KEY, 'allowed'], ...callers('anybody')]);
    await league.configure({ public: true });
    const opened = route.includes('{slug}') ? 'public' : 'anybody';
    await check(
      callers(opened).filter(([who]) =>
        /^(no key|player|revoked player|organiser of another league)$/.test(who),
      ),
    );
  });
});

describe('HEAD', () => {
  const PASSING = ['date', 'connection', 'keep-alive', 'transfer-encoding'];

  async function headersOf(method, path, key) {
    const response = await fetch(service.url + path, {
      method,
      headers: key ? { authorization: `Bearer ${key}` } : {},
    });
    await response.body?.cancel();
    const headers = [...response.headers].filter(([name]) => !PASSING.includes(name));
    // The metrics grow with every request.
    const lasting = path === '/metrics' ? headers.filter(([name]) => name !== 'content-length') : headers;
    return { path, status: response.status, ...Object.fromEntries(lasting) };
  }

  it('gets the status and headers of every GET, with a key and without', async () => {
    const scene = await newScene();
    const paths = ['/', '/docs', '/openapi.json'];
    for (const [route, { ask }] of Object.entries(ROUTES).filter(([name]) => name.startsWith('GET'))) {
      const { id, query = '' } = await ask(scene);
      paths.push(
        route
          .slice('GET '.length)
          .replace('{slug}', scene.league.slug)
          .replace(/\{\w+\}/, id) + query,
      );
    }
    for (const path of paths) {
      for (const key of [ADMIN_KEY, null])
        expect(await headersOf('HEAD', path, key)).toEqual(await headersOf('GET', path, key));
    }
  });
});

describe('every write to the ledger', () => {
  it('carries the new head as its receipt, and acts once under an Idempotency-Key', async () => {
    const scene = await newScene();
    const writes = Object.entries(ROUTES).filter(
      ([route]) => !/^GET|audits$|gradebooks$|rebuilds$|joins$|^DELETE \S+\{slug\}$/.test(route),
    );
    for (const [route, { ask }] of writes) {
      expect(api.operations[route].parameters.map(({ name }) => name)).toContain('Idempotency-Key');
      const asked = { ...(await ask(scene)), headers: { 'idempotency-key': route } };
      const first = await call(route, scene.league.slug, asked);
      const again = await call(route, scene.league.slug, asked);
      const { head } = await service
        .client()
        .league(first.body.slug ?? scene.league.slug)
        .get();
      expect([route, again.status, again.headers.get('idempotent-replayed')]).toEqual([
        route,
        first.status,
        'true',
      ]);
      const secret = route.endsWith('/webhooks') ? undefined : first.body.secret;
      expect(again.body).toEqual({ ...first.body, key: undefined, code: undefined, secret });
      expect(first.body.receipt).toMatchObject(head);
    }
  });
});

describe('an Idempotency-Key in quotes', () => {
  const add = ({ slug }, key) =>
    call(`POST ${L}/players`, slug, { json: { name: 'Ada' }, headers: { 'idempotency-key': key } });

  it.each([
    ['"abc"', 'abc'],
    [String.raw`"a \"b\" \\c"`, String.raw`a "b" \c`],
    [`"${'k'.repeat(200)}"`, 'k'.repeat(200)],
  ])('is the same key as without them: %#', async (quoted, bare) => {
    const league = await service.newLeague();
    const [first, again] = [await add(league, quoted), await add(league, bare)];
    expect([again.status, again.body]).toEqual([201, first.body]);
  });

  it('may not be empty', async () => {
    expect((await add(await service.newLeague(), '""')).verdict).toBe('invalid-request');
  });
});

describe('a key', () => {
  it("of a player acts for no other player, and finds nothing of another league's", async () => {
    const [scene, elsewhere] = [await newScene(), await newScene()];
    const { league } = scene;
    const bos = await league.issueKey({ role: 'player', playerId: scene.bo });
    for (const [route, { may, ask }] of Object.entries(ROUTES)) {
      // An answer to a report names no player: it is the key's own.
      if (route.startsWith(`POST ${L}/games`) && may.includes('player') && !/confirm|reject/.test(route)) {
        const { verdict } = await call(route, league.slug, await ask(scene), bos.key);
        expect([route, verdict]).toEqual([route, 'forbidden']);
      }
      if (route.includes('{id}')) {
        const { verdict } = await call(route, league.slug, await ask(elsewhere));
        const [, missing] = /(\w+)s\/\{(id|label)\}/.exec(route);
        expect([route, verdict]).toEqual([route, `${missing}-not-found`]);
      }
    }
    const bo = service.client(bos.key).league(league.slug);
    const adas = await league.placeBid({ kind: 'code-break', playerId: scene.ada, bid: 1 });
    expect(await outcome(bo.resign(adas.id))).toBe('not-seated');
    expect(await outcome(bo.resign(adas.id, { playerId: scene.ada }))).toBe('forbidden');
  });

  it('stops at once on every instance, when revoked or when its player is removed', async () => {
    const { league, ada, bo } = await newScene();
    const other = await service.anotherInstance();
    for (const [playerId, end] of [
      [ada, (id) => league.revokeKey(id)],
      [bo, () => league.removePlayer(bo)],
    ] as const) {
      const { id, key } = await league.issueKey({ role: 'player', playerId });
      const there = other.client(key).league(league.slug);
      await there.placeBid({ kind: 'code-break', bid: 1 });
      await end(id);
      expect(await outcome(there.placeBid({ kind: 'code-break', bid: 1 }))).toBe('unauthenticated');
      expect(await outcome(there.leaderboard())).toBe('unauthenticated');
    }
    expect((await league.keys()).items).toEqual([]);
  });

  it('says whose it is, and is listed without its secret', async () => {
    const scene = await newScene();
    const keys = await keysOf(scene);
    for (const { key, role, playerId = null } of keys) {
      expect(await service.client(key).me()).toMatchObject({ role, league: scene.league.slug, playerId });
    }
    const first = await scene.league.keys({ limit: 2 });
    const rest = await scene.league.keys({ cursor: first.next });
    expect([...first.items, ...rest.items]).toEqual(
      keys
        .map(({ id, role, playerId, issuedAt }) => ({ id, role, playerId, issuedAt }))
        .sort((a, b) => (a.id < b.id ? -1 : 1)),
    );
  });

  it('decides which leagues are listed; with none, a private league looks like no league', async () => {
    const [open, secret] = [await service.newLeague({ public: true }), await service.newLeague()];
    const { key } = await secret.issueKey({ role: 'auditor' });
    const listed = async (caller) =>
      (await service.client(caller).leagues({ limit: 1000 })).items.map(({ slug }) => slug);
    expect(await listed(ADMIN_KEY)).toEqual(expect.arrayContaining(['main', open.slug, secret.slug]));
    expect(await listed(key)).toEqual([secret.slug]);
    expect(await listed(null)).toContain(open.slug);
    await open.configure({ public: false });
    expect((await listed(null)).filter((slug) => [open.slug, secret.slug].includes(slug))).toEqual([]);

    const nowhere = await call(`GET ${L}`, 'nowhere', {}, null);
    expect((await call(`GET ${L}`, open.slug, {}, null)).body).toEqual(nowhere.body);
    expect(nowhere.headers.get('www-authenticate')).toBe('Bearer');
  });
});

describe('the OpenAPI document', () => {
  it('gives every route a summary, its errors, and an answer with an example that fits', () => {
    for (const [route, { summary, responses, parameters }] of Object.entries(api.operations)) {
      const faults = summary ? [] : ['no summary'];
      const statuses = Object.keys(responses).map(Number);
      if (!statuses.some((status) => status < 300)) faults.push('no answer');
      if (!statuses.some((status) => status >= 400)) faults.push('no errors');
      for (const status of statuses) {
        for (const [type, { schema, example, examples }] of Object.entries<{ schema; example; examples }>(
          responses[status].content,
        )) {
          const values = examples
            ? Object.values<{ value }>(examples).map(({ value }) => value)
            : [example ?? schema?.example];
          if (values.includes(undefined)) faults.push(`no example of ${status} ${type}`);
          else if (schema) faults.push(...values.flatMap((value) => api.faultsOf(schema, value)));
        }
      }
      const inPath = parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => `{${name}}`);
      expect([route, faults, inPath.sort()]).toEqual([route, [], (route.match(/\{\w+\}/g) ?? []).sort()]);
    }
  });

  it('describes the body of each route that takes one, with an example of each field that it needs', async () => {
    const scene = await newScene();
    for (const [route, { ask }] of Object.entries(ROUTES)) {
      const { json, body } = await ask(scene);
      const content = api.operations[route].requestBody?.content[json ? 'application/json' : 'text/plain'];
      expect([route, Boolean(api.operations[route].requestBody)]).toEqual([route, Boolean(json ?? body)]);
      if (!content) continue;
      const { required, properties, example } = api.closed(content.schema);
      const sample = json
        ? Object.fromEntries(required.map((name) => [name, properties[name].example]))
        : example;
      const faults = [json ?? body, sample].flatMap((value) => api.faultsOf(content.schema, value));
      expect([route, faults]).toEqual([route, []]);
    }
  });

  it('fits the answers of a league in which everything has happened', async () => {
    const scene = await newScene();
    const { slug } = scene.league;
    for (const method of [/^(?!GET)/, /^GET/]) {
      for (const [route, { ask }] of Object.entries(ROUTES).filter(([name]) => method.test(name))) {
        expect([route, (await call(route, slug, await ask(scene))).verdict]).toEqual([route, 'allowed']);
      }
    }
    for (const [route, query, body] of [
      [`GET ${L}/leaderboard`, 'at=0'],
      [`GET ${L}/leaderboard`, 'at=3&limit=1'],
      [`GET ${L}/events`, 'limit=1000'],
      [`GET ${L}/export`, 'format=table'],
      [`GET ${L}/export`, 'format=csv'],
      [`GET ${L}/export`, 'format=json'],
      [`POST ${L}/imports`, 'dryRun=true', 'Cy\n9 1 1 1 5\n'],
    ]) {
      const [method, path] = route.replace('{slug}', slug).split(' ');
      const answer = await service.request(method, `${path}?${query}`, { body });
      expect([query, answer.status, api.faultsOfAnswer(route, answer)]).toEqual([query, 200, []]);
    }
  });

  it('names its server, and has no example that is null or holds one in a list', async () => {
    const { body, text } = await service.request('GET', '/openapi.json');
    expect(body.servers).toMatchObject([{ url: '/' }]);
    expect(text).not.toMatch(/"example":null|\[null/);
  });

  it('is shown at /docs, with no key and nothing from another host', async () => {
    const page = await service.request('GET', '/docs', { key: null });
    expect([page.status, page.headers.get('content-type')]).toEqual([
      200,
      expect.stringContaining('text/html'),
    ]);
    const files = [...page.text.matchAll(/(?:src|href)=["']([^"']+)/g)].map(
      ([, file]) => new URL(file, `${service.url}/docs`),
    );
    expect(files.map(({ origin }) => origin)).toEqual(files.map(() => service.url));
    let scripts = '';
    for (const { pathname } of files) {
      const { status, text } = await service.request('GET', pathname, { key: null });
      expect([pathname, status]).toEqual([pathname, 200]);
      scripts += text;
    }
    expect(scripts).toContain(`${L}/leaderboard`);
  });
});

describe('a refusal', () => {
  it("is a problem with the contract's status and code, which its route documents", async () => {
    const scene = await newScene();
    const { league, ada, bo } = scene;
    const [cy] = await addPlayers(league, 'Cy');
    const idOf = async (route) => (await ROUTES[`POST ${L}/games/{id}/${route}`].ask(scene)).id;
    const [zap, code, over] = [await idOf('words'), await idOf('guesses'), await idOf('voids')];
    await league.takeSnapshot({ label: 'taken' }, { idempotencyKey: 'used' });
    const empty = await service.newLeague();
    const closed = await newScene();
    await closed.league.configure({ closed: true });
    const bid = { kind: 'code-break', playerId: ada, bid: 1 };
    const move = (route, id, json) => [`POST ${L}/games/{id}/${route}`, { id, json }];

    const cases = [
      [400, 'invalid-request', `POST ${L}/games`, { json: { ...bid, colour: 'red' } }],
      [400, 'invalid-request', `POST ${L}/games`, { body: '{"kind":' }],
      [400, 'invalid-request', `POST ${L}/keys`, { json: { role: 'player' } }],
      [404, 'league-not-found', `GET ${L}`, {}, 'nowhere'],
      [404, 'league-not-found', `POST ${L}/games`, { json: bid }, 'nowhere'],
      [404, 'player-not-found', `POST ${L}/games`, { json: { ...bid, playerId: randomUUID() } }],
      [404, 'game-not-found', `GET ${L}/games/{id}`, { id: 'seven' }],
      [404, 'snapshot-not-found', `POST ${L}/snapshots`, { json: { label: 'a', at: 'snapshot:b' } }],
      [404, 'no-winner', `GET ${L}/winner`, {}, empty.slug],
      [409, 'league-exists', 'POST /v1/leagues', { json: { slug: 'main' } }],
      [409, 'player-exists', `POST ${L}/players`, { json: { name: 'ada' } }],
      [409, 'player-exists', `POST ${L}/imports`, { body: 'Ada\n0 0 0 0 5\n' }],
      [409, 'snapshot-exists', `POST ${L}/snapshots`, { json: { label: 'taken' } }],
      [409, 'not-enough-points', `POST ${L}/games`, { json: { ...bid, bid: 101 } }],
      [
        409,
        'league-closed',
        `POST ${L}/games`,
        { json: { ...bid, playerId: closed.ada } },
        closed.league.slug,
      ],
      [409, 'game-over', ...move('guesses', over, { guess: '123' })],
      [409, 'game-full', ...move('seats', zap, { playerId: cy })],
      [409, 'already-seated', ...move('seats', zap, { playerId: bo })],
      [409, 'not-your-turn', ...move('passes', zap, { playerId: bo })],
      [409, 'not-seated', ...move('resignations', zap, { playerId: cy })],
      [409, 'stale-turn', ...move('guesses', code, { guess: '123', turn: 2 })],
      [409, 'wrong-game', ...move('throws', code, { hand: 'rock' })],
      [409, 'not-voidable', ...move('voids', code, { note: 'Too soon' })],
      [413, 'too-large', `POST ${L}/players`, { json: { name: 'a'.repeat(65_536) } }],
      [422, 'invalid-guess', ...move('guesses', code, { guess: '112' })],
      [422, 'letters-not-in-rack', ...move('words', zap, { playerId: ada, word: 'zap' })],
      [422, 'not-a-word', ...move('words', zap, { playerId: ada, word: 'rlh' })],
      [422, 'invalid-file', `POST ${L}/imports`, { body: 'Di\n1 2\n' }],
      [
        422,
        'limit-exceeded',
        `POST ${L}/players/{id}/corrections`,
        { id: ada, json: { delta: 10 ** 15, note: 'All' } },
      ],
      [
        422,
        'idempotency-key-reused',
        `POST ${L}/games`,
        { json: bid, headers: { 'idempotency-key': 'used' } },
      ],
    ];
    const { head } = await league.get();
    for (const [status, code, route, asked, slug = league.slug] of cases) {
      const answer = await call(route, slug, asked);
      expect(answer.body).toMatchObject({ status, code, detail: expect.stringMatching(/^.{15,}\.$/) });
      expect([code, answer.status]).toEqual([code, status]);
      if (status === 400) expect(answer.body.errors[0]).toHaveProperty('field');
    }
    expect((await league.get()).head).toEqual(head);
  });

  it('is a problem on a route that does not exist, too', async () => {
    for (const [method, path] of [
      ['GET', '/v1/nothing'],
      ['PUT', '/v1/leagues/main'],
    ]) {
      const { status, headers, body } = await service.request(method, path);
      expect([status, body.code]).toEqual([404, 'not-found']);
      expect(headers.get('content-type')).toContain('application/problem+json');
    }
  });
});
