import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, jest } from '@jest/globals';
import { everyItem } from '../../../src/client/index.js';
import { Ladder } from '../../../src/domain/ratings/ladder.js';
import { collect } from '../../../web/src/data/collect.js';
import { newFolder, playledger } from '../../support/cli.js';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { useService } from '../../support/service.js';

const service = useService();
const refused = (code) => expect.objectContaining({ code });

/** What the work gives, and how many rating entries the service folded for it. */
async function withFolds<T>(work: () => Promise<T>): Promise<[T, number]> {
  const apply = jest.spyOn(Ladder.prototype, 'apply');
  try {
    return [await work(), apply.mock.calls.length];
  } finally {
    apply.mockRestore();
  }
}

const DAY = 24 * 60 * 60;

async function club(settings = {}) {
  const league = await service.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }], ...settings });
  const ids: string[] = [];
  for (const [index, name] of ['Ada', 'Bo', 'Cy', 'Dee'].entries())
    ids.push((await league.addPlayer({ name, group: index < 2 ? 'Red' : 'Blue' })).id);
  const result = (...winners: string[]) => ({
    kind: 'chess',
    sides: winners.map((id, index) => ({ playerIds: [id], place: index + 1 })),
  });
  const ratings = async (query?) =>
    (await league.ratingBoard('chess', query)).items.map(
      ({ name, rank, rating }) => `${rank} ${name} ${rating}`,
    );
  return { league, ids: ids as [string, string, string, string], result, ratings };
}

describe('a rating board', () => {
  it('has ranks, pages, groups, a past, and the same bytes offline, and forgets a voided game', async () => {
    const {
      league,
      ids: [ada, bo, cy, dee],
      result,
      ratings,
    } = await club({ public: true });
    const first = await league.enterResult({ ...result(ada, bo), note: 'A close one' });
    expect(first).toMatchObject({
      status: 'finished',
      note: 'A close one',
      seats: [{ result: 'win', delta: 0, points: 100 }, { result: 'loss' }],
    });
    await league.enterResult(result(cy, dee));
    const both = ['1 Ada 1190', '1 Cy 1190', '3 Bo 874', '3 Dee 874'];
    expect(await ratings()).toEqual(both);
    expect(
      (await collect(everyItem(({ cursor }) => league.ratingBoard('chess', { cursor, limit: 1 })))).map(
        ({ id }) => id,
      ),
    ).toEqual([ada, cy, bo, dee]);
    const around = await league.ratingBoard('chess', { around: bo, limit: 1 });
    expect(await ratings({ cursor: around.previous, limit: 1 })).toEqual(['1 Cy 1190']);
    expect(await ratings({ group: 'blue' })).toEqual(['1 Cy 1190', '2 Dee 874']);
    expect((await league.groups({ board: 'chess' })).items).toMatchObject([
      { players: 2, mean: 1032 },
      { players: 2, mean: 1032 },
    ]);
    expect((await league.boards()).items).toEqual([
      { board: 'points', type: 'points', title: 'Points', players: 4 },
      { board: 'chess', type: 'rating', title: 'Chess', players: 4 },
    ]);
    expect((await league.ratingsOf(bo)).items).toMatchObject([
      { board: 'chess', rank: 3, games: [{ gameId: first.id, rating: 874, change: -126 }] },
    ]);
    expect(
      (await service.request('GET', `/v1/leagues/${league.slug}/embed?board=chess`, { key: null })).text,
    ).toContain('<bdi>Ada</bdi></td><td>1,190');

    await league.takeSnapshot('before');
    await league.enterResult(result(ada, cy));
    await league.removePlayer(bo);
    await league.voidGame(first.id, 'Never played');
    const other = await club();
    for (const pair of [
      [2, 3],
      [0, 2],
    ])
      await other.league.enterResult(other.result(...pair.map((seat) => other.ids[seat]!)));
    expect(await ratings()).toEqual(await other.ratings());
    expect(await ratings({ at: 'snapshot:before' })).toEqual(both);

    const file = join(newFolder(), 'archive');
    writeFileSync(file, await (await league.archive()).text());
    const { stdout } = await playledger(['verify', file, '--export', 'json', '--board-of', 'chess']);
    expect(stdout).toBe(await (await league.exportBoard({ board: 'chess', format: 'json' })).text());
    expect(await problemsOfAudits(league)).toEqual([]);
    await expect(league.ratingBoard('go')).rejects.toEqual(refused('board-not-found'));
  });

  it('folds a past board from near it, and gives what the live board was, on each side of a void', async () => {
    const { league, ids, result } = await club();
    const boards = [];
    const gameIds = [];
    for (let round = 0; round < 13; round++) {
      const games = Array.from({ length: 50 }, (_, n) => result(ids[n % 4], ids[(n + 1 + (round % 3)) % 4]));
      gameIds.push(...(await Promise.all(games.map(async (game) => (await league.enterResult(game)).id))));
      if (round === 11) await league.voidGame(gameIds[450], 'Never played');
      boards.push(await league.ratingBoard('chess'));
    }
    await league.addPlayer('Eve');
    const foldsOf = async (round: number) => {
      const [past, folds] = await withFolds(() =>
        league.ratingBoard('chess', { at: boards[round].position }),
      );
      expect(past.items).toEqual(boards[round].items);
      return folds;
    };

    expect(await foldsOf(12)).toBe(651);
    // The copy at 500 passes over the voided game, so it fits only the boards after the void.
    expect([await foldsOf(10), await foldsOf(11), await foldsOf(9)]).toEqual([550, 101, 0]);
  });
});

