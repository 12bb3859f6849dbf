import { describe, expect, it } from '@jest/globals';
import { useService } from '../../support/service.js';
import { addPlayers, nextEvent, playersTxt } from '../../support/league-steps.js';
import { outcome, outcomes } from '../../support/outcomes.js';

const service = useService();

/** Ada, Bo and Cy, with 100 points and a key each. */
async function club(settings = {}) {
  const league = await service.newLeague(settings);
  const ids = await addPlayers(league, 'Ada', 'Bo', 'Cy');
  const [ada, bo, cy] = await Promise.all(
    ids.map(async (id) => Object.assign(await service.as(league, 'player', id), { id })),
  );
  return { league, ada, bo, cy };
}

async function seat([opener, ...joiners], terms) {
  let game = await opener.placeBid({ kind: 'word-zap', seats: joiners.length + 1, ...terms });
  for (const joiner of joiners) game = await joiner.joinGame(game.id);
  return game;
}

const racks = (game) => game.seats.map(({ letters }) => letters);
const available = async (league) => (await league.players()).items.map((player) => player.available);

describe('the seats', () => {
  it('fill one by one, and then each is dealt seven letters', async () => {
    const { league, ada, bo, cy } = await club();
    const game = await ada.placeBid({ kind: 'word-zap', bid: 20, seats: 3 });
    expect(game).toMatchObject({
      status: 'waiting',
      capacity: 3,
      dictionary: 'english',
      turn: 0,
      turnOf: null,
    });
    expect(racks(await bo.joinGame(game.id))).toEqual([undefined, undefined]);
    expect(await outcome(bo.joinGame(game.id))).toBe('already-seated');
    expect(await outcome(ada.passTurn(game.id))).toBe('not-your-turn');
    expect(await available(league)).toEqual([80, 80, 100]);

    const dealt = await cy.joinGame(game.id);
    expect(dealt).toMatchObject({ status: 'playing', turn: 1 });
    expect(racks(dealt).join(' ')).toMatch(/^[a-z]{7} [a-z]{7} [a-z]{7}$/);
    expect(racks(await ada.game(game.id))).toEqual(racks(dealt));
    const [di] = await addPlayers(league, 'Di');
    expect(await outcome(league.joinGame(game.id, { playerId: di }))).toBe('game-full');
    expect(await outcome(league.passTurn(game.id, { playerId: di }))).toBe('not-seated');
  });

  it('are for those who can match the bid', async () => {
    const { ada, bo } = await club();
    const game = await ada.placeBid({ kind: 'word-zap', bid: 60, seats: 2 });
    await bo.placeBid({ kind: 'code-break', bid: 41 });
    expect(await outcome(bo.joinGame(game.id))).toBe('not-enough-points');
    expect((await ada.game(game.id)).seats).toHaveLength(1);
  });

  it('go to one of two players who race for the last, through two instances', async () => {
    const { league, ada, bo, cy } = await club();
    const elsewhere = (await service.anotherInstance()).client().league(league.slug);
    for (let race = 0; race < 10; race++) {
      const { id } = await ada.placeBid({ kind: 'word-zap', bid: 1, seats: 2 });
      const joins = [bo.joinGame(id), elsewhere.joinGame(id, { playerId: cy.id })];
      expect(await outcomes(joins)).toEqual({ accepted: 1, 'game-full': 1 });
      expect((await league.game(id)).seats).toHaveLength(2);
    }
    const [adas, bos, cys] = await available(league);
    expect([adas, bos + cys]).toEqual([90, 190]);
    expect(await league.audit()).toMatchObject({ ok: true });
  });

  it('of a rematch are at one table when both ask at once, through two instances', async () => {
    const { league, ada, bo } = await club();
    const elsewhere = (await service.anotherInstance()).client().league(league.slug);
    let game = await seat([ada, bo], { bid: 60 });
    for (let race = 0; race < 4; race++) {
      await (race % 2 === 0 ? ada : bo).resign(game.id);
      const tables = await Promise.all([
        ada.rematch(game.id),
        (race < 3 ? elsewhere : league).rematch(game.id, bo.id),
      ]);
      expect(tables[0].id).toBe(tables[1].id);
      expect(await elsewhere.rematch(game.id, ada.id)).toMatchObject({ id: tables[0].id, status: 'playing' });
      game = tables[0];
      expect(game.bid).toBe(40);
    }
    expect(await league.audit()).toMatchObject({ ok: true });
  });

  it('that are kept for a player are listed until they decline', async () => {
    const { league, ada, bo, cy } = await club();
    const { id } = await seat([ada], { bid: 20, seats: 2, invited: [bo.id] });
    const kept = async (player) => (await player.games({ invited: player.id })).items.map((game) => game.id);
    expect([await kept(bo), await kept(cy)]).toEqual([[id], []]);
    expect(await bo.declineGame(id)).toMatchObject({
      status: 'cancelled',
      endedBy: 'declined',
      declined: [bo.id],
    });
    expect([await kept(bo), await available(league)]).toEqual([[], [100, 100, 100]]);
    expect(await league.audit()).toMatchObject({ ok: true });
  });

  it('move up when a joiner leaves, and are all freed when the opener does', async () => {
    const { league, ada, bo, cy } = await club();
    const { id } = await seat([ada, bo, cy], { bid: 20, seats: 4 });
    expect(await bo.resign(id)).toMatchObject({
      status: 'waiting',
      seats: [{ name: 'Ada' }, { name: 'Cy' }],
    });
    expect(await available(league)).toEqual([80, 100, 80]);
    expect((await league.games({ playerId: bo.id })).items).toEqual([]);

    expect(await ada.resign(id)).toMatchObject({
      status: 'cancelled',
      seed: expect.any(String),
      deadline: null,
    });
    expect(await outcome(bo.joinGame(id))).toBe('game-over');
    expect(await available(league)).toEqual([100, 100, 100]);
    expect(await playersTxt(league)).toBe('Ada\n0 0 0 0 100\nBo\n0 0 0 0 100\nCy\n0 0 0 0 100\n');
  });

  it('are freed if the game has not filled by its deadline, which no joiner puts off', async () => {
    const { league, ada, bo } = await club({ turnSeconds: 600 });
    const game = await ada.placeBid({ kind: 'word-zap', bid: 20, seats: 3 });
    service.clock.skip(300);
    expect((await bo.joinGame(game.id)).deadline).toBe(game.deadline);
    service.clock.skip(300);
    expect(await nextEvent(league, 'GameCancelled', game.receipt.position)).toMatchObject({
      actor: 'system',
    });
    expect(await available(league)).toEqual([100, 100, 100]);
  });

  it.each([
    ['seats', { kind: 'word-zap', bid: 5 }],
    ['seats', { kind: 'word-zap', bid: 5, seats: 1 }],
    ['dictionary', { kind: 'word-zap', bid: 5, seats: 2, dictionary: 'none' }],
    ['nonce', { kind: 'word-zap', bid: 5, seats: 2, nonce: 'abc' }],
    ['seats', { kind: 'code-break', bid: 5, seats: 2 }],
  ] as const)('are not opened with a wrong %s: %j', async (field, bid) => {
    const league = await service.newLeague();
    const [playerId] = await addPlayers(league, 'Ada');
    await expect(league.placeBid({ ...bid, playerId })).rejects.toMatchObject({
      status: 400,
      errors: [{ field }],
    });
  });
});

