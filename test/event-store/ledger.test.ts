import { beforeAll, describe, expect, it } from '@jest/globals';
import { EventBus } from '@nestjs/cqrs';
import { Committed, committed, GamePlayed, PointsChanged } from '../../src/event-store/committed.js';
import { Database } from '../../src/database/database.js';
import { Maintenance } from '../../src/event-store/maintenance.js';
import { checkArchive, hashOf, NO_HASH, recordsOf } from '../support/outside-checker.js';
import { ADMIN_KEY, useService } from '../support/service.js';
import { addPlayers, allEvents, playersTxt } from '../support/league-steps.js';
import { outcome, outcomes } from '../support/outcomes.js';

const service = useService();

let other;
beforeAll(async () => (other = await service.anotherInstance()));

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const eitherInstance = (index) => (index % 2 === 0 ? service : other);
const through = (instance, league) => instance.client().league(league.slug);

describe('simultaneous commands', () => {
  it.each([
    ['one instance', () => service],
    ['two instances', eitherInstance],
  ])('accept one of twenty bids of 60 from 100 points, through %s', async (_, instanceOf) => {
    const league = await service.newLeague();
    for (const playerId of await addPlayers(league, 'Ada', 'Bo', 'Cy')) {
      const bids = times(20, (index) =>
        through(instanceOf(index), league).placeBid({ kind: 'code-break', playerId, bid: 60 }),
      );
      expect(await outcomes(bids)).toEqual({ accepted: 1, 'not-enough-points': 19 });
      expect(await league.player(playerId)).toMatchObject({ points: 100, available: 40 });
      expect((await league.games({ playerId })).items).toHaveLength(1);
    }
  });

  it('settle a game once', async () => {
    const league = await service.newLeague();
    const [playerId] = await addPlayers(league, 'Ada');
    service.seedSource.nextSecrets('rock');
    const { id } = await league.placeBid({ kind: 'rock-paper-scissors', playerId, bid: 10 });
    const throws = times(10, (index) => through(eitherInstance(index), league).throwHand(id, 'paper'));
    expect(await outcomes(throws)).toEqual({ accepted: 1, 'game-over': 9 });
    expect(await playersTxt(league)).toBe('Ada\n1 1 0 0 110\n');
  });

  it('give a name, and a slug, to one taker', async () => {
    const leagues = times(10, (index) => eitherInstance(index).client().createLeague({ slug: 'wanted' }));
    expect(await outcomes(leagues)).toEqual({ accepted: 1, 'league-exists': 9 });
    const players = times(10, (index) =>
      through(eitherInstance(index), { slug: 'wanted' }).addPlayer(index < 5 ? 'Ada' : 'ADA'),
    );
    expect(await outcomes(players)).toEqual({ accepted: 1, 'player-exists': 9 });
  });

  it('leave no gap in the positions, and give each a receipt of its own', async () => {
    const league = await service.newLeague();
    const answers = await Promise.allSettled(
      times(60, (index) => through(eitherInstance(index), league).addPlayer(`Player ${index % 45}`)),
    );
    const receipts = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value.receipt : []));
    const events = await allEvents(league);
    expect(events.map(({ position }) => position)).toEqual(times(46, (index) => index + 1));
    expect(receipts.sort((a, b) => a.position - b.position)).toMatchObject(
      events.slice(1).map(({ position, hash }) => ({ position, hash })),
    );
  });

  it("are never refused from an instance's stale memory", async () => {
    const league = await service.newLeague();
    const [playerId] = await addPlayers(league, 'Ada');
    const bid = { kind: 'code-break', playerId, bid: 150 } as const;
    expect(await outcome(league.placeBid(bid))).toBe('not-enough-points');
    await through(other, league).correctPoints(playerId, { delta: 50, note: 'Prize' });
    expect(await outcome(league.placeBid(bid))).toBe('accepted');
    expect(await through(other, league).player(playerId)).toMatchObject({ points: 150, available: 0 });
  });
});

