import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { useService } from '../../support/service.js';
import { BoardModel } from '../../support/board-model.js';
import { addPlayers, allEvents, playersTxt } from '../../support/league-steps.js';
import { outcome } from '../../support/outcomes.js';

const service = useService();

/** A league of the players P1, P2… with these points. */
async function leagueOf(...points: number[]) {
  const league = await service.newLeague();
  await league.importPlayers(
    Buffer.from(points.map((total, at) => `P${at + 1}\n0 0 0 0 ${total}\n`).join('')),
  );
  return league;
}

const names = ({ items }) => items.map(({ name }) => name).join(' ');
const idOf = async (league, name) => (await league.playerNamed(name)).id;
const exported = async (league, format) => (await league.exportBoard({ format })).text();

async function pagesOf(fetchPage) {
  const pages = [await fetchPage()];
  while (pages.at(-1).next) pages.push(await fetchPage(pages.at(-1).next));
  return pages;
}

/** The whole board, as met on the way up and down from the page around a player. */
async function boardFrom(league, query) {
  const { limit } = query;
  const pages = [await league.leaderboard(query)];
  while (pages[0].previous) pages.unshift(await league.leaderboard({ limit, cursor: pages[0].previous }));
  while (pages.at(-1).next) pages.push(await league.leaderboard({ limit, cursor: pages.at(-1).next }));
  expect(pages.filter(({ items }) => items.length === 0)).toEqual([]);
  return pages.flatMap(({ items }) => items);
}

/** Each player's rank, in the order of the board, once every route that gives a rank has agreed on it. */
async function agreedRanks(league) {
  const { items: board, position, total } = await league.leaderboard();
  const ranks = (rows) => Object.fromEntries(rows.map(({ name, rank }) => [name, rank]));
  const paged = async (query) =>
    (await pagesOf((cursor) => league.leaderboard({ ...query, cursor }))).flatMap(({ items }) => items);
  const eachPlayer = (read) => Promise.all(board.map(read));
  const csvRows = (await exported(league, 'csv')).trim().split('\r\n').slice(1);

  const routes = {
    pagesOfTwo: await paged({ limit: 2 }),
    pagesOfThree: await paged({ limit: 3 }),
    past: await paged({ limit: 3, at: position }),
    upwards: await boardFrom(league, { limit: 2, around: board.at(-1).id }),
    players: (await league.players()).items,
    player: await eachPlayer(({ id }) => league.player(id)),
    named: await eachPlayer(({ name }) => league.playerNamed(name)),
    around: await eachPlayer(async ({ id }) => (await league.leaderboard({ around: id, limit: 1 })).items[0]),
    json: JSON.parse(await exported(league, 'json')).players,
    csv: csvRows.map((row) => row.split(',')).map((cells) => ({ name: cells[0], rank: Number(cells[6]) })),
    write: await eachPlayer(({ id, name }) => league.renamePlayer(id, name)),
  };
  for (const [route, rows] of Object.entries(routes)) {
    expect([route, rows.length, ranks(rows)]).toEqual([route, board.length, ranks(board)]);
  }
  expect(await league.winner()).toEqual(board[0]);
  expect([total, (await league.get()).players]).toEqual([board.length, board.length]);
  return board.map(({ name, rank }) => `${rank} ${name}`);
}

