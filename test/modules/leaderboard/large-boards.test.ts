import { beforeAll, describe, expect, it } from '@jest/globals';
import { livePointsRows } from '../../../src/modules/leaderboard/live-board.js';
import { readWholeBoard } from '../../../src/modules/leaderboard/whole-boards.js';
import { lastCommandBy } from '../../../src/modules/leagues/position-resolver.js';
import { rowsReadBy } from '../../support/plans.js';
import { useService } from '../../support/service.js';

const PLAYERS = 4_000;

describe('no statement reads a large league whole', () => {
  const service = useService();
  let leagueId: number, playerId: string;

  beforeAll(async () => {
    const league = await service.newLeague();
    await league.importPlayers(
      Array.from({ length: PLAYERS }, (_, n) => `Pupil ${n}\n0 0 0 0 ${n % 200}\n`).join(''),
    );
    playerId = (await league.addPlayer('Last')).id;
    leagueId = await service.leagueId(league);
    await service.sql('ANALYZE events, players');
  });

  const live = (sql, window) => livePointsRows(sql, leagueId, { window, withExternalIds: true });

  it.each([
    ['for the top of the board', 500, (sql) => live(sql, { is: 'top', count: 50 })],
    ['for the rows around a player', 500, (sql) => live(sql, { is: 'around', playerId, count: 50 })],
    [
      'for a later page',
      500,
      (sql) => live(sql, { is: 'beside', place: { points: 100, reached: 1 }, above: 50, below: 50 }),
    ],
    ['for friends', 500, (sql) => live(sql, { is: 'friends', playerIds: [playerId] })],
    ['for an export', 1_000, (sql) => readWholeBoard(sql, leagueId, PLAYERS + 2)],
    ['to find a past moment', 10, (sql) => lastCommandBy(sql, leagueId, PLAYERS + 1)],
  ])('%s', async (_, most, read) => {
    const counts: number[] = [];
    await read({
      async query(text, values) {
        counts.push(await rowsReadBy(service, text, values));
        return service.sql(text, values);
      },
    });
    expect(counts).not.toEqual([]);
    expect(Math.max(...counts)).toBeLessThanOrEqual(most);
  });
});