describe('a friendly', () => {
  it('checks letters only, ends at the first empty rack, and moves no points and no counts', async () => {
    const { league, ada, bo } = await club();
    const before = await playersTxt(league);
    service.seedSource.nextLetters('nefgeaz', 'abcdefgq');
    const game = await ada.game((await seat([ada, bo], { bid: 0, dictionary: 'none' })).id);
    for (const word of ['feed', 'gag', 'ge ne']) {
      expect(await outcome(ada.playWord(game.id, { word }))).toBe('letters-not-in-rack');
    }
    expect(await ada.game(game.id)).toEqual(game);

    expect(racks(await ada.playWord(game.id, { word: 'GENE' }))).toEqual(['faz', 'abcdefg']);
    expect(racks(await bo.passTurn(game.id))).toEqual(['faz', 'abcdefgq']);
    expect(await ada.playWord(game.id, { word: 'zfa' })).toMatchObject({
      status: 'finished',
      seats: [
        { result: 'win', points: 100 },
        { result: 'loss', points: 100 },
      ],
      moves: [
        { playerId: ada.id, word: 'gene' },
        { playerId: bo.id, letter: 'q' },
        { playerId: ada.id, word: 'zfa' },
      ],
    });
    expect(await playersTxt(league)).toBe(before);
  });

  it('is open to players with no points, and its opener starts', async () => {
    const { ada, bo, cy } = await club({ startingPoints: 0 });
    for (const players of [
      [ada, bo, cy],
      [bo, cy, ada],
      [cy, ada, bo],
    ]) {
      expect((await seat(players, { bid: 0 })).turnOf).toBe(players[0].id);
    }
  });
});

