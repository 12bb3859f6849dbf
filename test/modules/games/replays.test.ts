import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import connectFour from '../../../examples/connect-four.js';
import dilemma from '../../../examples/dilemma.js';
import { everyItem } from '../../../src/client/index.js';
import { ownGames } from '../../../src/domain/games/own-games.js';
import { eventSentence } from '../../../src/domain/sentences.js';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { playledger, through } from '../../support/cli.js';
import { boom, dice, nim, picks } from '../../support/own-games.js';
import { TestService } from '../../support/service.js';

const DUEL = 'rock-paper-scissors-duel';

/** Each seat sees its own password, and at the end everybody sees both. */
const passwords = {
  ...nim,
  kind: 'passwords',
  setup: ({ random }) => ({ stones: 3, held: [random(2 ** 32), random(2 ** 32)] }),
  play: (state, move, turn) => ({ ...state, ...nim.play(state, move, turn) }),
  view: ({ held }, { seat, isOver }) => (isOver ? held : { yours: held[seat] }),
  secret: (draw) => String(draw('secret', 2 ** 32)),
};
const wordless = { ...picks, kind: 'wordless', describe: boom };

const service = new TestService({ PLAYLEDGER_LOG_LEVEL: 'silent' });
service.games = BUILT_IN_GAMES.with(
  ownGames([connectFour, dilemma, passwords, picks, dice, wordless], 'the test'),
);
beforeAll(() => service.start());
afterAll(() => service.remove());

let league, ada, bo, cy, readers;

beforeAll(async () => {
  league = await service.newLeague({ public: true });
  [ada, bo, cy] = [await league.addPlayer('Ada'), await league.addPlayer('Bo'), await league.addPlayer('Cy')];
  readers = {
    ada: await service.as(league, 'player', ada.id),
    bo: await service.as(league, 'player', bo.id),
    onlooker: await service.as(league, 'player', cy.id),
    auditor: await service.as(league, 'auditor'),
    organiser: await service.as(league, 'organiser'),
    admin: league,
    nobody: service.client(null).league(league.slug),
  };
});

/** Plays up to `most` moves, and then resigns. `watch` is given the game after each command. */
async function play(bid, { move = undefined, most = 4, watch = (game): unknown => game } = {}) {
  let game = await league.placeBid({ playerId: ada.id, bid: 1, ...bid });
  await watch(game);
  if (game.status === 'waiting') await watch((game = await league.joinGame(game.id, bo.id)));
  while (game.status === 'playing') {
    const acting = { playerId: game.turnOf };
    const { legalMoves } = await league.game(game.id, acting);
    game =
      game.moves.length < most
        ? await league.makeMove(game.id, move ?? legalMoves[game.moves.length % legalMoves.length], acting)
        : await league.resign(game.id, acting);
    await watch(game);
  }
  return game;
}

async function all(list) {
  const items = [];
  for await (const item of everyItem(list)) items.push(item);
  return items;
}

describe('a replay by turn', () => {
  const GAMES = [
    [{ kind: 'rock-paper-scissors' }, { hand: 'rock' }],
    [{ kind: 'code-break' }, { guess: '987' }],
    [{ kind: 'code-break', debug: true }, { guess: '987' }],
    [{ kind: 'word-zap', seats: 2 }, { pass: true }],
    [{ kind: DUEL, seats: 2 }],
    [{ kind: 'connect-four', seats: 2 }],
    [{ kind: dilemma.kind, seats: 2 }],
    [{ kind: 'passwords', seats: 2 }],
    [{ kind: 'picks', seats: 2 }],
    [{ kind: 'dice', seats: 2 }, { roll: true }],
  ].map(([bid, move]) => ({ bid, move }));

  it('is tried with every built-in game', () => {
    const kinds = GAMES.map(({ bid }) => bid.kind);
    expect(kinds).toEqual(expect.arrayContaining(BUILT_IN_GAMES.offered.map(({ kind }) => kind)));
  });

  it.each(GAMES)('shows each role just what it saw at that turn of $bid', async ({ bid, move }) => {
    /** What every role is given when it asks for Ada's seat. */
    const readByAll = async (id, turn?) => {
      const games = Object.entries(readers).map(async ([role, reader]) => [
        role,
        await reader.game(id, { turn, playerId: ada.id }),
      ]);
      return Object.fromEntries(await Promise.all(games));
    };
    const seen = new Map();
    const watch = async ({ id, turn, status, moves }) => {
      if (status === 'finished') return;
      if (!seen.has(turn)) seen.set(turn, await readByAll(id));
      // The third move is a sealed one that awaits its answer, in a game that has such moves.
      if (moves.length === 3 || moves.length === 0) {
        for (const [past, then] of seen) expect(await readByAll(id, past)).toEqual(then);
        await expect(readers.nobody.game(id, { turn: turn + 1 })).rejects.toMatchObject({
          code: 'invalid-request',
        });
      }
    };

    const { id } = await play(bid, { move, most: 3, watch });

    for (const [turn, then] of seen) {
      const after = await readByAll(id, turn);
      expect(after.organiser).toEqual(then.organiser);
      for (const role of ['ada', 'bo', 'onlooker', 'auditor', 'nobody']) {
        expect(after[role]).toEqual(then.ada);
        expect([then[role].seed, then[role].secret]).toEqual([undefined, undefined]);
        expect(then[role].moves.filter(({ text }) => text)).toEqual([]);
        if (service.games.latest(bid.kind).sealed)
          expect(then[role].moves.filter((made) => made.move)).toEqual([]);
        if (bid.kind === 'passwords' && role !== 'ada' && turn > 0)
          expect(JSON.stringify(then[role])).not.toContain(String(then.ada.view.yours));
      }
    }
  });

  it('ends with the game as it was before a void, and refuses a turn that it never had', async () => {
    const { receipt: _, ...ended } = await play({ kind: 'picks', seats: 2 });
    await league.voidGame(ended.id, 'For the test');
    expect(await league.game(ended.id, { turn: 3, playerId: bo.id })).toMatchObject({
      status: 'finished',
      moves: ended.moves,
    });
    await expect(league.game(ended.id, { turn: 4 })).rejects.toThrow('Its turns go from 0 to 3.');
    await expect(league.game(ended.id, { turn: -1 })).rejects.toMatchObject({ code: 'invalid-request' });
  });
});

