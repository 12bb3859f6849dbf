import { describe, expect, it } from '@jest/globals';
import { playledger, through } from '../../support/cli.js';
import { fileWith } from '../../support/forgery.js';
import { requestsTo, skipTo } from '../../support/score-requests.js';
import { useService } from '../../support/service.js';

const service = useService();
const refused = (code) => expect.objectContaining({ code });
const lines = ({ items }) => items.map(({ rank, name, value }) => `${rank} ${name} ${value}`);
const DAY = 24 * 60 * 60;

async function race(terms = {}, settings = {}) {
  const league = await service.newLeague({ public: true, ...settings });
  const api = requestsTo(service, league);
  await api.post('/boards', {
    board: 'lap',
    title: 'Best lap',
    order: 'low',
    decimals: 3,
    show: 'time',
    ...terms,
  });
  const ids: string[] = [];
  const runs: string[] = [];
  for (const [name, group, value] of [
    ['Ada', 'Red', 61.532],
    ['Bo', 'Blue', 59.9],
    ['Cy', 'Red', 3_700],
  ] as const) {
    const { id } = await league.addPlayer({ name, group, externalId: `u-${name}` });
    ids.push(id);
    runs.push(
      (
        await api.post('/scores', {
          playerId: id,
          metadata: { car: group },
          scores: [{ board: 'lap', value }],
        })
      ).id,
    );
  }
  return { league, api, ids: ids as [string, string, string], runs };
}