describe('a turn', () => {
  it('is for one player, whose list of waiting games shows it', async () => {
    const { league, ada, bo, cy } = await club();
    const { id } = await seat([ada, bo, cy], { bid: 0 });
    const waitingFor = () =>
      Promise.all(
        [ada, bo, cy].map(async (player) => (await league.games({ turnOf: player.id })).items.length),
      );
    expect(await waitingFor()).toEqual([1, 0, 0]);
    expect(await outcome(bo.passTurn(id))).toBe('not-your-turn');
    expect(await outcome(league.passTurn(id))).toBe('invalid-request');
    await ada.passTurn(id);
    expect(await waitingFor()).toEqual([0, 1, 0]);
    await bo.resign(id);
    expect(await waitingFor()).toEqual([0, 0, 1]);
    expect(await outcome(bo.resign(id))).toBe('not-seated');
    await ada.resign(id);
    expect(await waitingFor()).toEqual([0, 0, 0]);
  });

  it('refuses a move that was meant for an earlier one', async () => {
    const { ada, bo } = await club();
    const { id } = await seat([ada, bo], { bid: 0 });
    await ada.passTurn(id, { turn: 1 });
    await bo.passTurn(id, { turn: 2 });
    expect(await outcome(ada.passTurn(id, { turn: 1 }))).toBe('stale-turn');
    expect(await outcome(ada.playWord(id, { word: 'a', turn: 1 }))).toBe('stale-turn');
    // Leaving a waiting game is free, so a request to leave must not become a forfeit.
    expect(await outcome(bo.resign(id, { turn: 0 }))).toBe('stale-turn');
    expect(await ada.passTurn(id, { turn: 3 })).toMatchObject({ turn: 4, turnOf: bo.id });
  });

  it('that is missed forfeits that seat alone, and gives the next its full time', async () => {
    const { league, ada, bo, cy } = await club({ turnSeconds: 600 });
    service.seedSource.nextLetters();
    const game = await seat([ada, bo, cy], { bid: 20 });
    service.clock.skip(5000);
    const first = await nextEvent(league, 'SeatForfeited', game.receipt.position);
    expect(first.data).toMatchObject({ playerId: ada.id, reason: 'timeout' });
    const deadline = new Date(Date.parse(first.at) + 600_000).toISOString();
    expect(await league.game(game.id)).toMatchObject({ status: 'playing', turnOf: bo.id, deadline });
    expect(await available(league)).toEqual([80, 80, 80]);

    service.clock.skip(600);
    await nextEvent(league, 'GamePlayed', first.position);
    expect(await playersTxt(league)).toBe('Cy\n1 1 0 0 140\nAda\n1 0 1 0 80\nBo\n1 0 1 0 80\n');
  });
});

describe('a staked game', () => {
  it("takes English words only, and gives the winner every other seat's bid", async () => {
    const { league, ada, bo, cy } = await club();
    service.seedSource.nextLetters('nefgeaz', 'gniyalp', 'abcdefg');
    const { id } = await seat([ada, bo, cy], { bid: 25 });
    expect(await outcome(ada.playWord(id, { word: 'zfa' }))).toBe('not-a-word');
    await ada.playWord(id, { word: 'gaze' });
    expect((await bo.playWord(id, { word: 'playing' })).seats).toMatchObject([
      { result: 'loss', points: 75 },
      { result: 'win', points: 150 },
      { result: 'loss', points: 75 },
    ]);
    expect(await playersTxt(league)).toBe('Bo\n1 1 0 0 150\nAda\n1 0 1 0 75\nCy\n1 0 1 0 75\n');
  });

  it('ties after 100 rounds, sharing a forfeited bid with the odd point in seat order', async () => {
    const { league, ada, bo, cy } = await club();
    let game = await seat([ada, bo, cy], { bid: 5 });
    game = await ada.resign(game.id);
    while (game.status === 'playing') game = await league.passTurn(game.id, { playerId: game.turnOf });
    expect(game.moves).toHaveLength(200);
    expect(await playersTxt(league)).toBe('Bo\n1 0 0 1 103\nCy\n1 0 0 1 102\nAda\n1 0 1 0 95\n');
    expect(await league.audit()).toMatchObject({ ok: true });
  });

  it.each([
    ['resigns', 'resigns'],
    ['resigns', 'is removed'],
    ['is removed', 'resigns'],
    ['is removed', 'is removed'],
    ['resigns and is removed', 'is erased'],
  ])('conserves points when one player %s and another %s, whoever they are', async (...ways) => {
    const league = await service.newLeague();
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const ids = await addPlayers(league, `Ada ${order}`, `Bo ${order}`, `Cy ${order}`);
      const { id } = await league.placeBid({ kind: 'word-zap', playerId: ids[0], bid: 100, seats: 3 });
      for (const playerId of ids.slice(1)) await league.joinGame(id, { playerId });
      const leavers = [...order].map((place) => ids[Number(place)]);
      for (const [index, way] of ways.entries()) {
        if (way.includes('resigns')) await league.resign(id, { playerId: leavers[index] });
        if (way.includes('removed')) await league.removePlayer(leavers[index]);
        if (way.includes('erased')) await league.erasePlayer(leavers[index]);
      }

      const { seats } = await league.game(id);
      const totals = leavers.map((playerId) => seats.find((held) => held.playerId === playerId).points);
      expect(totals).toEqual([0, 0, 300]);
      const onBoard = (await league.leaderboard()).items.filter(({ name }) => name.endsWith(order));
      expect(onBoard[0]).toMatchObject({ id: leavers[2], points: 300, available: 300, rank: 1 });
      expect(onBoard).toHaveLength(1 + ways.filter((way) => way === 'resigns').length);
    }
    expect(await league.audit()).toMatchObject({ ok: true, games: 6 });
  });
});
