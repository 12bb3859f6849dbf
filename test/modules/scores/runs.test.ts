import { describe, expect, it, jest } from '@jest/globals';
import { Database } from '../../../src/database/database.js';
import { Restores } from '../../../src/modules/history/index.js';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { fileWith } from '../../support/forgery.js';
import { rowsReadBy } from '../../support/plans.js';
import { useService } from '../../support/service.js';
import { tablesHolding } from '../../support/tables.js';
import { scoringLeague } from './scoring.js';

const service = useService();
const LAP = { board: 'lap', order: 'low', decimals: 3, min: 20, max: 600 };
const COINS = { board: 'coins', keep: 'sum', decimals: 1 };

describe('a score board', () => {
  it('has defaults, and can be changed, closed and made the home board', async () => {
    const { league, send, run } = await scoringLeague(service, [LAP]);
    const { receipt, ...made } = (await send('POST', '/boards', { board: 'high' })).body;
    expect(made).toEqual({
      board: 'high',
      type: 'score',
      order: 'high',
      keep: 'best',
      decimals: 0,
      show: 'number',
      closed: false,
    });

    const changed = (await send('PATCH', '/boards/lap', { title: 'Lap', min: null, max: 99.5, closed: true }))
      .body;
    expect([changed.title, changed.min, changed.max]).toEqual(['Lap', undefined, 99.5]);
    expect((await run('Ada', { lap: 30 })).body.code).toBe('board-closed');
    expect((await send('PATCH', '/boards/lap', { min: 100 })).body.code).toBe('invalid-request');
    expect((await send('PATCH', '/boards/points', {})).body.code).toBe('board-not-found');
    expect((await league.configure({ homeBoard: 'lap' })).homeBoard).toBe('lap');
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('shares its label with no board and no game', async () => {
    const { league, send } = await scoringLeague(service, [LAP], {
      outsideGames: [{ kind: 'chess', title: 'Chess' }],
    });
    for (const board of ['lap', 'points', 'word-zap', 'chess'])
      expect((await send('POST', '/boards', { board })).body.code).toBe('board-exists');
    await expect(league.configure({ outsideGames: [{ kind: 'lap', title: 'Lap' }] })).rejects.toThrow(
      'taken',
    );
  });
});

describe('a run', () => {
  it('is answered with each figure and rank, and sums are exact', async () => {
    const { run } = await scoringLeague(service, [LAP, COINS]);
    await run('Bo', { lap: 60 });
    expect((await run('Ada', { lap: 61.532, coins: 0.1 })).body.boards).toEqual([
      { board: 'lap', value: 61.532, rank: 2, previousRank: null, improved: true },
      { board: 'coins', value: 0.1, rank: 1, previousRank: null, improved: true },
    ]);
    expect((await run('Ada', { lap: 70, coins: 0.2 })).body.boards).toEqual([
      { board: 'lap', value: 61.532, rank: 2, previousRank: 2, improved: false },
      { board: 'coins', value: 0.3, rank: 1, previousRank: 1, improved: true },
    ]);
    expect((await run('Ada', { lap: 59 })).body.boards[0]).toMatchObject({ rank: 1, previousRank: 2 });
  });

  it.each([
    [{ lap: 30.0001 }, {}, 'invalid-request'],
    [{ lap: 19.999 }, {}, 'limit-exceeded'],
    [{ coins: 1, lap: 601 }, {}, 'limit-exceeded'],
    [{ coins: 1e14 }, {}, 'limit-exceeded'],
    [{ coins: [1, 0.5] }, {}, 'invalid-request'],
    [{ coins: 1, other: 1 }, {}, 'board-not-found'],
    [{}, {}, 'invalid-request'],
    [{}, { scores: [1, 2].map((value) => ({ board: 'coins', value })) }, 'invalid-request'],
    [{ coins: 1 }, { metadata: [] }, 'invalid-request'],
    [{ coins: 1 }, { metadata: { a: 'x'.repeat(1993) } }, 'invalid-request'],
    [{ coins: 1 }, { name: undefined }, 'player-not-found'],
  ])('is refused whole, its new player too: %j', async (values, more, code) => {
    const { run, eventsOf } = await scoringLeague(service, [LAP, COINS]);
    expect((await run('Ada', values, more)).body.code).toBe(code);
    expect([await eventsOf('PlayerAdded'), await eventsOf('ScoreRecorded')]).toEqual([[], []]);
  });

  it('is recorded once for its ref, and each repeat gets the first answer', async () => {
    const { run, eventsOf } = await scoringLeague(service, [COINS]);
    await run('Ada', { coins: 1 });
    const answers = await Promise.all([1, 2, 3, 4].map(() => run('Ada', { coins: 5 }, { ref: 'r' })));
    await service.restart();
    answers.push(await run('Ada', { coins: 5 }, { ref: 'r' }));

    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 201]);
    expect(new Set(answers.map(({ body }) => JSON.stringify([body.id, body.boards]))).size).toBe(1);
    expect(answers[4]!.body.boards).toMatchObject([{ value: 6, improved: true }]);
    expect((await run('Ada', { coins: 6 }, { ref: 'r' })).body.code).toBe('idempotency-key-reused');
    expect(await eventsOf('ScoreRecorded')).toHaveLength(2);
  });

  it('adds one player for twenty first runs at once, on two instances', async () => {
    const { league, eventsOf } = await scoringLeague(service, [COINS]);
    const instances = [service, await service.anotherInstance()];
    const json = { playerId: 'ext:u1', name: 'Alex', scores: [{ board: 'coins', value: 1 }] };
    const answers = await Promise.all(
      Array.from({ length: 20 }, (_, n) =>
        instances[n % 2]!.request('POST', `/v1/leagues/${league.slug}/scores`, { json }),
      ),
    );
    expect(answers.map(({ body }) => body.boards[0].value).sort((a, b) => a - b)).toEqual(
      answers.map((_, n) => n + 1),
    );
    expect(await eventsOf('PlayerAdded')).toHaveLength(1);
    expect((await league.audit()).problems).toEqual([]);
  });

  it('has the rank of its own moment, among ties, subscores, voids and bans in the same batch', async () => {
    const { league, send, run, voidRun } = await scoringLeague(service, [{ board: 'b', keep: 'latest' }]);
    let seed = 7;
    const pick = <T>(choices: T[]): T => choices[(seed = (seed * 48_271) % 2_147_483_647) % choices.length]!;
    const [names, marks] = [[...'ABCDEFGHIJKL'], [-9e14, -4097, -1, 0, 0, 1, 63, 64, 9e14]];
    const log: { position: number; name: string; mark?: number[]; banned?: boolean; voids?: string; body }[] =
      [];
    const note = async (sent: ReturnType<typeof send>, what) => {
      const { status, body } = await sent;
      if (status < 300) log.push({ position: body.receipt.position, body, ...what });
      else expect(status).toBeLessThan(500);
    };
    for (let round = 0; round < 12; round++) {
      const sending = Array.from({ length: 20 }, () => {
        const [name, mark, act] = [pick(names), [pick(marks), pick(marks)], pick([...'rrrrrrrrbll'])];
        if (act === 'r') return note(run(name, { b: mark }), { name, mark });
        const [method, json] = act === 'b' ? ['POST', { note: 'Cheat' }] : ['DELETE'];
        return note(send(method, `/players/ext:${name}/bans`, json), { name, banned: act === 'b' });
      });
      await Promise.all(sending);
      const { name, body } = pick(log.filter(({ mark }) => mark));
      if (round % 3 === 2) await note(voidRun(body.id), { name, voids: body.id });
    }

    let runs: typeof log = [];
    const banned = new Map<string, boolean>();
    const rankOf = (name: string) => {
      const latest = new Map(
        runs.filter((each) => !banned.get(each.name)).map((each) => [each.name, each.mark!]),
      );
      const own = latest.get(name);
      return own
        ? 1 + [...latest.values()].filter(([a, b]) => (a! - own[0]! || b! - own[1]!) > 0).length
        : null;
    };
    // A command that did nothing has the receipt of the event before it, and changes nothing here either.
    for (const step of log.sort((a, b) => a.position - b.position)) {
      if (step.banned !== undefined) banned.set(step.name, step.banned);
      if (step.voids) runs = runs.filter(({ body }) => body.id !== step.voids);
      if (!step.mark) continue;
      const previousRank = rankOf(step.name);
      runs.push(step);
      expect(step.body.boards[0]).toMatchObject({ previousRank, rank: rankOf(step.name) });
    }
    expect(runs.length).toBeGreaterThan(80);
    expect(await problemsOfAudits(league)).toEqual([]);
  });
});