describe('a request with an Idempotency-Key', () => {
  const send = (league, path, sent, { instance = service, method = 'POST', once = 'once' } = {}) =>
    instance.request(method, `/v1/leagues/${league.slug}${path}`, {
      ...sent,
      headers: { 'idempotency-key': once },
    });
  const isReplay = ({ headers }) => headers.get('idempotent-replayed') === 'true';
  const seen = (answer) => [answer.status, answer.text, isReplay(answer)];
  const replayOf = ({ status, text }) => [status, text, true];

  async function adaBids() {
    const league = await service.newLeague();
    const [playerId] = await addPlayers(league, 'Ada');
    return { league, playerId, json: { kind: 'code-break', playerId, bid: 10 } };
  }

  it('acts once, and gets its first answer on any instance, whatever has happened since', async () => {
    const { league, json } = await adaBids();
    const first = await send(league, '/games', { json });
    expect([first.status, isReplay(first)]).toEqual([201, false]);
    expect(seen(await send(league, '/games', { json }))).toEqual(replayOf(first));

    const { receipt } = await league.resign(first.body.id);
    expect(seen(await send(league, '/games', { json }, { instance: other }))).toEqual(replayOf(first));
    expect(receipt).toMatchObject((await league.get()).head);
  });

  it.each([
    ['a bid', 'POST', '/games', (json) => ({ json }), 2],
    ['an import', 'POST', '/imports', () => ({ body: 'Bo\n0 0 0 0 5\nCy\n0 0 0 0 6\nDi\n0 0 0 0 7\n' }), 3],
    ['a change of nothing', 'PATCH', '', () => ({ json: { closed: false } }), 0],
  ])('acts once when eight copies of %s come together', async (_, method, path, sentOf, events) => {
    const { league, json } = await adaBids();
    const { head } = await league.get();
    const answers = await Promise.all(
      times(8, (index) => send(league, path, sentOf(json), { method, instance: eitherInstance(index) })),
    );
    const [first, ...others] = answers.filter((answer) => !isReplay(answer));
    expect(others).toEqual([]);
    expect(answers.filter(isReplay).map(seen)).toEqual(times(7, () => replayOf(first)));
    expect(first.body.receipt.position).toBe(head.position + events);
    expect(first.body.receipt).toMatchObject((await league.get()).head);
  });

  it('is the same request with its fields in another order', async () => {
    const { league, playerId, json } = await adaBids();
    const first = await send(league, '/games', { json });
    const body = `{ "bid": 10, "playerId": "${playerId}", "kind": "code-break" }`;
    expect(seen(await send(league, '/games', { body }))).toEqual(replayOf(first));
  });

  it('is refused if the key came with another body, route, query or file', async () => {
    const { league, json } = await adaBids();
    await send(league, '/games', { json });
    const file = { body: 'Bo\n0 0 0 0 5\n' };
    const { receipt } = (await send(league, '/imports', file, { once: 'file' })).body;
    const reuses = [
      await send(league, '/games', { json: { ...json, bid: 11 } }),
      await send(league, '/players', { json: { name: 'Cy' } }, { instance: other }),
      await send(league, '/imports', file),
      await send(league, '/imports', { body: 'Cy\n0 0 0 0 5\n' }, { once: 'file' }),
      await send(league, '/imports?skipExisting=true', file, { once: 'file' }),
    ];
    expect(reuses.map(({ body }) => body.code)).toEqual(times(5, () => 'idempotency-key-reused'));
    expect(receipt).toMatchObject((await league.get()).head);
  });

  it('is tried afresh after a refusal or a dry run', async () => {
    const { league, playerId, json } = await adaBids();
    const dear = { json: { ...json, bid: 150 } };
    expect((await send(league, '/games', dear)).body.code).toBe('not-enough-points');
    await league.correctPoints(playerId, { delta: 50, note: 'Prize' });
    const bid = await send(league, '/games', dear);
    expect([bid.status, isReplay(bid)]).toEqual([201, false]);

    const importing = (query, body) => send(league, `/imports${query}`, { body }, { once: 'file' });
    expect((await importing('', 'Ada\n0 0 0 0 5\n')).body.code).toBe('player-exists');
    expect((await importing('?dryRun=true', 'Bo\n0 0 0 0 5\n')).status).toBe(200);
    const imported = await importing('', 'Bo\n0 0 0 0 5\n');
    expect([imported.status, isReplay(imported)]).toEqual([201, false]);
  });

  it("shows a new key's secret once, and stores it nowhere", async () => {
    const league = await service.newLeague();
    const answers = await Promise.all(times(4, () => send(league, '/keys', { json: { role: 'auditor' } })));
    answers.push(await send(league, '/keys', { json: { role: 'auditor' } }));
    const { key, ...rest } = answers.find((answer) => !isReplay(answer)).body;
    expect(answers.filter(isReplay).map(({ body }) => body)).toEqual(times(4, () => rest));
    expect(await service.client(key).me()).toMatchObject({ role: 'auditor' });

    const tables = await service.sql('SELECT tablename FROM pg_tables WHERE schemaname = current_schema');
    expect(tables).toContainEqual({ tablename: 'idempotency_records' });
    for (const { tablename } of tables) {
      const rows = await service.sql(`SELECT * FROM "${tablename}"`);
      expect(JSON.stringify(rows)).not.toContain(key.slice(-48));
    }
  });

  it('belongs to its caller and its league', async () => {
    const [one, two] = [await service.newLeague(), await service.newLeague()];
    const { key } = await one.issueKey({ role: 'organiser' });
    const add = async (league, name, caller) =>
      (await send(league, '/players', { json: { name }, key: caller })).body;
    expect(await add(one, 'Ada', ADMIN_KEY)).toMatchObject({ name: 'Ada' });
    expect(await add(one, 'Ada', key)).toMatchObject({ code: 'player-exists' });
    expect(await add(one, 'Bo', key)).toMatchObject({ name: 'Bo' });
    expect(await add(two, 'Cy', ADMIN_KEY)).toMatchObject({ name: 'Cy' });
  });

  it('gets no answer once its caller is revoked', async () => {
    const { league, playerId, json } = await adaBids();
    const { id, key } = await league.issueKey({ role: 'player', playerId });
    expect((await send(league, '/games', { json, key })).status).toBe(201);
    await through(other, league).revokeKey(id);
    expect((await send(league, '/games', { json, key })).body.code).toBe('unauthenticated');
  });

  it('is remembered for 24 hours, and then forgotten', async () => {
    const { league, playerId } = await adaBids();
    const prize = () =>
      send(league, `/players/${playerId}/corrections`, { json: { delta: 1, note: 'Prize' } });
    const sweepAfter = (seconds) => {
      service.clock.skip(seconds);
      return service.service.app.get(Maintenance).expireIdempotencyRecords();
    };
    const first = await prize();
    await sweepAfter(24 * 3600 - 600);
    expect(seen(await prize())).toEqual(replayOf(first));
    await sweepAfter(601);
    expect((await prize()).body.points).toBe(102);
  });

  it('gets its first answer after a restart', async () => {
    const { league, json } = await adaBids();
    const both = async () => [
      await send(league, '/games', { json }),
      await send(league, '/imports', { body: 'Bo\n0 0 0 0 5\n' }, { once: 'file' }),
    ];
    const first = await both();
    await service.restart();
    other = await service.anotherInstance();
    expect((await both()).map(seen)).toEqual(first.map(replayOf));
    expect(first[1].body.receipt).toMatchObject((await through(service, league).get()).head);
  });
});

