import { describe, expect, it } from '@jest/globals';
import { Scheduler } from '../../../src/event-store/scheduler.js';
import { codeOf, sha256 } from '../../support/outside-checker.js';
import { ADMIN_KEY, useService } from '../../support/service.js';
import { addPlayers, allEvents, nextEvent, playersTxt } from '../../support/league-steps.js';
import { outcome } from '../../support/outcomes.js';

const service = useService();

/** A league in which Ada, with 100 points, has bid 30 against this code or hand. */
async function adaPlays(secret, settings = {}) {
  const league = await service.newLeague(settings);
  const [playerId] = await addPlayers(league, 'Ada');
  const ada = await service.as(league, 'player', playerId);
  service.seedSource.nextSecrets(secret);
  const game = await ada.placeBid({
    kind: /\d/.test(secret) ? 'code-break' : 'rock-paper-scissors',
    bid: 30,
  });
  return { league, ada, playerId, game };
}

const story = async (league, after) =>
  (await allEvents(league)).slice(after).map(({ actor, type }) => `${actor.split(':')[0]} ${type}`);

it('says when a player may next top up', async () => {
  const { league, ada, playerId } = await adaPlays('453', { topUp: 200 });
  expect(await ada.nextTopUp(playerId)).toEqual({ nextAt: null });
  await ada.topUp(playerId);
  const { at } = (await allEvents(league)).at(-1);
  expect(Date.parse((await ada.nextTopUp(playerId)).nextAt) - Date.parse(at)).toBe(24 * 60 * 60 * 1000);
  service.clock.skip(24 * 60 * 60);
  expect(await ada.nextTopUp(playerId)).toEqual({ nextAt: null });
});

describe('a bid', () => {
  it('is held, and moves no points until its game ends', async () => {
    const { ada, playerId, game } = await adaPlays('453');
    expect(game).toMatchObject({ status: 'playing', bid: 30, turn: 1, turnOf: playerId, moves: [] });
    expect(await ada.player(playerId)).toMatchObject({ points: 100, available: 70, played: 0 });
    expect(await outcome(ada.placeBid({ kind: 'code-break', bid: 71 }))).toBe('not-enough-points');
    expect(await outcome(ada.placeBid({ kind: 'code-break', bid: 0 }))).toBe('invalid-request');
    await ada.placeBid({ kind: 'code-break', bid: 70 });
    await ada.resign(game.id);
    expect(await ada.player(playerId)).toMatchObject({ points: 70, available: 0, played: 1, lost: 1 });
  });

  it('is refused in a closed league, whose open games run to their end', async () => {
    const { league, ada, game } = await adaPlays('453');
    const [bo] = await addPlayers(league, 'Bo');
    const waiting = await ada.placeBid({ kind: 'word-zap', bid: 0, seats: 2 });
    await league.configure({ closed: true });
    expect(await outcome(ada.placeBid({ kind: 'code-break', bid: 1 }))).toBe('league-closed');
    expect(await outcome(league.joinGame(waiting.id, { playerId: bo }))).toBe('league-closed');
    expect((await ada.submitGuess(game.id, { guess: '453' })).seats).toMatchObject([{ points: 130 }]);
    await league.configure({ closed: false });
    expect(await outcome(ada.placeBid({ kind: 'code-break', bid: 130 }))).toBe('accepted');
  });

  it('is lost by a player who is removed', async () => {
    const { league, playerId, game } = await adaPlays('453');
    await league.removePlayer(playerId);
    expect(await story(league, game.receipt.position)).toEqual(
      ['SeatForfeited', 'GamePlayed', 'PointsChanged', 'KeyRevoked', 'PlayerRemoved'].map(
        (type) => `admin ${type}`,
      ),
    );
    expect((await league.game(game.id)).seats).toMatchObject([{ name: 'Ada', result: 'loss', points: 70 }]);
    expect(await outcome(league.placeBid({ kind: 'code-break', playerId, bid: 1 }))).toBe('player-not-found');
  });
});