describe('a player’s report', () => {
  it('counts once each other side has confirmed it, and not if it is rejected or runs out', async () => {
    const {
      league,
      ids: [ada, bo, cy, dee],
      result,
      ratings,
    } = await club({ turnSeconds: 60 });
    const [asAda, asBo, asCy, asDee] = await Promise.all(
      [ada, bo, cy, dee].map((id) => service.as(league, 'player', id)),
    );
    await expect(asDee!.enterResult(result(ada, bo))).rejects.toEqual(refused('forbidden'));
    const { id } = await asAda!.enterResult({
      kind: 'chess',
      sides: [
        { playerIds: [ada], place: 1, score: '3½' },
        { playerIds: [bo], place: 1 },
        { playerIds: [cy], place: 3 },
      ],
    });
    await expect(asAda!.confirmResult(id)).rejects.toEqual(refused('not-your-turn'));
    await expect(asDee!.confirmResult(id)).rejects.toEqual(refused('not-seated'));
    expect(await asBo!.confirmResult(id)).toMatchObject({
      status: 'reported',
      toMove: [cy],
      sides: [{ score: '3½' }, {}, {}],
    });
    expect(await ratings()).toEqual([]);
    expect((await asCy!.confirmResult(id)).seats.map((seat) => seat.result)).toEqual(['tie', 'tie', 'loss']);

    expect((await asBo!.rejectResult((await asAda!.enterResult(result(ada, bo))).id)).status).toBe(
      'cancelled',
    );
    const late = await asAda!.enterResult(result(ada, bo));
    service.clock.skip(61);
    await expect(asBo!.confirmResult(late.id)).rejects.toEqual(refused('game-over'));
    expect((await league.ratingBoard('chess')).items.map(({ played }) => played)).toEqual([1, 1, 1]);
    await league.erasePlayer(bo);
    expect((await league.game(id)).sides![0]!.score).toBeUndefined();
    expect(await problemsOfAudits(league)).toEqual([]);
  });
});