describe('a rank', () => {
  it('is 1 + the number of players with more points, on every route', async () => {
    expect(await agreedRanks(await leagueOf(100, 99, 101, 100, 100, 98, 99))).toEqual([
      '1 P3',
      '2 P1',
      '2 P4',
      '2 P5',
      '5 P2',
      '5 P7',
      '7 P6',
    ]);
  });

  it('holds from 0 to beyond 10^15, on both sides of each power of 256', async () => {
    const edges = [6, 5, 4, 3, 2, 1].flatMap((power) => [256 ** power + 1, 256 ** power, 256 ** power - 1]);
    const league = await leagueOf(10 ** 15, 10 ** 15, 10 ** 15 - 1, ...edges, 1, 0, 0);
    service.seedSource.nextSecrets('rock');
    const playerId = await idOf(league, 'P2');
    const game = await league.placeBid({ kind: 'rock-paper-scissors', playerId, bid: 10 ** 12 });
    await league.throwHand(game.id, 'paper');

    const inOrder = Array.from({ length: 21 }, (_, at) => `${at + 3} P${at + 3}`);
    expect(await agreedRanks(league)).toEqual(['1 P2', '2 P1', ...inOrder, '23 P24']);
    expect((await league.winner()).points).toBe(1_001_000_000_000_000);
  });

  it("in a write's answer is that of its own position, however many are written together", async () => {
    const league = await leagueOf(...Array(12).fill(100));
    const answers = await Promise.all(
      (await league.players()).items.map(({ id }, at) =>
        league.correctPoints(id, { delta: [300, -50, 7][at % 3] + (at % 2), note: 'Quiz' }),
      ),
    );
    for (const { id, rank, receipt } of answers) {
      const { items } = await league.leaderboard({ at: receipt.position, around: id, limit: 1 });
      expect(items).toMatchObject([{ id, rank }]);
    }
  });

  it('is given up by a removed player, whose name then starts afresh', async () => {
    const league = await leagueOf(300, 200, 200, 50);
    const gone = await idOf(league, 'P1');
    await league.removePlayer(gone);
    expect(await agreedRanks(league)).toEqual(['1 P2', '1 P3', '3 P4']);
    for (const call of [
      league.player(gone),
      league.leaderboard({ around: gone }),
      league.removePlayer(gone),
    ].map(outcome)) {
      expect(await call).toBe('player-not-found');
    }
    expect(await league.addPlayer('P1')).toMatchObject({ points: 100, played: 0, rank: 3 });
  });
});

