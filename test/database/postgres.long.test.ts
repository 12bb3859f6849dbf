import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import pg from 'pg';
import { postgresPrograms, startPostgres } from '../../scripts/postgres.js';
import { Playledger } from '../../src/client/index.js';
import { Crowd } from '../faults/crowd.js';
import { examine } from '../faults/findings.js';
import { ADMIN_KEY, Instance, killInstances, playersFile } from '../faults/instance.js';
import { until } from '../faults/waiting.js';
import { startPgBouncer } from '../support/pgbouncer.js';
import { describeWith, findProgram } from '../support/programs.js';

const MAIN = '/v1/leagues/main';

describeWith(postgresPrograms())('the program, on a PostgreSQL server', () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterEach(killInstances);
  afterAll(() => postgres.remove());

  async function connected(work) {
    const client = new pg.Client(postgres.url);
    await client.connect();
    return work(client).finally(() => client.end());
  }
  const serve = (env = {}) => new Instance({ DATABASE_URL: postgres.url, ...env }).start();
  const mainOf = ({ url }, key = ADMIN_KEY) => new Playledger({ url, key, retries: 0 }).league('main');

  it('answers 503 while the database is down, and then goes on as before', async () => {
    const instance = await serve();
    const league = mainOf(instance);
    const { id: playerId } = await league.addPlayer('Ada');
    const game = await league.placeBid({ kind: 'rock-paper-scissors', playerId, bid: 10 });
    const stream = await fetch(`${instance.url}${MAIN}/events/stream`, {
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
    });
    const play = () => instance.send('POST', `${MAIN}/games/${game.id}/throws`, { body: { hand: 'rock' } });

    await postgres.stop();
    const meanwhile = [await play(), await instance.send('GET', MAIN), await instance.send('GET', '/health')];
    await postgres.start();
    for (const answer of meanwhile) {
      expect(answer).toMatchObject({
        status: 503,
        headers: { 'retry-after': '1' },
        body: { code: 'unavailable' },
      });
    }

    expect((await instance.send('GET', '/health')).status).toBe(200);
    const { status, body } = await play();
    expect(status).toBe(201);
    let heard = '';
    for await (const text of stream.body.pipeThrough(new TextDecoderStream())) {
      if ((heard += text).includes(body.receipt.hash)) break;
    }
    expect(heard).toContain(`id: ${game.receipt.position + 1}\n`);
    expect((await league.audit([game.receipt, body.receipt])).problems).toEqual([]);
  });

  it('on SIGTERM ends its streams at once, and leaves only when waiting commands have their answers', async () => {
    const instance = await serve();
    const stream = await fetch(`${instance.url}${MAIN}/events/stream`, {
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
    });
    const writes = await connected(async (client) => {
      await client.query('BEGIN; SELECT FROM heads FOR UPDATE');
      const add = (_, n) => instance.send('POST', `${MAIN}/players`, { body: { name: `Late ${n}` } });
      const sent = Array.from({ length: 20 }, add);
      await until('all to wait', async () => (await instance.metric('playledger_queue_depth')) === 20);
      instance.child.kill('SIGTERM');
      await stream.text();
      return sent;
    });
    expect((await Promise.all(writes)).map(({ status }) => status)).toEqual(Array(20).fill(201));
    expect(await instance.ended).toBe(0);
  });

  it('logs JSON lines that hold no key, seed or name, even when the database quotes one', async () => {
    const instance = await serve({ PLAYLEDGER_LOG_LEVEL: 'debug' });
    const { id: playerId } = await mainOf(instance).addPlayer('Zenobia');
    const { key } = await mainOf(instance).issueKey({ role: 'player', playerId });
    const league = mainOf(instance, key);
    const bid = () => league.placeBid({ kind: 'rock-paper-scissors', bid: 1 });
    const { seed } = await league.throwHand((await bid()).id, 'rock');
    await instance.send('GET', `${MAIN}/players?name=Zenobia&key=${key}`, { key: 'a-mistyped-key' });
    await instance.send('GET', `/${key}`);
    await connected(async (client) => {
      await client.query(`
        CREATE FUNCTION quote() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'No room for %', NEW; END $$;
        CREATE TRIGGER quote BEFORE INSERT ON seeds FOR EACH ROW EXECUTE FUNCTION quote()`);
      const failure = await bid().catch((error) => error);
      await client.query('DROP FUNCTION quote CASCADE');
      expect(failure).toMatchObject({ status: 500, message: expect.not.stringContaining('No room') });
    });
    await instance.stop();

    const lines = instance.log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    for (const line of lines)
      expect(line).toMatchObject({ level: expect.any(String), time: expect.any(String) });
    expect(lines).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ method: 'POST', route: '/v1/leagues/:slug/games', status: 201 }),
        expect.objectContaining({ level: 'error', msg: expect.stringMatching(/No room for .*\[hidden\]/) }),
      ]),
    );
    for (const secret of [ADMIN_KEY, key, seed, 'a-mistyped-key', 'Zenobia', /[0-9a-f]{48}/]) {
      expect(instance.output).not.toMatch(secret);
    }
  });

  (findProgram('pgbouncer') ? it : it.skip)('works behind PgBouncer in transaction mode', async () => {
    await connected((client) => client.query('CREATE DATABASE pooled'));
    const pooler = await startPgBouncer(postgres);
    try {
      const instances = await Promise.all([1, 2].map(() => serve({ DATABASE_URL: pooler.urlOf('pooled') })));
      const crowd = new Crowd(instances, { seed: 1 });
      await crowd.start({ leagues: 3, clients: 12 });
      try {
        await crowd.reach(200);
        const [{ path, receipts }] = crowd.leagues;
        receipts.push(
          (await instances[0].ask('POST', `${path}/imports`, { body: playersFile(1_000) })).receipt,
        );
        await instances[1].ask('POST', `${path}/rebuilds`);
        await crowd.reach(crowd.acknowledged + 100);
      } finally {
        await crowd.stop();
      }
      expect([...crowd.problems, ...(await examine(instances[0], crowd.leagues)).problems]).toEqual([]);
      for (const { log } of instances) expect(log).not.toContain('"level":"error"');
    } finally {
      await pooler.stop();
    }
  });
});
