import { describe, expect, it } from '@jest/globals';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { eventually } from '../../support/browser.js';
import { playledger } from '../../support/cli.js';
import { problemsAfter, problemsOfAudits } from '../../support/forged.js';
import { ON_SERVER, useService } from '../../support/service.js';

const service = useService();
const refused = (code) => expect.objectContaining({ code });

async function field(size: number, settings = {}) {
  const league = await service.newLeague(settings);
  const ids = await Promise.all(
    Array.from({ length: size }, async (_, index) => (await league.addPlayer(`Bot ${index}`)).id),
  );
  return { league, ids, other: (await service.anotherInstance()).client().league(league.slug) };
}

describe('meeting', () => {
  it('makes ten games of twenty bots that queue at once, over two instances', async () => {
    const { league, ids, other } = await field(20);
    const games = await Promise.all(
      ids.map((playerId, index) => (index % 2 ? league : other).queue({ kind: 'word-zap', playerId })),
    );
    expect(new Set(games.map(({ id }) => id)).size).toBe(10);
    expect(games.filter(({ seats }, index) => seats.at(-1)!.playerId !== ids[index])).toEqual([]);
    expect((await league.games({ status: 'playing' })).items).toHaveLength(10);
    expect(
      await service.sql('SELECT FROM seeds WHERE league_id = $1', [await service.leagueId(league)]),
    ).toHaveLength(10);
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('wakes a waiting /turns for a move through another instance, and holds no connection meanwhile', async () => {
    const { league, ids, other } = await field(40);
    const [ada, bo, ...idle] = ids;
    const stop = new AbortController();
    // More than there are connections, so the moves below could not be made if each held one.
    const waiting = idle.map((playerId) =>
      league.turns({ playerId, wait: 30 }, { signal: stop.signal }).catch(() => undefined),
    );
    const { id } = await league.queue({ kind: DUEL, playerId: ada });
    await other.queue({ kind: DUEL, playerId: bo });
    await league.makeMove(id, { hand: 'rock' }, { playerId: ada });
    expect((await league.turns({ playerId: ada })).items).toEqual([]);
    const woken = league.turns({ playerId: ada, wait: 30 });
    if (ON_SERVER)
      expect(
        await service.sql(
          `SELECT FROM pg_stat_activity WHERE state = 'idle in transaction' AND xact_start < now() - interval '20 s'`,
        ),
      ).toEqual([]);
    await other.makeMove(id, { hand: 'paper' }, { playerId: bo });
    expect((await woken).items).toMatchObject([
      { id, turn: 2, view: { throws: [['rock', 'paper']] }, legalMoves: expect.any(Array) },
    ]);
    stop.abort();
    await Promise.all(waiting);
  });

  it('keeps a sealed hand off every route, and verify catches a changed one', async () => {
    const {
      league,
      ids: [ada, bo],
    } = await field(2);
    const { id } = await league.queue({ kind: DUEL, playerId: ada, terms: { throws: 1 } });
    await league.queue({ kind: DUEL, playerId: bo, terms: { throws: 1 } });
    await league.makeMove(id, { hand: 'scissors' }, { playerId: ada });
    for (const path of [
      `games/${id}`,
      `games/${id}?playerId=${ada}`,
      'events',
      'archive',
      `games/${id}/proof`,
    ])
      expect((await service.request('GET', `/v1/leagues/${league.slug}/${path}`)).text).not.toMatch(
        /"scissors"|"seed"/,
      );
    await league.makeMove(id, { hand: 'paper' }, { playerId: bo });
    expect((await league.ratingBoard(DUEL)).items[0]).toMatchObject({ id: ada, rating: 1190 });
    expect((await league.winner()).played).toBe(0);
    expect(
      (await playledger(['verify', '-'], { input: JSON.stringify(await league.gameProof(id)) })).status,
    ).toBe(0);
    expect(
      await problemsAfter(league, (events) => events.find(({ type }) => type === 'MoveMade').data.sealed--),
    ).not.toEqual([]);
  });
});

describe('a tournament', () => {
  it('opens each round and game once over two instances, and verify catches a forged pairing or standing', async () => {
    const { league, ids, other } = await field(7, { games: [] });
    await league.tournaments.create({
      label: 'cup',
      kind: DUEL,
      format: 'swiss',
      playerIds: ids.slice(1),
      terms: { throws: 1 },
      startsAt: new Date(service.clock.nowMs() + 60_000).toISOString(),
    });
    await (await service.as(league, 'player', ids[0])).tournaments.enter('cup');
    service.clock.skip(60);
    await eventually(async () => {
      for (const { id, toMove } of (await league.games({ status: 'playing' })).items)
        for (const playerId of toMove)
          await other.makeMove(
            id,
            { hand: playerId === toMove.toSorted()[0] ? 'paper' : 'rock' },
            { playerId },
          );
      expect((await league.tournaments.get('cup')).status).toBe('finished');
    });
    const { standings, rounds } = await league.tournaments.get('cup');
    expect([rounds.length, (await league.games()).items.length, standings[0]!.score]).toEqual([3, 9, 3]);
    expect(await (await league.tournaments.export('cup', { format: 'gradebook.csv' })).text()).toContain(
      'External id,Name,Group,Rank,Score,Buchholz',
    );
    expect(await problemsOfAudits(league)).toEqual([]);

    const dataOf = (events, type) => events.filter((event) => event.type === type).map(({ data }) => data);
    const rematch = await problemsAfter(
      league,
      (events) => (dataOf(events, 'RoundOpened')[1].pairings = dataOf(events, 'RoundOpened')[0].pairings),
    );
    expect(rematch[0]).toContain('Nobody meets twice');
    expect(
      await problemsAfter(league, (events) => dataOf(events, 'TournamentFinished')[0].standings.reverse()),
    ).toEqual([expect.stringContaining('standings')]);
  });

  it('waits for the results of a game that is played elsewhere', async () => {
    const { league, ids } = await field(4, { outsideGames: [{ kind: 'chess', title: 'Chess' }] });
    const [a, b, c, d] = ids as [string, string, string, string];
    await league.tournaments.create({ label: 'open', kind: 'chess', format: 'knockout', playerIds: ids });
    await league.tournaments.start('open');
    const result = (winner, loser, more?) =>
      league.enterResult({
        kind: 'chess',
        tournament: 'open',
        sides: [
          { playerIds: [winner], place: 1 },
          { playerIds: [loser], place: 2 },
        ],
        ...more,
      });
    await expect(result(a, b)).rejects.toEqual(refused('not-paired'));
    await result(a, d, { forfeited: [a] });
    await league.removePlayer(b);
    await eventually(async () => expect((await league.tournaments.get('open')).rounds).toHaveLength(2));
    await result(c, d);
    await eventually(async () => expect((await league.tournaments.get('open')).status).toBe('finished'));
    expect(
      (await league.tournaments.get('open')).standings.map(({ playerId, rank }) => [playerId, rank]),
    ).toEqual([
      [c, 1],
      [d, 2],
      [a, 3],
      [b, 3],
    ]);
    expect((await league.ratingBoard('chess')).total).toBe(2);
    expect(await problemsOfAudits(league)).toEqual([]);
  });
});