describe('the board', () => {
  it('puts first, among equals, whoever reached the total first', async () => {
    const league = await service.newLeague();
    const [ada, bo] = await addPlayers(league, 'Ada', 'Bo', 'Cy');
    for (const delta of [5, -5]) await league.correctPoints(ada, { delta, note: 'Quiz' });
    service.seedSource.nextSecrets('rock');
    const tied = await league.placeBid({ kind: 'rock-paper-scissors', playerId: bo, bid: 5 });
    await league.throwHand(tied.id, 'rock');
    await league.renamePlayer(bo, 'Zo');
    expect(await agreedRanks(league)).toEqual(['1 Zo', '1 Cy', '1 Ada']);
  });

  it.each([1, 5, 7, 24, 25, 26])('shows each of 25 equal players once, in pages of %d', async (limit) => {
    const league = await leagueOf(...Array(25).fill(100));
    const pages = await pagesOf((cursor) => league.leaderboard({ limit, cursor }));
    expect(pages).toHaveLength(Math.ceil(25 / limit));
    expect(pages.flatMap(({ items }) => items.map(({ rank, name }) => `${rank} ${name}`))).toEqual(
      Array.from({ length: 25 }, (_, at) => `1 P${at + 1}`),
    );
  });

  it('goes on from a page whose last player has left', async () => {
    const league = await leagueOf(5, 5, 5, 5);
    const { items, next } = await league.leaderboard({ limit: 2 });
    await league.removePlayer(items[1].id);
    expect(names(await league.leaderboard({ cursor: next }))).toBe('P3 P4');
  });

  it('has a page around any player, which its ends do not shorten', async () => {
    const league = await leagueOf(90, 80, 80, 80, 80, 70, 60, 60, 50);
    const { items: board, position } = await league.leaderboard();
    for (const [row, limit, first, last] of [
      [2, 4, 1, 4],
      [1, 4, 1, 4],
      [5, 3, 4, 6],
      [6, 4, 5, 8],
      [8, 4, 6, 9],
      [9, 4, 6, 9],
      [9, 2, 8, 9],
      [5, 50, 1, 9],
    ]) {
      const around = board[row - 1].id;
      const page = await league.leaderboard({ around, limit });
      expect(page.items).toEqual(board.slice(first - 1, last));
      expect(names(await league.leaderboard({ around, limit, at: position }))).toBe(names(page));
      expect(page.next && (await league.leaderboard({ cursor: page.next })).items).toEqual(
        last === 9 ? null : board.slice(last),
      );
    }
  });

  it('leads back to the same pages, and on from one that has emptied', async () => {
    const league = await leagueOf(9, 5, 5, 5, 5, 1);
    const pages = await pagesOf((cursor) => league.leaderboard({ limit: 2, cursor }));
    const turn = (cursor) => league.leaderboard({ limit: 2, cursor });
    expect(pages[0].previous).toBeNull();
    expect([await turn(pages[1].previous), await turn(pages[2].previous)]).toEqual(pages.slice(0, 2));

    for (const { id } of [...pages[0].items, ...pages[2].items]) await league.removePlayer(id);
    const [top, bottom] = [await turn(pages[1].previous), await turn(pages[1].next)];
    expect([top, bottom]).toMatchObject([
      { items: [], previous: null },
      { items: [], next: null },
    ]);
    expect([await turn(top.next), await turn(bottom.previous)].map(names)).toEqual(['P3 P4', 'P3 P4']);
  });

  it('is searched in the past, by the names and with the ranks of the time', async () => {
    const league = await leagueOf(...Array.from({ length: 12 }, (_, at) => at));
    const at = (await league.get()).head.position;
    await league.renamePlayer(await idOf(league, 'P10'), 'Ten');
    await league.removePlayer(await idOf(league, 'P11'));
    const pages = await pagesOf((cursor) => league.leaderboard({ at, search: 'p1', limit: 3, cursor }));
    expect(pages.map(({ items }) => items.map(({ rank, name }) => `${rank} ${name}`))).toEqual([
      ['1 P12', '2 P11', '3 P10'],
      ['12 P1'],
    ]);
    for (const query of [{ search: 'p' }, { search: 'p', at, around: pages[0].items[0].id }])
      expect(await outcome(league.leaderboard(query))).toBe('invalid-request');
  });

  it('has no rows and no winner in an empty league', async () => {
    const league = await service.newLeague();
    await league.removePlayer((await league.addPlayer('Ada')).id);
    expect(await league.leaderboard()).toMatchObject({ items: [], next: null, total: 0, position: 3 });
    expect(await outcome(league.winner())).toBe('no-winner');
    expect(await playersTxt(league)).toBe('');
  });

  it('is exported in each format, with its position', async () => {
    const league = await service.newLeague();
    await league.importPlayers(Buffer.from('John Doe\n0 0 0 0 70\nLisa Smith\n16 13 2 1 105\n'));
    expect(await league.winner()).toMatchObject({
      winRate: 81.2,
      summary: 'Lisa Smith has 105 points and a winning rate of 81.2%.',
    });
    for (const [format, type, content] of [
      ['players.txt', 'text/plain', /^Lisa Smith\n16 13 2 1 105\nJohn Doe\n0 0 0 0 70\n$/],
      ['table', 'text/plain', /Lisa Smith +16 +13 +2 +1 +81\.2% +105.*John Doe/s],
      ['csv', 'text/csv', /\r\nLisa Smith,16,13,2,1,105,1,81\.2\r\nJohn Doe,0,0,0,0,70,2,0\.0\r\n$/],
      ['json', 'application/json', /"position":3,.*"Lisa Smith","rank":1.*"John Doe","rank":2/s],
    ] as const) {
      const { headers, text } = await service.request(
        'GET',
        `/v1/leagues/${league.slug}/export?format=${format}`,
      );
      expect([headers.get('content-type'), headers.get('ledger-position')]).toEqual([
        `${type}; charset=utf-8`,
        '3',
      ]);
      expect(text).toMatch(content);
    }
  });
});