describe('a score board', () => {
  it('is listed with its terms, and has a winner, groups, a search and a frame', async () => {
    const { league, api, ids, runs } = await race({ min: 0.5 });
    expect((await api.get('/boards')).items).toEqual([
      { board: 'points', type: 'points', title: 'Points', players: 3 },
      {
        board: 'lap',
        type: 'score',
        title: 'Best lap',
        players: 3,
        order: 'low',
        keep: 'best',
        decimals: 3,
        show: 'time',
        min: 0.5,
        closed: false,
      },
    ]);
    const at = (await api.get('/scores', { playerId: ids[1] })).items[0].at;
    const winner = {
      id: ids[1],
      name: 'Bo',
      externalId: 'u-Bo',
      group: 'Blue',
      rank: 1,
      value: 59.9,
      count: 1,
      scoreId: runs[1],
      at,
      metadata: { car: 'Blue' },
    };
    expect(await api.get('/winner', { board: 'lap' })).toEqual(winner);
    expect(await api.get('/winner', { board: 'lap', at: (await league.get()).head.position })).toEqual(
      winner,
    );
    expect(lines(await api.get('/boards/lap', { group: 'red' }))).toEqual(['1 Ada 61.532', '2 Cy 3700']);
    expect(lines(await api.get('/boards/lap', { q: 'c' }))).toEqual(['3 Cy 3700']);
    expect((await api.get('/groups', { board: 'lap' })).items).toEqual([
      { group: 'Blue', players: 1, mean: 59.9 },
      { group: 'Red', players: 2, mean: 1880.766 },
    ]);
    await api.send('PATCH', '/boards/lap', { title: 'Fastest' });
    await league.configure({ homeBoard: 'lap' });
    expect(await api.get('/embed')).toMatch(/Fastest.*Time.*0:59\.900.*1:01\.532.*1:01:40\.000/s);
  });

  it('refuses what it does not offer', async () => {
    const { api, ids } = await race();
    await api.post('/boards', { board: 'week', period: 'weekly' });
    for (const [path, query, code] of [
      ['/boards/lap', { period: 'previous' }, 'invalid-request'],
      ['/boards/points', { period: '2027-01' }, 'invalid-request'],
      ['/boards/week', { period: '2027-01' }, 'invalid-request'],
      ['/boards/week', { period: '2027-W53' }, 'invalid-request'],
      ['/boards/lap', { from: 0 }, 'invalid-request'],
      ['/boards/lap', { players: Array(201).fill(ids[0]) }, 'invalid-request'],
      ['/export', { board: 'lap', format: 'players.txt' }, 'invalid-request'],
      ['/boards/week', { around: ids[0] }, 'player-not-found'],
      ['/winner', { board: 'week' }, 'no-winner'],
      ['/boards/laps', {}, 'board-not-found'],
      ['/boards/%00', {}, 'board-not-found'],
      ['/scores', { board: 'laps' }, 'board-not-found'],
      [`/players/${crypto.randomUUID()}/scores`, {}, 'player-not-found'],
    ] as const)
      expect([path, query, await api.get(path, query).catch((error) => error.code)]).toEqual([
        path,
        query,
        code,
      ]);
  });

  it('is exported as a table, a gradebook and offline', async () => {
    const { league, api } = await race({ period: 'monthly' });
    const table = await playledger([
      'export',
      '--board',
      'lap',
      '--format',
      'table',
      ...through(service, league),
    ]);
    expect(table.stdout.split('\n')).toEqual([
      'Rank         Time  Subscore  Runs  Name',
      '   1     0:59.900         0     1  Bo',
      '   2     1:01.532         0     1  Ada',
      '   3  1:01:40.000         0     1  Cy',
      '',
    ]);
    const file = fileWith(await (await league.archive()).text());
    const { period } = await api.get('/boards/lap');
    const offline = await playledger([
      'verify',
      file,
      '--export',
      'table',
      '--board-of',
      'lap',
      '--period',
      period,
    ]);
    expect(offline.stdout).toBe(table.stdout);
    expect(await api.get('/export', { board: 'lap', format: 'gradebook.csv', group: 'Blue' })).toBe(
      'External id,Name,Group,Rank,Time,Subscore,Runs\r\nu-Bo,Bo,Blue,1,59.9,0,1\r\n',
    );
  });

  it('keeps a snapshot through a void, a ban and a new zone, which an ended period does not', async () => {
    const year = skipTo(service, '06-10T20:00Z');
    const { league, api, ids, runs } = await race({ period: 'daily' });
    const all = lines(await api.get('/boards/lap'));
    const { next } = await api.get('/boards/lap', { limit: 2 });
    await league.takeSnapshot('then');
    await league.configure({ timeZone: 'Asia/Tokyo' });
    await league.takeSnapshot('moved');
    service.clock.skip(2 * DAY);
    expect(await api.get('/boards/lap')).toMatchObject({ period: `${year}-06-13`, items: [], total: 0 });
    expect(await api.get('/boards/lap', { at: `${year}-06-12` })).toMatchObject({
      period: `${year}-06-12`,
      items: [],
    });
    expect(lines(await api.get('/boards/lap', { cursor: next }))).toEqual(['3 Cy 3700']);
    await api.post(`/scores/${runs[0]}/voids`, { note: 'Cut a corner' });
    await api.post(`/players/${ids[1]}/bans`, { note: 'Cheated' });
    expect(lines(await api.get('/boards/lap', { period: `${year}-06-10` }))).toEqual(['1 Cy 3700']);
    for (const at of ['snapshot:then', 'snapshot:moved'])
      expect(lines(await api.get('/boards/lap', { at }))).toEqual(all);
  });

  it('shows neither the name nor the metadata of an erased player in its past', async () => {
    const { league, api, ids } = await race();
    const at = (await league.get()).head.position;
    await api.get('/boards/lap', { at });
    await league.erasePlayer(ids[1]);
    for (const shown of [await api.get('/boards/lap', { at }), await api.get('/scores')])
      expect(JSON.stringify(shown)).not.toMatch(/Bo"|Blue/);
  });

  it('is named in the summaries of a stream', async () => {
    const { league, api, ids } = await race();
    await api.post('/boards', { board: 'coins' });
    const after = (await league.get()).head.position;
    await api.post('/scores', { playerId: ids[0], scores: [{ board: 'coins', value: 1 }] });
    const [stop, summaries] = [new AbortController(), [] as object[]];
    const onSummary = (summary) => void (summaries.push(summary), stop.abort());
    expect(await league.follow({ after, about: [], onSummary, signal: stop.signal }).next()).toMatchObject({
      done: true,
    });
    expect(summaries).toMatchObject([{ types: ['ScoreRecorded'], boards: ['coins'] }]);
  });
});

describe('the list of runs', () => {
  it('is newest first, pages, and takes a board, a player and a stretch of the log', async () => {
    const { league, api, ids, runs } = await race();
    await api.post('/boards', { board: 'coins' });
    const from = (await league.get()).head.position;
    const scores = [
      { board: 'coins', value: 4, subscore: 2 },
      { board: 'lap', value: 70.25 },
    ];
    const { id } = await api.post('/scores', { playerId: ids[0], scores: scores.toReversed() });
    const { receipt, ...voided } = await api.post(`/scores/${id}/voids`, { note: 'Twice' });
    const page = await api.get('/scores', { limit: 2 });
    expect(page.items[0]).toEqual({ ...voided, scores, voided: true, name: 'Ada' });
    expect(page.items[1]).toMatchObject({ id: runs[2], voided: false, metadata: { car: 'Red' } });
    const found = async (query) => (await api.get('/scores', query)).items.map((run) => run.id);
    expect(await found({ cursor: page.next })).toEqual([runs[1], runs[0]]);
    expect(await found({ playerId: 'ext:u-Ada' })).toEqual([id, runs[0]]);
    expect(await found({ board: 'coins' })).toEqual([id]);
    expect(await found({ board: 'coins', playerId: ids[1] })).toEqual([]);
    expect(await found({ from })).toEqual([id]);
    expect(await found({ to: from, board: 'lap' })).toEqual(runs.toReversed());
  });
});

describe('on every type of board', () => {
  async function everyBoard() {
    const made = await race({}, { outsideGames: [{ kind: 'chess', title: 'Chess' }] });
    const [ada, bo, cy] = made.ids;
    const sides = [bo, ada, cy].map((id, index) => ({ playerIds: [id], place: index + 1 }));
    await made.league.enterResult({ kind: 'chess', sides });
    await made.api.post(`/players/${bo}/awards`, { points: 9, ref: 'first' });
    await made.api.post(`/players/${ada}/awards`, { points: 5, ref: 'second' });
    return { ...made, at: (await made.league.get()).head.position };
  }
  const BOARDS = ['points', 'chess', 'lap'];

  it('friends are ranked among themselves', async () => {
    const { api, ids, at } = await everyBoard();
    const players = [ids[2], 'ext:u-Ada', 'ext:nobody', crypto.randomUUID(), ids[2]];
    for (const path of ['/leaderboard', ...BOARDS.map((board) => `/boards/${board}`)]) {
      for (const query of [{ players }, { players, at }]) {
        const first = await api.get(path, { ...query, limit: 1 });
        expect(first).toMatchObject({ total: 2, items: [{ name: 'Ada', rank: 1, overallRank: 2 }] });
        expect(await api.get(path, { ...query, cursor: first.next })).toMatchObject({
          items: [{ name: 'Cy', rank: 2, overallRank: 3 }],
          next: null,
        });
      }
    }
  });

  it('external ids are shown to those who may use them, and to nobody who asks at the same moment', async () => {
    const { league, api, ids, at } = await everyBoard();
    const keyOf = async (terms) => (await api.post('/keys', terms)).key;
    const keys = [
      await keyOf({ role: 'scorer', externalIds: true }),
      await keyOf({ role: 'scorer' }),
      await keyOf({ role: 'auditor' }),
      await keyOf({ role: 'player', playerId: ids[1] }),
      null,
    ];
    const reads = BOARDS.flatMap((board) => [
      [`/boards/${board}`, {}],
      [`/boards/${board}`, { at }],
      ['/winner', { board }],
      ['/export', { board, format: 'json' }],
    ]);
    for (const [path, query] of [...reads, ['/leaderboard', {}], [`/players/${ids[1]}/scores`, {}]] as [
      string,
      never,
    ][]) {
      const answers = await Promise.all(keys.map((key) => requestsTo(service, league, key).get(path, query)));
      const shows = answers.map((answer) => JSON.stringify(answer).includes('"externalId":"u-Bo"'));
      expect([path, query, shows]).toEqual([path, query, [true, false, true, false, false]]);
    }
  });

  it('a ban takes a player off until it is lifted, and leaves the past as it was', async () => {
    const { league, api, ids, at } = await everyBoard();
    const read = (query = {}) =>
      Promise.all(BOARDS.map(async (board) => (await api.get(`/boards/${board}`, query)).items));
    const [before, past] = [await read(), await read({ at })];
    await api.post(`/players/${ids[1]}/bans`, { note: 'Cheated' });
    const without = (boards) =>
      boards.map((rows) => rows.slice(1).map((row) => ({ ...row, rank: row.rank - 1 })));
    expect(await read()).toEqual(without(before));
    await expect(read({ around: ids[1] })).rejects.toEqual(refused('player-not-found'));
    expect(await read({ players: ids[1] })).toEqual([[], [], []]);
    expect((await league.takeSnapshot('during')).players).toBe(2);
    await api.send('DELETE', `/players/${ids[1]}/bans`);
    expect(await read()).toEqual(before);
    expect(await read({ at })).toEqual(past);
    expect(await read({ at: 'snapshot:during' })).toEqual(without(past));
    expect((await league.audit()).problems).toEqual([]);
  });
});

it('lists a voided run and a ban in the report, with who and why', async () => {
  const { league, ids, runs } = await race();
  await league.scores.void(runs[0], 'Through the wall');
  await league.banPlayer(ids[1], 'Edited the game');
  const report = await (await league.report()).text();
  expect(report).toMatch(/Void of a run: 61\.532 on [^<]*lap[^<]*<br><bdi>Ada<\/bdi><td>.*Through the wall/);
  expect(report).toMatch(/Ban<br><bdi>Bo<\/bdi><td>.*Edited the game/);
});