describe('a game that is over', () => {
  const sentencesOf = async (gameId, query = {}) => {
    const page = await readers.nobody.events({ gameId, ...query });
    return page.items
      .filter(({ data }) => data.playerId && !('bid' in data) && !data.reason)
      .map((event) => eventSentence(event, { ...page, actors: {} }));
  };

  it('tells its sealed moves, in the Game and in the history, and not before', async () => {
    const watch = async ({ id, status, moves }) => {
      if (status === 'playing' && moves.length === 3)
        expect(await sentencesOf(id)).toEqual(
          ['Ada', 'Bo', 'Ada'].map((name) => `${name} made a sealed move.`),
        );
    };
    const game = await play({ kind: DUEL, seats: 2, terms: { throws: 2 } }, { watch });

    const texts = ['Ada threw rock.', 'Bo threw paper.', 'Ada threw scissors.', 'Bo threw rock.'];
    expect(game.moves.map(({ text }) => text)).toEqual(texts);
    expect(game.moves.map(({ move }) => move.hand)).toEqual(game.view.throws.flat());
    expect((await readers.nobody.game(game.id)).moves).toEqual(game.moves);
    expect(await sentencesOf(game.id)).toEqual(texts);
    expect(await sentencesOf(game.id, { type: 'MoveMade', order: 'newest', limit: 1 })).toEqual([texts[3]]);
  });

  it('words a built-in game as the history does, and a game that cannot describe its moves as JSON', async () => {
    const { id, moves } = await play({ kind: 'word-zap', seats: 2 }, { move: { pass: true }, most: 2 });
    expect(moves.map(({ text }) => text)).toEqual(await sentencesOf(id, { type: 'TurnPassed' }));
    expect((await play({ kind: 'wordless', seats: 2 })).moves[1].text).toBe('Bo played {"pick":2}.');
  });

  it('has its times, places and scores, which history --game prints', async () => {
    const { id } = await play({ kind: dilemma.kind, seats: 2, terms: { rounds: 1 } }, { most: 2 });
    const [game, { items }] = [await league.game(id), await league.events({ gameId: id })];
    expect([game.openedAt, game.endedAt]).toEqual([items[0].at, items.at(-1).at]);
    expect(game.seats).toMatchObject([
      { place: 2, score: 0 },
      { place: 1, score: 5 },
    ]);

    const { stdout } = await playledger(['history', '--game', id, ...through(service, league)]);

    for (const { text } of game.moves) expect(stdout).toContain(text);
    expect(stdout).toMatch(/\n1\. Bo, scoring 5\n2\. Ada, scoring 0\n$/);
  });
});

it('finds games by their tournament, voided ones too', async () => {
  const playerIds = [ada.id, bo.id];
  await league.tournaments.create({ label: 'cup', kind: 'picks', format: 'round-robin', playerIds });
  await league.tournaments.start('cup');
  const [{ id }] = (await readers.ada.turns({ wait: 5 })).items;
  await league.resign(id, ada.id);
  await league.voidGame(id, 'For the test');

  const found = await all((paging) => league.games({ ...paging, tournament: 'cup', limit: 1 }));
  expect(found.at(-1)).toMatchObject({ id, status: 'voided' });
  expect(found.filter(({ tournament }) => tournament !== 'cup')).toEqual([]);
  expect((await league.games({ tournament: 'other' })).items).toEqual([]);
});