describe('a void', () => {
  it('leaves each board as if the run had never been sent', async () => {
    const { league, run, voidRun } = await scoringLeague(service, [LAP, COINS]);
    await run('Bo', { lap: 50 });
    await run('Ada', { lap: 60 });
    const { id, playerId } = (await run('Ada', { lap: 21, coins: [9, 2] }, { metadata: { car: 'red' } }))
      .body;
    const sent = { headers: { 'idempotency-key': 'the-first-void-of-this-run' } };
    const voided = await voidRun(id, sent);
    expect(voided.body).toMatchObject({ id, playerId, voided: true, metadata: { car: 'red' } });
    expect(voided.body.scores).toEqual([
      { board: 'coins', value: 9, subscore: 2 },
      { board: 'lap', value: 21 },
    ]);
    expect((await voidRun(id, sent)).text).toBe(voided.text);
    expect((await voidRun(id)).body.code).toBe('not-voidable');
    expect((await voidRun(playerId)).body.code).toBe('score-not-found');

    expect((await run('Ada', { lap: 70, coins: 1 })).body.boards).toMatchObject([
      { value: 60, rank: 2 },
      { value: 1, previousRank: null },
    ]);
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it("reads no more rows than that player's runs", async () => {
    const { run, voidRun } = await scoringLeague(service, [COINS]);
    await Promise.all(Array.from({ length: 300 }, (_, n) => run(`Other ${n % 100}`, { coins: n })));
    const ids: string[] = [];
    for (const coins of [1, 2, 3]) ids.push((await run('Ada', { coins })).body.id);

    const statements: [string, unknown][] = [];
    const { transaction } = Database.prototype;
    const spy = jest.spyOn(Database.prototype, 'transaction').mockImplementation(function (
      this: Database,
      work,
      ...rest
    ) {
      const noting = (sql) =>
        work({
          query(text, values, options) {
            statements.push([text, values]);
            return sql.query(text, values, options);
          },
        });
      return transaction.call(this, noting, ...rest);
    });
    expect((await voidRun(ids[1]!)).status).toBe(201);
    spy.mockRestore();

    const reads = statements.filter(([text]) => /^SELECT.*FROM score/s.test(text));
    expect(reads.length).toBeGreaterThan(1);
    for (const [text, values] of reads)
      expect(await rowsReadBy(service, text, values)).toBeLessThanOrEqual(3);
  });
});

describe('the history of scores', () => {
  it("keeps nothing of an erased player's metadata", async () => {
    const { league, send, run, voidRun } = await scoringLeague(service, [COINS]);
    const keyed = (key: string) => ({ headers: { 'idempotency-key': key.repeat(20) } });
    const { id, playerId } = (
      await run('Ada', { coins: 1 }, { ref: 'r', metadata: { car: 'vermilion' } }, keyed('a'))
    ).body;
    await run('Ada', { coins: 2 }, { metadata: { car: 'vermilion' } });
    await voidRun(id, keyed('b'));
    expect(await tablesHolding(service, 'vermilion')).toEqual(['texts']);

    expect((await send('POST', `/players/${playerId}/erasures`)).status).toBeLessThan(300);
    expect(await tablesHolding(service, 'vermilion')).toEqual([]);
    expect((await voidRun(id, keyed('b'))).body).not.toHaveProperty('metadata');
    expect((await run('Bo', { coins: 1 })).body.boards[0].rank).toBe(1);
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('comes back from a backup, with its refs', async () => {
    const { league, run } = await scoringLeague(service, [{ ...COINS, period: 'monthly' }]);
    const first = (await run('Ada', { coins: 3 }, { ref: 'r', metadata: { a: 'x'.repeat(1992) } })).body;
    const backup = (await service.request('GET', `/v1/leagues/${league.slug}/backup`)).text;
    await league.configure({ closed: true });
    await service.request('DELETE', `/v1/leagues/${league.slug}`);
    await service.service.app.get(Restores).restore(fileWith(backup));

    expect((await run('Ada', { coins: 3 }, { ref: 'r' })).body).toMatchObject({
      id: first.id,
      boards: first.boards,
    });
    expect((await run('Bo', { coins: 2 })).body.boards[0].rank).toBe(2);
    expect((await run('Ada', { coins: 1 })).body.boards[0].value).toBe(4);
    expect((await league.audit()).problems).toEqual([]);
  });

  it('shows a forged score or void, though the chain is hashed anew', async () => {
    const { league, run, voidRun } = await scoringLeague(service, [{ ...LAP, period: 'monthly' }]);
    const { id: keyId } = await league.issueKey({ role: 'auditor' });
    await run('Ada', { lap: 60 });
    await voidRun((await run('Ada', { lap: 50 })).body.id);
    await run('Bo', { lap: 55 });
    const forged = async (type: string, forge: (event) => unknown, nth = -1) =>
      (
        await problemsAfter(league, (events) => forge(events.filter((event) => event.type === type).at(nth)))
      ).join();

    expect(await forged('ScoreRecorded', () => undefined)).toBe('');
    expect(await forged('ScoreRecorded', ({ data }) => (data.scores[0].value = 1))).toContain(
      'no value below 20',
    );
    expect(await forged('ScoreRecorded', ({ data }) => (data.scores[0].period = '2020-01'))).toContain(
      'which the rules give',
    );
    expect(
      await forged('ScoreRecorded', ({ data }) => (data.scores[0].endsAt = '2099-01-01T00:00:00.000Z'), 0),
    ).toContain('No time zone');
    expect(await forged('ScoreRecorded', (event) => (event.actor = `key:${keyId}`), 1)).toContain(
      'had no right',
    );
    expect(await forged('ScoreVoided', ({ data }) => (data.scores[0].remains.value = 30_000))).toContain(
      "the player's runs",
    );
    expect(await forged('ScoreVoided', ({ data }) => (data.scoreId = keyId))).toContain('names no run');
  });

  it.each([
    'UPDATE score_entries SET sort_value = 1',
    'UPDATE score_counts SET players = 2',
    'UPDATE scores SET voided = 1',
  ])('is found by an audit to differ from a table after %s', async (change) => {
    const { league, run } = await scoringLeague(service, [COINS]);
    await run('Ada', { coins: 3 });
    await service.sql(`${change} WHERE league_id = $1`, [await service.leagueId(league)]);
    expect((await league.audit()).ok).toBe(false);
    await league.rebuild();
    expect((await league.audit()).ok).toBe(true);
  });
});
