import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { renderSheet } from '../../../src/formats/sheet.js';
import { Backups } from '../../../src/modules/history/backups/backups.js';
import { Restores } from '../../../src/modules/history/backups/restores.js';
import { verifyArchive } from '../../../src/verifier/verify-archive.js';
import { chance } from '../../faults/chance.js';
import { fileWith } from '../../support/forgery.js';
import { type ModelBoard, ScoreModel, valueOf } from '../../support/score-model.js';
import { requestsTo, skipTo } from '../../support/score-requests.js';
import { createStore, TestService, useService } from '../../support/service.js';

const ZONE = 'Europe/Berlin';
const DAY = 24 * 60 * 60;

const service = useService();
const elsewhere = new TestService({}, service.clock, service.seedSource);
beforeAll(async () => elsewhere.start(await createStore()));
afterAll(() => elsewhere.remove());

const figures = (items) => items.map(({ name, at, board, period, ...row }) => row);

// The first begins before summer time and a new month, and the second before a new year.
describe.each([
  [1, '03-24T11:00Z'],
  [2, '12-27T11:00Z'],
])('score boards after the random history of seed %i', (seed, start) => {
  const { between, pick, shuffled } = chance(seed, 'scores');
  const boards: ModelBoard[] = (['high', 'low'] as const).flatMap((order) =>
    (['best', 'latest', 'sum'] as const).flatMap((keep) =>
      ([undefined, 'daily', 'weekly', 'monthly'] as const).map((period) => ({
        board: `${order}-${keep}-${period ?? 'ever'}`,
        order,
        keep,
        period,
        decimals: pick([0, 1, 3, 6]),
      })),
    ),
  );
  const model = new ScoreModel(ZONE);
  const players: string[] = [];
  const moments: { position: number; ms: number; model: ScoreModel }[] = [];
  let league;
  let api: ReturnType<typeof requestsTo>;

  async function run(playerId: string) {
    const scores = shuffled(boards)
      .slice(0, between(12, 20))
      .map(({ board, decimals }) => {
        const units = pick([-2, -1, 0, 1, 1, 2, 2, 64, -4_097, between(-(10 ** 9), 10 ** 9) * 1_001]);
        return { board, units, value: valueOf(units, decimals), subscore: pick([0, 0, 0, 0, 1, -1, 70]) };
      });
    const metadata = pick([undefined, { turn: model.runs.length }]);
    const sent = { playerId, metadata, scores: scores.map(({ units, ...score }) => score) };
    const { id, boards: outcomes } = await api.post('/scores', sent);
    const ms = service.clock.nowMs();
    model.runs.push({ id, playerId, ms, metadata, scores });
    const terms = pick(boards.filter(({ board }) => scores.some((score) => score.board === board)));
    const { rank, value } = model.rows(terms, model.periodAt(terms, ms)).find((row) => row.id === playerId)!;
    expect(outcomes.find(({ board }) => board === terms.board)).toMatchObject({ rank, value });
  }

  beforeAll(async () => {
    skipTo(service, start);
    league = await service.newLeague({ timeZone: ZONE });
    api = requestsTo(service, league);
    for (const board of boards) await api.post('/boards', board);
    for (let nth = 0; nth < 9; nth++) players.push((await league.addPlayer(`Player ${nth}`)).id);
    const shown = () => players.filter((id) => !model.hidden.has(id));
    const banned: string[] = [];
    const steps = {
      run: () => run(pick(shown())),
      async void() {
        const voided = pick(model.runs.filter((other) => !other.voided));
        await api.post(`/scores/${voided.id}/voids`, { note: 'Impossible' });
        voided.voided = true;
      },
      async ban() {
        const id = pick(shown());
        await api.post(`/players/${id}/bans`, { note: 'Cheated' });
        model.hidden.add(id);
        banned.push(id);
      },
      async lift() {
        const id = banned.shift()!;
        await api.send('DELETE', `/players/${id}/bans`);
        model.hidden.delete(id);
      },
      async remove() {
        const id = pick(shown());
        await league.removePlayer(id);
        model.hidden.add(id);
      },
    };
    for (const [days, rare] of [
      [0, ['ban']],
      [4, ['ban', 'lift']],
      [4, ['remove', 'lift']],
      [1, ['ban']],
    ] as const) {
      service.clock.skip(days * DAY);
      await steps.run();
      await steps.run();
      for (const step of shuffled([...Array(16).fill('run'), 'void', 'void', ...rare])) await steps[step]();
      const { position } = (await league.get()).head;
      moments.push({ position, ms: service.clock.nowMs(), model: model.copy() });
    }
  }, 60_000);

  async function expectLiveBoards({ get }: typeof api, isThorough = false) {
    const nowMs = service.clock.nowMs();
    for (const terms of boards) {
      const back = terms.period ? pick([0, 0, 1]) : 0;
      const period = model.periodAt(terms, nowMs, back);
      const rows = model.rows(terms, period);
      const read = (query) =>
        get(`/boards/${terms.board}`, { period: back ? 'previous' : undefined, ...query });
      const whole = await read({});
      expect([terms, whole.period, whole.total, figures(whole.items)]).toEqual([
        terms,
        period,
        rows.length,
        rows,
      ]);
      if (rows.length === 0) continue;

      const [limit, index] = [between(1, 4), between(0, rows.length - 1)];
      const first = Math.max(0, Math.min(index - Math.floor((limit - 1) / 2), rows.length - limit));
      const middle = await read({ around: rows[index]!.id, limit });
      expect(figures(middle.items)).toEqual(rows.slice(first, first + limit));
      if (!isThorough) continue;

      const items = [...middle.items];
      for (let page = middle; page.next; items.push(...page.items))
        page = await read({ cursor: page.next, limit });
      for (let page = middle; page.previous; items.unshift(...page.items))
        page = await read({ cursor: page.previous, limit });
      expect(figures(items)).toEqual(rows);

      const friends = shuffled(players).slice(0, 5);
      expect(figures((await read({ players: friends })).items)).toEqual(model.rows(terms, period, friends));
    }
  }

  async function expectPastBoards({ get }: typeof api) {
    for (const terms of boards) {
      const { position, ms, model: then } = pick(moments);
      const friends = pick([undefined, shuffled(players).slice(0, 6)]);
      const period = then.periodAt(terms, ms);
      const read = (query) => get(`/boards/${terms.board}`, { players: friends, limit: 4, ...query });
      const items: object[] = [];
      for (let page = await read({ at: position }); ; page = await read({ cursor: page.next })) {
        expect([page.position, page.period]).toEqual([position, period]);
        items.push(...page.items);
        if (!page.next) break;
      }
      expect([terms, figures(items)]).toEqual([terms, then.rows(terms, period, friends)]);
      if (period === undefined) continue;
      expect(figures((await read({ period, limit: 50 })).items)).toEqual(model.rows(terms, period, friends));
    }
  }

  it('agree with the model in ranks, pages both ways, rows around a player, and friends', () =>
    expectLiveBoards(api, true));

  it('agree with it in the past, and in ended periods', () => expectPastBoards(api));

  it('agree with it in each player’s rows, and in the list of boards', async () => {
    const now = boards
      .toSorted((a, b) => (a.board < b.board ? -1 : 1))
      .map((terms) => ({ terms, rows: model.rows(terms, model.periodAt(terms, service.clock.nowMs())) }));
    for (const id of players) {
      const { items } = await api.get(`/players/${id}/scores`);
      expect(figures(items)).toEqual(now.flatMap(({ rows }) => rows.filter((row) => row.id === id)));
    }
    const listed = (await api.get('/boards')).items.slice(1);
    expect(listed.map(({ board, players }) => [board, players])).toEqual(
      now.map(({ terms, rows }) => [terms.board, rows.length]),
    );
  });

  it('are exported offline as the service exports them', async () => {
    const file = fileWith(await (await league.archive()).text());
    for (const terms of boards.filter((_, index) => index % 8 < 4 === (seed === 1))) {
      const { position, ms, model: then } = pick(moments);
      const back = terms.period ? between(0, 1) : 0;
      const period = back ? 'previous' : undefined;
      const offline = await verifyArchive(file, {
        wantBoard: true,
        boardOf: terms.board,
        at: String(position),
        boardPeriod: period,
      });
      expect(offline.report.problems).toEqual([]);
      const exported = JSON.parse([...renderSheet('json', offline.board!.sheet!)].join(''));
      expect(exported).toEqual(
        await api.get('/export', { board: terms.board, format: 'json', at: position, period }),
      );
      expect(figures(exported.players)).toEqual(
        then
          .rows(terms, then.periodAt(terms, ms, back))
          .map(({ id, rank, value, subscore = 0, count }) => ({ id, rank, value, subscore, count })),
      );
    }
  });

  it('agree with it after a rebuild', async () => {
    await league.rebuild();
    await expectLiveBoards(api);
    await expectPastBoards(api);
  });

  it('agree with it after a restore', async () => {
    let backup = '';
    await service.service.app
      .get(Backups)
      .backUp({ league: league.slug, write: async (text) => void (backup += text) });
    await elsewhere.service.app.get(Restores).restore(fileWith(backup));
    await expectLiveBoards(requestsTo(elsewhere, league));
    await expectPastBoards(requestsTo(elsewhere, league));
  });
});