describe('players', () => {
  it('are found by their whole name or its beginning, in any letter case', async () => {
    const league = await service.newLeague();
    await addPlayers(league, 'Adam', 'ada king', 'Ada', 'Bo Ada', 'Émile', 'Straße', '100%', '100 b', 'A🎲');
    for (const [filter, found] of [
      [{ name: ' ADA ' }, ['Ada']],
      [{ name: 'Ada   King' }, ['ada king']],
      [{ name: 'Ad' }, []],
      [{ name: 'STRASSE' }, ['Straße']],
      [{ search: 'aD' }, ['Ada', 'ada king', 'Adam']],
      [{ search: 'a' }, ['Ada', 'ada king', 'Adam', 'A🎲']],
      [{ search: 'ada k' }, ['ada king']],
      [{ search: 'e\u0301' }, ['Émile']],
      [{ search: '100%' }, ['100%']],
      [{ search: '_' }, []],
    ]) {
      const pages = await pagesOf((cursor) => league.players({ ...filter, limit: 2, cursor }));
      expect([filter, pages.flatMap(({ items }) => items.map(({ name }) => name))]).toEqual([filter, found]);
    }
  });

  it('leave each former name beside its rename, until they are erased', async () => {
    const league = await leagueOf(5, 5);
    const id = await idOf(league, 'P1');
    for (const name of ['Ada', 'Ada King']) await league.renamePlayer(id, name);
    expect((await league.events({ type: 'PlayerRenamed' })).formerNames).toEqual({ 4: 'P1', 5: 'Ada' });
    await league.erasePlayer(id);
    expect((await league.events()).formerNames).toEqual({});
  });

  it('hold a name each, until they are renamed', async () => {
    const league = await service.newLeague({ startingPoints: 7 });
    const zoe = await league.addPlayer('  Zoe\u0308 \t King ');
    expect(zoe.summary).toBe('Zoë King has 7 points, and never played a game.');
    const [bo] = await addPlayers(league, 'Bo');
    expect(await outcome(league.renamePlayer(bo, 'ZOË KING'))).toBe('player-exists');
    await league.renamePlayer(zoe.id, 'ZOË KING');
    expect(await outcome(league.addPlayer('zoë king'))).toBe('player-exists');
    await league.renamePlayer(zoe.id, 'Zo');
    await league.renamePlayer(bo, 'Zoë King');
    expect(await league.playerNamed('zoë king')).toMatchObject({ id: bo });
    expect(await league.playerNamed('Bo')).toBeUndefined();
  });
});