describe('Rock-Paper-Scissors', () => {
  it.each([
    ['paper', 'win', '1 1 0 0 130'],
    ['scissors', 'loss', '1 0 1 0 70'],
    ['rock', 'tie', '1 0 0 1 100'],
  ] as const)('makes %s against rock a %s', async (hand, result, row) => {
    const { league, ada, game } = await adaPlays('rock');
    const ended = await ada.throwHand(game.id, hand);
    expect(ended).toMatchObject({
      status: 'finished',
      secret: 'rock',
      moves: [{ hand, computerHand: 'rock' }],
      seats: [{ name: 'Ada', result }],
      turnOf: null,
      deadline: null,
    });
    expect(ended).toMatchObject(await league.game(game.id));
    expect(await playersTxt(league)).toBe(`Ada\n${row}\n`);
  });
});

describe('Code Break', () => {
  it.each([
    ['456 712 172 123', '1 1 0 0 130'],
    ['456 712 172 128 123', '1 0 0 1 100'],
    ['456 712 172 128 321', '1 0 1 0 70'],
  ])('settles the guesses %s at 123 as %s', async (guesses, row) => {
    const { league, ada, game } = await adaPlays('123');
    for (const guess of guesses.split(' ')) await ada.submitGuess(game.id, { guess });
    const { moves, seed, secret } = await ada.game(game.id);
    expect(moves.slice(0, 3)).toMatchObject([
      { guess: '456', correct: 0, misplaced: 0 },
      { guess: '712', correct: 0, misplaced: 2 },
      { guess: '172', correct: 1, misplaced: 1 },
    ]);
    expect([sha256(Buffer.from(seed, 'hex')), codeOf(seed), secret]).toEqual([game.commitment, '123', '123']);
    expect(await playersTxt(league)).toBe(`Ada\n${row}\n`);
    expect(await outcome(ada.submitGuess(game.id, { guess: '123' }))).toBe('game-over');
  });

  it('charges no trial for a refused move', async () => {
    const { league, ada, game } = await adaPlays('123');
    const { receipt, ...before } = await ada.submitGuess(game.id, { guess: '456', turn: 1 });
    for (const guess of ['', '12', '1234', '112', 'abc', ' 123', '123\n', '١٢٣']) {
      expect([guess, await outcome(ada.submitGuess(game.id, { guess }))]).toEqual([guess, 'invalid-guess']);
    }
    expect(await outcome(ada.submitGuess(game.id, { guess: '456', turn: 1 }))).toBe('stale-turn');
    expect(await outcome(ada.throwHand(game.id, 'rock'))).toBe('wrong-game');
    expect(await outcome(ada.passTurn(game.id))).toBe('wrong-game');
    expect(await outcome(ada.joinGame(game.id))).toBe('wrong-game');
    expect(await ada.game(game.id)).toEqual(before);
    expect(receipt).toMatchObject((await league.get()).head);
  });
});

describe('the list of games', () => {
  it('is newest first, in pages, by player, status and kind', async () => {
    const { league, ada, playerId, game: open } = await adaPlays('453');
    const [bo] = await addPlayers(league, 'Bo');
    const over = await ada.placeBid({ kind: 'rock-paper-scissors', bid: 1 });
    await ada.resign(over.id);
    const bos = await league.placeBid({ kind: 'code-break', playerId: bo, bid: 1 });
    const waiting = await ada.placeBid({ kind: 'word-zap', bid: 1, seats: 2 });

    for (const [filter, games] of [
      [{}, [waiting, bos, over, open]],
      [{ playerId }, [waiting, over, open]],
      [{ status: 'playing' }, [bos, open]],
      [{ status: 'waiting' }, [waiting]],
      [{ status: 'finished', playerId }, [over]],
      [{ status: 'playing', playerId }, [open]],
      [{ kind: 'code-break' }, [bos, open]],
      [{ turnOf: playerId }, [open]],
      [{ turnOf: playerId, playerId: bo }, []],
    ] as const) {
      const ids = [];
      let cursor;
      do {
        const page = await league.games({ ...filter, limit: 1, cursor });
        ids.push(...page.items.map(({ id }) => id));
        cursor = page.next;
      } while (cursor);
      expect([filter, ids]).toEqual([filter, games.map(({ id }) => id)]);
    }
  });
});