describe('the log of a league that has played all three games', () => {
  let league;
  const receipts = [];

  beforeAll(async () => {
    league = await service.newLeague();
    const keep = async (write) => {
      const answer = await write;
      receipts.push(answer.receipt);
      return answer;
    };
    await keep(league.importPlayers(Buffer.from('Zoë 🎲\n1 1 0 0 1000000000000000\n"李\\雷"\n0 0 0 0 0\n')));
    const [ada, bo, cy] = await addPlayers(league, 'Ada', 'Bo', 'Cy');
    await keep(league.issueKey({ role: 'player', playerId: ada }));
    await keep(league.correctPoints(bo, { delta: 7, note: 'Two\nlines' }));

    const hands = await keep(league.placeBid({ kind: 'rock-paper-scissors', playerId: ada, bid: 5 }));
    await keep(league.throwHand(hands.id, 'rock'));

    service.seedSource.nextSecrets('453');
    const code = await keep(league.placeBid({ kind: 'code-break', playerId: bo, bid: 5 }));
    for (const guess of ['012', '345', '435', '453']) await keep(league.submitGuess(code.id, { guess }));

    let zap = await keep(league.placeBid({ kind: 'word-zap', playerId: ada, bid: 5, seats: 3 }));
    await keep(league.joinGame(zap.id, { playerId: bo }));
    await keep(league.resign(zap.id, { playerId: bo }));
    for (const playerId of [cy, bo]) zap = await keep(league.joinGame(zap.id, { playerId }));
    for (let pass = 0; pass < 6; pass++) zap = await keep(league.passTurn(zap.id, { playerId: zap.turnOf }));
    await keep(league.resign(zap.id, { playerId: ada }));
    await keep(league.removePlayer(cy));
  });

  it('satisfies a checker that shares no code with the service', async () => {
    const { problems, confirmed } = checkArchive(await (await league.archive({ privateNotes: true })).text());
    expect(problems).toEqual([]);
    expect(confirmed).toMatchObject({
      hash: (await league.get()).head.position,
      text: 6,
      commitment: 3,
      hand: 1,
      answer: 4,
      racks: 1,
      'first seat': 1,
      letter: 6,
    });
  });

  it('hashes the same when it is read back, as a list, a stream or an archive', async () => {
    const events = await allEvents(league);
    const head = events.reduce((previous, event) => hashOf(previous, event), NO_HASH);
    expect(head).toBe((await league.get()).head.hash);

    const streamed = [];
    for await (const event of league.follow({ after: 0 })) if (streamed.push(event) === events.length) break;
    expect(streamed).toEqual(events);
    expect(recordsOf(await (await league.archive()).text()).flatMap(({ event }) => event ?? [])).toEqual(
      events,
    );
  });

  it("has each receipt as its command's last event", async () => {
    const events = await allEvents(league);
    expect(receipts.map(({ position }) => events[position - 1])).toMatchObject(
      receipts.map(({ position, hash }) => ({ position, hash, commandEnd: position })),
    );
    expect(new Set(receipts.map(({ position }) => position)).size).toBe(23);
    expect(await league.audit(receipts)).toMatchObject({ ok: true, games: 3 });
  });

  it.each([
    ['UPDATE', 'UPDATE events SET position = position + 1000 WHERE league_id = LEAGUE'],
    ['UPDATE', 'UPDATE events SET hash = hash'],
    ['DELETE', 'DELETE FROM events WHERE league_id = LEAGUE AND position = 2'],
    ['DELETE', 'DELETE FROM events'],
    ['TRUNCATE', 'TRUNCATE events'],
  ])('is kept from %s by the database itself: %s', async (verb, statement) => {
    const before = await allEvents(league);
    const change = service.sql(statement.replace('LEAGUE', String(await service.leagueId(league))));
    await expect(change).rejects.toThrow(`append-only: ${verb}`);
    expect(await allEvents(league)).toEqual(before);
  });
});