describe('random commands', () => {
  const CODES = ['123', '045'];
  const HANDS = ['rock', 'paper', 'scissors'] as const;
  const WEIGHTS = {
    add: 2,
    remove: 1,
    correct: 2,
    hands: 3,
    code: 2,
    zap: 3,
    join: 6,
    throw: 3,
    guess: 5,
    resign: 5,
  };
  const steps = fc.array(
    fc.record({
      act: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([act, weight]) => Array(weight).fill(act))),
      who: fc.nat(59),
      pick: fc.nat(59),
      // Few amounts, so that equal totals and empty pockets are common.
      amount: fc.constantFrom(10, 10, 10, 20, 20, 50, 100),
    }),
    { minLength: 10, maxLength: 80, size: 'max' },
  );

  /** Gives the service's call and the model's verdict, or nothing if there is no game to act on. */
  function perform({ league, model, playerIds, gameIds }, { act, who, pick, amount }) {
    const [player, playerId] = [model.players[who % playerIds.length], playerIds[who % playerIds.length]];
    const bid = (kind, terms, secret?) => {
      if (secret) service.seedSource.nextSecrets(secret);
      return [
        league.placeBid({ kind, playerId, ...terms }).then(({ id }) => gameIds.push(id)),
        model.bid(player, { kind, bid: terms.bid, capacity: terms.seats ?? 1, secret }),
      ];
    };
    if (act === 'add') {
      const name = ['Ada', 'BO', 'cy', 'Di', 'Ed'][pick % 5];
      return [league.addPlayer(name).then(({ id }) => playerIds.push(id)), model.add(name, 100)];
    }
    if (act === 'remove') return [league.removePlayer(playerId), model.remove(player)];
    if (act === 'correct') {
      const delta = pick % 3 === 0 ? amount : -amount;
      return [league.correctPoints(playerId, { delta, note: 'Quiz' }), model.correct(player, delta)];
    }
    if (act === 'hands') return bid('rock-paper-scissors', { bid: amount }, HANDS[pick % 3]);
    if (act === 'code') return bid('code-break', { bid: amount }, CODES[pick % 2]);
    if (act === 'zap') return bid('word-zap', { bid: pick % 5 === 0 ? 0 : amount, seats: 2 + (pick % 3) });

    const kind = { join: 'word-zap', throw: 'rock-paper-scissors', guess: 'code-break' }[act];
    const fitting = model.games.filter((game) => (kind ?? game.kind) === game.kind);
    const open = fitting.filter(({ over }) => !over);
    const game = open[pick % open.length] ?? fitting.at(-1);
    if (!game) return undefined;
    const id = gameIds[model.games.indexOf(game)];
    if (act === 'join') return [league.joinGame(id, { playerId }), model.join(game, player)];
    if (act === 'throw') return [league.throwHand(id, HANDS[who % 3]), model.throwHand(game, HANDS[who % 3])];
    if (act === 'guess') {
      const guess = [...CODES, '678', '789', '890', '112'][who % 6];
      return [league.submitGuess(id, { guess }), model.guess(game, guess)];
    }
    const leaver = game.seats[who % (game.seats.length + 1)] ?? player;
    return [
      league.resign(id, { playerId: playerIds[model.players.indexOf(leaver)] }),
      model.resign(game, leaver),
    ];
  }

  it('give the verdicts and the board of a plain model, and never take points below 0', async () => {
    const met = new Set();
    const agrees = async (sequence) => {
      const league = await service.newLeague();
      const model = new BoardModel();
      for (const name of ['Ada', 'Bo', 'Cy']) model.add(name, 100);
      const scene = { league, model, playerIds: await addPlayers(league, 'Ada', 'Bo', 'Cy'), gameIds: [] };
      for (const step of sequence) {
        const [call, verdict] = perform(scene, step) ?? [];
        if (!call) continue;
        expect(await outcome(call)).toBe(verdict);
        expect((await league.leaderboard()).items).toMatchObject(model.board);
        met.add(verdict);
      }
      const { items, position } = await league.leaderboard();
      for (const [row, { id: around }] of items.entries()) {
        const limit = 1 + (row % 2);
        expect(await boardFrom(league, { around, limit })).toMatchObject(model.board);
        expect(await boardFrom(league, { around, limit, at: position })).toMatchObject(
          model.board.map(({ name, points, rank }) => ({ name, points, rank })),
        );
      }
      for (const { type, data } of await allEvents(league)) {
        if (type === 'PointsChanged') expect(data.points).toBeGreaterThanOrEqual(0);
        met.add(type === 'PointsChanged' && data.points === 0 ? 'no points left' : type);
      }
      expect(await league.audit()).toMatchObject({ ok: true });
    };
    await fc.assert(fc.asyncProperty(steps, agrees), {
      seed: 2026,
      numRuns: 12,
      unbiased: true,
      endOnFailure: true,
    });
    const hardCases = [
      'not-enough-points',
      'no points left',
      'game-full',
      'LettersDealt',
      'SeatLeft',
      'GameCancelled',
    ];
    expect(hardCases.filter((hard) => !met.has(hard))).toEqual([]);
  });
});