describe("an open game's secret", () => {
  /** All that a key can draw from the league: every read, every report, the stream, and refusals of every move. */
  async function allToldTo(key, league, playerId, games) {
    const { paths } = (await service.request('GET', '/openapi.json')).body;
    const told = [];
    const ask = async (method, path, json?) => {
      const { text, headers } = await service.request(method, path.replace('{slug}', league.slug), {
        key,
        json,
      });
      told.push(text, JSON.stringify([...headers].filter(([name]) => name !== 'content-length')));
    };
    for (const [path, { get, post }] of Object.entries<{ get; post }>(paths)) {
      if (!path.startsWith('/v1/') || path.endsWith('/stream')) continue;
      for (const id of path.includes('/games/{id}') ? games.map((game) => game.id) : [playerId]) {
        const address = path.replace('{id}', id);
        // A backup must hold the seeds, or its open games could not go on.
        if (get && !(key === ADMIN_KEY && path.endsWith('/backup'))) await ask('GET', address);
        if (!post || !path.includes('/games/{id}')) continue;
        for (const json of [
          { turn: 9 },
          { guess: '11' },
          { hand: 'rock', turn: 9 },
          { word: 'zzzzzzzz' },
          { note: 'Why' },
        ])
          await ask('POST', address, { ...(!('note' in json) && { playerId }), ...json });
      }
    }
    for (const format of ['table', 'csv', 'json'])
      await ask('GET', `/v1/leagues/{slug}/export?format=${format}`);
    for (const report of ['audits', 'rebuilds']) await ask('POST', `/v1/leagues/{slug}/${report}`);

    const { head } = await league.get();
    for await (const event of service.client(key).league(league.slug).follow({ after: 0 })) {
      told.push(JSON.stringify(event));
      if (event.position === head.position) break;
    }
    return told.join('\n');
  }

  const EVERY_HAND = '"legalMoves":[{"hand":"rock"},{"hand":"paper"},{"hand":"scissors"}]';
  const TELLTALES = /"secret"|"seed"|"computerHand"|"scissors"|\b907\b/;

  it('is in no answer, error, event, stream or archive, for any caller, but only in the admin’s backup', async () => {
    const { league, ada, playerId, game: code } = await adaPlays('907', { public: true });
    const [bo] = await addPlayers(league, 'Bo');
    service.seedSource.nextSecrets('scissors');
    const hands = await ada.placeBid({ kind: 'rock-paper-scissors', bid: 1 });
    const zap = await ada.placeBid({ kind: 'word-zap', bid: 0, seats: 2 });
    const games = [code, hands, zap];
    const moves = [
      await ada.submitGuess(code.id, { guess: '123' }),
      await league.joinGame(zap.id, { playerId: bo }),
      await ada.passTurn(zap.id),
    ];

    let told = JSON.stringify([games, moves]);
    const keys = [ADMIN_KEY, null, (await league.issueKey({ role: 'player', playerId })).key];
    for (const role of ['organiser', 'auditor'] as const) keys.push((await league.issueKey({ role })).key);
    for (const key of keys) told += await allToldTo(key, league, playerId, games);
    expect(told.replaceAll(EVERY_HAND, '')).not.toMatch(TELLTALES);

    const backupFor = (key) => service.request('GET', `/v1/leagues/${league.slug}/backup`, { key });
    const backups = await Promise.all(keys.map(backupFor));
    expect(backups.map(({ status }) => status)).toEqual([200, 401, 403, 403, 403]);
    expect(backups[0].text).toMatch(TELLTALES);

    for (const { id, commitment } of games) {
      const { seed } = await ada.resign(id);
      expect(told).toContain(commitment);
      expect(told).not.toContain(seed);
      expect(told).not.toContain(Buffer.from(seed, 'hex').toString('base64'));
    }
    expect(await allToldTo(null, league, playerId, games)).toMatch(TELLTALES);
  });

  it('is shown in a debug game to organisers alone, who alone may open one', async () => {
    const league = await service.newLeague({ public: true });
    const [playerId] = await addPlayers(league, 'Ada');
    const organiser = await service.as(league, 'organiser');
    const { key } = await league.issueKey({ role: 'player', playerId });
    const ada = service.client(key).league(league.slug);
    const bid = { kind: 'code-break', playerId, bid: 5, debug: true } as const;
    expect(await outcome(ada.placeBid(bid))).toBe('forbidden');

    service.seedSource.nextSecrets('907');
    const game = await organiser.placeBid(bid);
    for (const shown of [game, await league.game(game.id), (await organiser.games()).items[0]]) {
      expect(shown).toMatchObject({ debug: true, secret: '907' });
      expect(shown).not.toHaveProperty('seed');
    }
    expect(JSON.stringify(await ada.submitGuess(game.id, { guess: '123' }))).not.toMatch(TELLTALES);
    for (const other of [key, null, (await league.issueKey({ role: 'auditor' })).key]) {
      expect(await allToldTo(other, league, playerId, [game])).not.toMatch(TELLTALES);
    }
    expect((await league.events({ type: 'GameOpened' })).items).toMatchObject([{ data: { debug: true } }]);
  });
});

