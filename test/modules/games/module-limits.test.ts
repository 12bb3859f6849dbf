import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { ownGames } from '../../../src/domain/games/own-games.js';
import { LIMITS } from '../../../src/domain/limits.js';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { TestService } from '../../support/service.js';

const calls = { plays: 0, loops: 0 };
const broken = new Set<string>();

function loop() {
  calls.loops++;
  for (;;);
}

/** Its state is the list of its moves. It ends with `{end: true}`. */
const list = {
  kind: 'list',
  title: 'List',
  rules: 1,
  seats: { min: 2, max: 2 },
  setup: () => [],
  legalMoves: () => [{ loop: true }, { grow: true }, {}, { end: true }],
  play(moves, move) {
    calls.plays++;
    if (move.loop || broken.has('play')) loop();
    for (const until = performance.now() + (broken.has('slow') ? 1 : 0); performance.now() < until;);
    return [...moves, move.grow ? 'x'.repeat(LIMITS.stateBytes) : move];
  },
  forfeit: (moves) => moves,
  results: (moves) => (moves.at(-1)?.end ? ['win', 'loss'] : undefined),
  view: (moves) => (broken.has('view') ? loop() : moves.length),
  describe: () => 'added one',
};
const stuck = { ...list, kind: 'stuck', legalMoves: () => [{ loop: true }] };

const service = new TestService({ PLAYLEDGER_LOG_LEVEL: 'silent' });
service.games = BUILT_IN_GAMES.with(
  ownGames([list, stuck, { ...list, kind: 'sealed', sealed: true }], 'list.js'),
);
beforeAll(() => service.start());
afterAll(() => service.remove());

async function newGame(kind = 'list') {
  broken.clear();
  const { slug } = await service.newLeague({ turnSeconds: 60 });
  const league = (instance = service) => instance.client().league(slug);
  const players = [(await league().addPlayer('Ada')).id, (await league().addPlayer('Bob')).id];
  const open = async () => {
    const { id } = await league().placeBid({ kind, playerId: players[0], bid: 10 });
    return (await league().joinGame(id, players[1])).id;
  };
  const id = await open();
  let made = 0;
  const move = async (move = {}, instance = service) => {
    const game = await league(instance).makeMove(id, move, { playerId: players[made % 2] });
    made++;
    return game;
  };
  return { slug, league, players, id, open, move };
}

const playsDuring = async (work: () => Promise<unknown>) => {
  const before = calls.plays;
  await work();
  return calls.plays - before;
};

it('refuses a move that loops or grows too much, once for all its repeats, and the clock runs on', async () => {
  const warn = jest.spyOn(Logger.prototype, 'warn');
  const { slug, league, id, move } = await newGame();
  const refused = (words: string) => ({
    status: 422,
    code: 'limit-exceeded',
    message: expect.stringContaining(words),
  });
  await expect(move({ loop: true })).rejects.toMatchObject(refused('250 ms in play'));
  expect(warn).toHaveBeenCalledWith(expect.objectContaining({ league: slug, gameId: id, kind: 'list' }));
  const { loops } = calls;
  for (let again = 0; again < 5; again++)
    await expect(move({ loop: true })).rejects.toMatchObject(refused('250 ms'));
  expect(calls.loops).toBe(loops);
  await expect(move({ grow: true })).rejects.toMatchObject(refused('1 MiB'));
  expect((await move()).view).toBe(1);

  service.clock.skip(60);
  await expect(move()).rejects.toMatchObject({ code: 'game-over' });
  expect(await league().game(id)).toMatchObject({
    endedBy: 'timeout',
    seats: [{ result: 'win' }, { result: 'loss' }],
  });
  expect((await league().audit()).problems).toEqual([]);
});

it('cancels games that cannot go on, through a season’s end', async () => {
  const { league, id, open } = await newGame('stuck');
  const other = await open();
  await league().scheduleSeason({
    label: 'one',
    endsAt: new Date(service.clock.nowMs() + 90_000).toISOString(),
    then: 'reset',
  });
  service.clock.skip(90);
  await league().addPlayer('Cyd');
  const { items } = await league().events();
  expect(
    items.filter(({ type }) => type === 'GameCancelled').map(({ data }) => [data.gameId, data.reason]),
  ).toEqual([id, other].map((each) => [each, 'rules-failed']));
  expect(items.map(({ type }) => type)).toContain('SeasonEnded');
});

it('shows a game whose view loops without it', async () => {
  const { league, id } = await newGame();
  broken.add('view');
  expect(await league().game(id)).toMatchObject({
    view: null,
    viewError: expect.stringContaining('in view'),
  });
});

it('plays each move once on each instance, whatever happens in between', async () => {
  const { league, players, id, move } = await newGame('sealed');
  const other = await service.anotherInstance();
  for (let made = 0; made < 20; made++) await move({}, made % 2 ? other : service);
  const plays = await playsDuring(async () => {
    await league().renamePlayer(players[0], 'Ann');
    for (const instance of [service, other, service]) await move({}, instance);
    await move({ end: true }, other);
  });
  expect(plays).toBeLessThanOrEqual(8);
  expect((await league().game(id)).moves.at(-1)).toMatchObject({
    move: { end: true },
    text: 'Bob added one.',
  });
  expect(await playsDuring(() => league().game(id))).toBe(0);
});

it('catches up on a long game while its league goes on, and then erases its player', async () => {
  const { league, players, id, move } = await newGame();
  const limit = jest.replaceProperty(LIMITS, 'movesInAnAnswer', 10);
  for (let made = 1; made < 260; made++) await move();
  expect(await move()).toMatchObject({ moves: { length: 10 }, earlierMoves: 250 });
  expect((await league().game(id)).moves).toHaveLength(260);
  limit.restore();
  await service.restart();
  broken.add('slow');
  const before = calls.plays;
  const erasing = league().erasePlayer(players[0]);
  while (calls.plays === before) await new Promise(setImmediate);
  await league().addPlayer('Cyd');
  expect(calls.plays - before).toBeLessThan(260);
  await erasing;
  expect(await league().game(id)).toMatchObject({ view: 260, endedBy: 'removed' });
  expect(calls.plays - before).toBe(260);
  expect(await playsDuring(async () => expect((await league().game(id, { turn: 256 })).view).toBe(255))).toBe(
    5,
  );
  broken.clear();
  expect((await league().audit()).problems).toEqual([]);
});

it('starts although a module now loops on its finished games, and stops while moves wait', async () => {
  const { league, players, open, move } = await newGame();
  await move({ end: true });
  const ids = await Promise.all(Array.from({ length: 8 }, open));
  broken.add('play');
  await service.restart();
  const moves = ids.map((id) =>
    league()
      .makeMove(id, {}, { playerId: players[0] })
      .catch(({ status }) => status),
  );
  await Promise.race(moves);
  await service.stop();
  expect(new Set(await Promise.all(moves))).toEqual(new Set([422, 503]));
});