describe('an award', () => {
  it('pays once for each ref, keeps the best of scores sent at once, and makes this week’s board', async () => {
    const {
      league,
      ids: [ada, bo],
    } = await club({ startingPoints: 0 });
    const scorer = await service.as(league, 'scorer');
    await Promise.all([900, 1000].map((best) => scorer.award(ada, { ref: `run-${best}`, best })));
    const from = (await league.get()).head.position;
    const post = (json) =>
      service.request('POST', `/v1/leagues/${league.slug}/players/${bo}/awards`, { json });
    const [first, repeat, other] = [
      await post({ ref: 'secret-ref', points: 30 }),
      await post({ ref: 'secret-ref', points: 30 }),
      await post({ ref: 'secret-ref', points: 31 }),
    ];
    expect([first.status, repeat.status, repeat.body.points, other.body.code]).toEqual([
      201,
      200,
      30,
      'idempotency-key-reused',
    ]);
    await league.correctPoints(ada, { delta: 500, note: 'No gain' });
    expect((await league.leaderboard({ from, limit: 2 })).items).toMatchObject([
      { name: 'Bo', gain: 30, rank: 1 },
      { gain: 0, rank: 2 },
    ]);
    expect((await league.statement(ada)).items.at(-2)).toMatchObject({ reason: 'award', points: 1000 });
    expect(await (await league.archive()).text()).not.toMatch(/secret-ref|"record":"award"/);
    expect(
      (await (await service.client().backup(league.slug)).text()).match(/"record":"award"/g),
    ).toHaveLength(3);
    await expect(scorer.correctPoints(bo, { delta: 1, note: 'No' })).rejects.toEqual(refused('forbidden'));
    await league.configure({ closed: true });
    await expect(scorer.award(bo, { ref: 'late', points: 1 })).rejects.toEqual(refused('league-closed'));
    expect(await problemsOfAudits(league)).toEqual([]);
  });
});