describe('a deadline', () => {
  const TIMED_OUT = ['system SeatForfeited', 'system GamePlayed', 'system PointsChanged'];

  it("counts from the turn's first event, by the time that the game was opened with", async () => {
    const { league, ada, game } = await adaPlays('453', { turnSeconds: 600 });
    const secondsLeft = async ({ deadline, receipt }) =>
      (Date.parse(deadline) - Date.parse((await allEvents(league))[receipt.position - 1].at)) / 1000;
    expect(await secondsLeft(game)).toBe(600);
    await league.configure({ turnSeconds: 5 });
    for (const guess of ['012', '345']) {
      service.clock.skip(400);
      expect(await secondsLeft(await ada.submitGuess(game.id, { guess }))).toBe(600);
    }
  });

  it('loses an abandoned game, in a closed league too', async () => {
    const { league, game } = await adaPlays('453', { turnSeconds: 600 });
    const { receipt } = await league.configure({ closed: true });
    service.clock.skip(600);
    const forfeit = await nextEvent(league, 'SeatForfeited', receipt.position);
    expect(forfeit.data).toMatchObject({ gameId: game.id, reason: 'timeout' });
    expect(await story(league, receipt.position)).toEqual(TIMED_OUT);
    expect(await playersTxt(league)).toBe('Ada\n1 0 1 0 70\n');
    expect(await league.audit()).toMatchObject({ ok: true });
  });

  it('and an open game outlive a restart', async () => {
    const lasting = await adaPlays('453');
    await lasting.ada.submitGuess(lasting.game.id, { guess: '345' });
    const before = await lasting.ada.game(lasting.game.id);
    const abandoned = await adaPlays('453', { turnSeconds: 600 });
    await service.stop();
    service.clock.skip(600);
    await service.start();

    const league = service.client().league(lasting.league.slug);
    expect(await league.game(before.id)).toEqual(before);
    expect(await league.player(lasting.playerId)).toMatchObject({ available: 70 });
    expect((await league.submitGuess(before.id, { guess: '453' })).seats).toMatchObject([{ points: 130 }]);

    const left = service.client().league(abandoned.league.slug);
    await nextEvent(left, 'GamePlayed', abandoned.game.receipt.position);
    expect(await playersTxt(left)).toBe('Ada\n1 0 1 0 70\n');
  });

  // These come last: the timer stays off.
  it.each([
    ['a move', 'game-over', [], ({ ada, game }) => ada.submitGuess(game.id, { guess: '453' })],
    ['a resignation', 'game-over', [], ({ ada, game }) => ada.resign(game.id)],
    [
      'a new bid',
      'accepted',
      ['key GameOpened', 'key BidPlaced'],
      ({ ada }) => ada.placeBid({ kind: 'code-break', bid: 70 }),
    ],
    [
      'a removal',
      'accepted',
      ['admin KeyRevoked', 'admin PlayerRemoved'],
      ({ league, playerId }) => league.removePlayer(playerId),
    ],
  ])('is enforced before %s, with no timer', async (_, expected, ownEvents, touch) => {
    await service.service.app.get(Scheduler).onModuleDestroy();
    const scene = await adaPlays('453', { turnSeconds: 600 });
    service.clock.skip(600);
    expect(await outcome(touch(scene))).toBe(expected);
    expect(await story(scene.league, scene.game.receipt.position)).toEqual([...TIMED_OUT, ...ownEvents]);
    expect(await scene.league.audit()).toMatchObject({ ok: true });
  });
});
