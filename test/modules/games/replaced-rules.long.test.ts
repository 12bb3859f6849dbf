import { afterAll, describe, expect, it } from '@jest/globals';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { refuse } from '../../../src/domain/games/game-definition.js';
import { ownGames } from '../../../src/domain/games/own-games.js';
import { eventually } from '../../support/browser.js';
import { boom, dice, nim, picks } from '../../support/own-games.js';
import { TestService } from '../../support/service.js';

const service = new TestService();
afterAll(() => service.remove());

async function startWith(...definitions: object[]) {
  await service.stop();
  service.games = BUILT_IN_GAMES.with(ownGames(definitions, 'module.js'));
  await service.start();
}

async function twoPlayers() {
  const league = await service.newLeague();
  return { league, playerIds: [(await league.addPlayer('Ada')).id, (await league.addPlayer('Bo')).id] };
}

describe('a module that was edited without raising its rules', () => {
  const misere = (state, match) => nim.results(state, match) && nim.results(state, match).toReversed();

  it('is refused at the start, however many unplayed or newer games have followed', async () => {
    await startWith(nim, picks, dice);
    const { league, playerIds } = await twoPlayers();
    async function open(from, kind) {
      const { id } = await from.placeBid({ kind, seats: 2, bid: 1, playerId: playerIds[0] });
      return from.joinGame(id, { playerId: playerIds[1] });
    }
    const played = {};
    for (const [kind, move] of [
      ['nim', { take: 1 }],
      ['picks', { pick: 2 }],
      ['dice', { roll: true }],
    ]) {
      let game = await open(league, kind);
      while (game.status === 'playing')
        game = await league.makeMove(game.id, move, { playerId: game.toMove[0] });
      played[kind] = game.id;
    }
    const resigned = async (from, turn) =>
      from.resign((await open(from, 'nim')).id, { playerId: playerIds[turn % 2] });
    for (let turn = 0; turn < 4; turn++) await resigned(league, turn);

    const second = { ...nim, rules: 2, results: misere };
    await startWith({ ...nim, title: 'Stones', view: () => null }, second, picks, dice);
    for (let turn = 0; turn < 100; turn++) await resigned(service.client().league(league.slug), turn);

    await expect(startWith({ ...nim, results: misere }, second)).rejects.toThrow(
      new RegExp(
        `nim has changed .* rules 1\\. In the game ${played.nim} .*GamePlayed.*\n.*export default \\[first, second\\]`,
      ),
    );
    await expect(startWith({ ...picks, legalMoves: () => [] })).rejects.toThrow(played.picks);
    await expect(startWith({ ...dice, chance: () => ({ die: -1 }) })).rejects.toThrow('records outcome');
    await expect(startWith({ ...dice, play: boom })).rejects.toThrow('failed in play');
    await startWith(second);
  });
});

describe('a tournament that starts after its game has new rules', () => {
  const first = { ...nim, kind: 'heap' };
  const second = {
    ...first,
    rules: 2,
    terms({ stones }) {
      if (stones > 9) throw refuse('At most 9 stones.');
      return { stones, most: 9 };
    },
    legalMoves: ({ stones }) => [{ take: stones }],
  };

  it('plays by them, or not at all, while one that has started keeps its own', async () => {
    await startWith(first);
    const { league: before, playerIds } = await twoPlayers();
    const create = (label, more = {}) =>
      before.tournaments.create({
        label,
        kind: 'heap',
        format: 'swiss',
        playerIds,
        gamesPerPairing: 2,
        ...more,
      });
    await create('running', { terms: { stones: 1 } });
    await before.tournaments.start('running');
    await create('later');
    await create('unfit', {
      terms: { stones: 10 },
      startsAt: new Date(service.clock.nowMs() + 600_000).toISOString(),
    });

    await startWith(first, second);
    const league = service.client().league(before.slug);
    expect((await league.tournaments.start('later')).terms).toEqual({ stones: 5, most: 9 });
    await expect(league.tournaments.start('unfit')).rejects.toThrow('At most 9 stones. Cancel it');
    service.clock.skip(600);
    await eventually(async () => {
      for (const { id, toMove, terms } of (await league.games({ status: 'playing' })).items)
        await league.makeMove(id, { take: terms.stones }, { playerId: toMove[0] });
      const { items } = await league.tournaments.list();
      expect(items.map(({ status }) => status)).toEqual(['cancelled', 'finished', 'finished']);
    });
    const opened = (await league.events({ type: 'GameOpened' })).items;
    expect(opened.map(({ data }) => `${data.pairing} ${data.rules}`).sort()).toEqual([
      'later/1/1 2',
      'later/1/1 2',
      'running/1/1 1',
      'running/1/1 1',
    ]);
    expect((await league.audit()).problems).toEqual([]);

    await startWith(dice);
    expect((await service.client().league(league.slug).audit()).problems).toEqual([]);
  });
});