describe('a season', () => {
  const inSeconds = (seconds) => new Date(service.clock.nowMs() + seconds * 1000).toISOString();

  it('ends exactly, though the service was down, and a forged end is caught', async () => {
    const {
      league: before,
      ids: [ada, bo, cy, dee],
      result,
    } = await club({ turnSeconds: 50 });
    const early = await before.placeBid({ kind: 'word-zap', playerId: cy, bid: 5, seats: 2 });
    await before.joinGame(early.id, dee);
    await before.configure({ turnSeconds: 200 });
    const chess = await before.enterResult(result(bo, ada));
    const { endsAt } = await before.scheduleSeason({
      label: 'spring',
      endsAt: inSeconds(100),
      then: 'reset',
    });
    await expect(before.takeSnapshot('spring')).rejects.toEqual(refused('snapshot-exists'));
    const parked = await before.placeBid({ kind: 'rock-paper-scissors', playerId: ada, bid: 30 });
    expect(parked.deadline).toBe(endsAt);
    const duel = await before.queue({ kind: 'rock-paper-scissors-duel', playerId: ada, bid: 7 });
    await before.queue({ kind: 'rock-paper-scissors-duel', playerId: bo, bid: 7 });
    await before.tournaments.create({
      label: 'cup',
      kind: 'word-zap',
      format: 'swiss',
      playerIds: [ada, bo],
    });
    await before.tournaments.start('cup');

    await service.stop();
    service.clock.skip(DAY);
    await service.start();
    const [league, other] = [
      service.client().league(before.slug),
      (await service.anotherInstance()).client().league(before.slug),
    ];
    const late = await Promise.allSettled([league, other].map((each) => each.throwHand(parked.id, 'rock')));
    expect(late).toMatchObject([{ reason: { code: 'game-over' } }, { reason: { code: 'game-over' } }]);

    expect(
      await Promise.all([early, parked, duel].map(async ({ id }) => (await league.game(id)).endedBy)),
    ).toEqual(['timeout', 'season', 'season']);
    expect((await league.tournaments.get('cup')).status).toMatch(/^(running|finished)$/);
    expect((await league.leaderboard({ at: 'snapshot:spring' })).items.map(({ points }) => points)).toEqual([
      105, 100, 95, 70,
    ]);
    expect((await league.leaderboard()).items.map(({ points, played }) => points + played)).toEqual([
      100, 100, 100, 100,
    ]);
    expect([
      (await league.ratingBoard('chess')).total,
      (await league.ratingBoard('chess', { at: 'snapshot:spring' })).total,
    ]).toEqual([0, 2]);
    expect((await league.seasons()).items).toMatchObject([
      { label: 'spring', status: 'ended', winners: [{ board: 'points' }, { board: 'chess', name: 'Bo' }] },
    ]);
    expect((await league.statement(ada)).items.map(({ delta }) => delta)).toEqual([100, -30, 30]);
    await expect(league.voidGame(chess.id, 'Too late')).rejects.toEqual(refused('not-voidable'));
    expect(await problemsOfAudits(league)).toEqual([]);

    const indexOf = (events, type) => events.findIndex((event) => event.type === type);
    expect(await problemsAfter(league, () => undefined)).toEqual([]);
    expect(await problemsAfter(league, (events) => events.splice(indexOf(events, 'PlayerReset'), 1))).toEqual(
      [expect.stringContaining('Not every player was reset')],
    );
    expect(
      await problemsAfter(
        league,
        (events) => (events[indexOf(events, 'SeasonScheduled')].data.endsAt = '2099-01-01T00:00:00.000Z'),
      ),
    ).toContainEqual(expect.stringContaining('No season has reached its end'));
  });

  it.each([
    ['reset', 2],
    ['continue', 8],
  ])(
    'finds the winners of seasons that %s with one fold of the games that count',
    async (then, foldsOfLast) => {
      const { league, ids, result } = await club();
      for (const [number, id] of ids.entries()) {
        await league.scheduleSeason({
          label: `s${number}`,
          endsAt: new Date(service.clock.nowMs() + 3_600_000).toISOString(),
          then,
        });
        for (let game = 0; game < 2; game++) await league.enterResult(result(id, ids[(number + 3) % 4]));
        service.clock.skip(DAY);
      }
      await league.addPlayer('Eve');
      const [newest, folds] = await withFolds(() => league.seasons({ limit: 1 }));
      const [older, foldsOfOlder] = await withFolds(() => league.seasons({ cursor: newest.next }));

      expect([folds, foldsOfOlder]).toEqual([foldsOfLast, 6]);
      expect(
        [...newest.items, ...older.items].map(
          ({ label, winners }) => `${label} ${winners.map(({ name }) => name)}`,
        ),
      ).toEqual(['s3 Dee', 's2 Cy', 's1 Bo', 's0 Ada']);
    },
  );

  it('has winners only on the boards on which something counted in it', async () => {
    const {
      league,
      ids: [ada, bo],
      result,
    } = await club();
    const duel = async (bid) => {
      const { id } = await league.placeBid({
        kind: 'rock-paper-scissors-duel',
        playerId: ada,
        bid,
        seats: 2,
      });
      await league.joinGame(id, bo);
      await league.resign(id, bo);
      return id;
    };
    let staked = '';
    const weeks = [
      () => league.correctPoints(bo, { delta: 1, note: 'No game' }),
      () => league.enterResult(result(bo, ada)),
      () => duel(0),
      async () => {
        await league.voidGame(await duel(5), 'Never played');
        await league.voidGame((await league.enterResult(result(ada, bo))).id, 'Never played');
      },
      async () => (staked = await duel(5)),
      () => league.voidGame(staked, 'After its season'),
      () => league.award(ada, { ref: 'no best', best: 1 }),
      () => league.award(ada, { ref: 'a prize', points: 9 }),
    ];
    await league.scheduleSeason({
      label: 'week',
      endsAt: inSeconds(DAY),
      then: 'continue',
      repeat: 'weekly',
    });
    for (const week of weeks) {
      await week();
      service.clock.skip(7 * DAY);
    }
    await league.callOffSeason('week');

    const seasons = await collect(everyItem(({ cursor }) => league.seasons({ cursor, limit: 2 })));
    expect(
      seasons.reverse().map(({ winners }) => winners.map(({ board, name }) => `${board} ${name}`)),
    ).toEqual([[], ['chess Bo'], [], [], ['points Ada'], [], [], ['points Ada']]);
  });

  it('repeats only by the league’s clock, and stays on a month’s last day', async () => {
    const { league } = await club();
    const plan = {
      label: 'month',
      endsAt: '2089-03-01T00:00+01:00',
      then: 'continue',
      repeat: 'monthly',
    } as const;
    await expect(league.scheduleSeason(plan)).rejects.toMatchObject({
      code: 'invalid-request',
      message: expect.stringContaining('timeZone'),
    });
    expect((await league.scheduleSeason({ ...plan, repeat: undefined })).endsAt).toBe(
      '2089-02-28T23:00:00.000Z',
    );
    await league.callOffSeason('month');

    await league.scheduleSeason({ ...plan, endsAt: '2089-02-28T23:00Z' });
    service.clock.skip((Date.parse('2089-03-01T00:00Z') - service.clock.nowMs()) / 1000);
    await league.addPlayer({ name: 'Eve' });
    expect((await league.get()).season?.endsAt).toBe('2089-03-31T23:00:00.000Z');
    await league.callOffSeason('month');
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('repeats at the same time on the wall across a change to summer time, and dates go by the league’s zone', async () => {
    const {
      league,
      ids: [ada],
    } = await club({ timeZone: 'Europe/Berlin' });
    await league.scheduleSeason({
      label: 'week',
      endsAt: '2090-03-24T16:00+01:00',
      then: 'continue',
      repeat: 'weekly',
    });
    service.clock.skip((Date.parse('2090-03-31T22:30Z') - service.clock.nowMs()) / 1000);
    await league.correctPoints(ada, { delta: 1, note: 'On the first of April, in Berlin' });
    expect((await league.seasons()).items.map(({ label, endsAt }) => `${label} ${endsAt}`)).toEqual([
      'week-3 2090-04-07T14:00:00.000Z',
      'week-2 2090-03-31T14:00:00.000Z',
      'week-1 2090-03-24T15:00:00.000Z',
    ]);
    expect([
      (await league.winner({ at: '2090-03-31' })).points,
      (await league.winner({ at: '2090-04-01' })).points,
    ]).toEqual([100, 101]);
    await expect(league.takeSnapshot('week-9')).rejects.toEqual(refused('snapshot-exists'));

    const moved = {
      label: 'week',
      endsAt: '2090-04-03T09:00+02:00',
      then: 'continue',
      repeat: 'weekly',
    } as const;
    const coming = async () => (await league.get()).season;
    await expect(league.scheduleSeason(moved)).rejects.toEqual(refused('snapshot-exists'));
    await expect(
      league.scheduleSeason({ ...moved, endsAt: '2020-01-01T00:00Z', replace: true }),
    ).rejects.toMatchObject({ code: 'invalid-request' });
    expect(await coming()).toEqual({ label: 'week-3', endsAt: '2090-04-07T14:00:00.000Z' });
    expect((await league.scheduleSeason({ ...moved, replace: true })).label).toBe('week-3');
    service.clock.skip(3 * DAY);
    await league.addPlayer('Eve');
    expect(await coming()).toEqual({ label: 'week-4', endsAt: '2090-04-10T07:00:00.000Z' });
    await league.callOffSeason('week-4');
    expect((await league.scheduleSeason({ ...moved, endsAt: '2090-04-11T09:00Z' })).label).toBe('week-4');
    await league.callOffSeason('week');
    expect(await problemsOfAudits(league)).toEqual([]);
  });
});