it('has a TypeORM entity for each migrated table, with its columns, types and key', async () => {
  const { entityMetadatas, driver } = service.service.app.get(Database)['parts'].dataSource;
  const declared = entityMetadatas.flatMap(({ tableName, columns }) =>
    columns.map((column) => ({
      name: `${tableName}.${column.databaseName}`,
      type: driver.normalizeType(column) + (column.isArray ? '[]' : ''),
      nullable: column.isNullable,
      primary: column.isPrimary,
    })),
  );
  const migrated = await service.sql(
    `SELECT relname || '.' || attname AS name, format_type(atttypid, NULL) AS type, NOT attnotnull AS nullable,
       EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY (indkey)) AS primary
     FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
     WHERE relnamespace = current_schema::regnamespace AND relkind = 'r' AND relname <> 'playledger_migrations'
       AND attnum > 0 AND NOT attisdropped`,
  );
  const byName = (columns) => Object.fromEntries(columns.map(({ name, ...column }) => [name, column]));
  expect(byName(migrated)).toHaveProperty(['events.hash']);
  expect(byName(declared)).toEqual(byName(migrated));
});

it('stores no more for the last move of a long game than for the first, and repeats each as it was', async () => {
  const league = await service.newLeague();
  const [ada, bo] = await addPlayers(league, 'Ada', 'Bo');
  const { id } = await league.placeBid({ kind: 'word-zap', playerId: ada, bid: 0, seats: 2 });
  await league.joinGame(id, bo);
  const pass = (turn) => league.passTurn(id, turn % 2 === 0 ? ada : bo, { idempotencyKey: `pass ${turn}` });
  const answers = [];
  for (let turn = 0; turn < 40; turn++) answers.push(await pass(turn));
  await league.resign(id, ada);
  for (const turn of [0, 21, 39]) expect(await pass(turn)).toEqual(answers[turn]);

  const [{ answer, game }] = await service.sql(
    `SELECT (SELECT max(length(answer)) FROM idempotency_records WHERE league_id = $1 AND strpos(answer, $2) > 0) AS answer,
       (SELECT length(state::text) FROM games WHERE league_id = $1) AS game`,
    [await service.leagueId(league), id],
  );
  expect(Math.max(answer, game)).toBeLessThan(200);
});

it('publishes each committed event on the EventBus as an instance of its class, and those of an import if asked', async () => {
  const league = await service.newLeague();
  const published = [];
  const listening = service.service.app.get(EventBus).subscribe((event) => published.push(event));
  await league.importPlayers(Buffer.from('Bo\n0 0 0 0 50\n'));
  const PlayerImported = committed('PlayerImported');
  await league.importPlayers(Buffer.from('Ada\n0 0 0 0 50\n'));
  const { id: playerId } = await league.playerNamed('Ada');
  await league.resign((await league.placeBid({ kind: 'code-break', playerId, bid: 5 })).id);
  await outcome(league.placeBid({ kind: 'code-break', playerId, bid: 500 }));
  listening.unsubscribe();

  const leagueId = await service.leagueId(league);
  const events = published.filter((event) => event instanceof Committed && event.leagueId === leagueId);
  expect(events.map(({ event }) => event)).toEqual((await allEvents(league)).slice(2));
  expect(events[0]).toBeInstanceOf(PlayerImported);
  expect(events.slice(-2)).toEqual([expect.any(GamePlayed), expect.any(PointsChanged)]);
});
