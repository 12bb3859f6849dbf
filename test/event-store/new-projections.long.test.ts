import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { PLAYERS } from '../../src/modules/players/players.projection.js';
import { allEvents } from '../support/league-steps.js';
import { until } from '../faults/waiting.js';
import { RandomHistory } from '../support/random-history.js';
import { TestService } from '../support/service.js';
import { STREAKS_TABLE, WITH_STREAKS } from '../support/streaks.js';
import { classList, viewsOf } from '../support/tables.js';

const service = new TestService();
const league = () => service.client().league('main');
const generations = async () => {
  const [{ views }] = await service.sql(`SELECT views FROM heads WHERE slug = 'main'`);
  return Object.fromEntries(Object.entries(views).map(([name, { generation }]) => [name, generation]));
};
let early;

// The imports make the log longer than the stretch that a rebuild does under the lock.
beforeAll(async () => {
  await service.start();
  const { id: playerId } = await league().addPlayer('Early Bird');
  early = await league().placeBid({ kind: 'code-break', playerId, bid: 10 });
  await league().resign(early.id);
  const history = new RandomHistory(league(), 5, service);
  for (const part of [1, 2, 3]) {
    await league().importPlayers(classList(1_100, `Pupil ${part}`));
    await history.play(30);
  }
  await league().voidGame(early.id, 'Long after it was played');
});
afterAll(() => service.remove());

describe('after an upgrade', () => {
  it('a new view is built alone, from its own earlier rows, while play goes on', async () => {
    const before = await generations();
    await service.sql(STREAKS_TABLE);
    service.modules = WITH_STREAKS;
    await service.restart();
    const playing = new RandomHistory(league(), 6, service);
    do await playing.step();
    while (!('streaks' in (await generations())));
    await playing.play(40);

    expect(await generations()).toEqual({ ...before, streaks: 2 });
    const due = {};
    for (const { type, data, at } of await allEvents(league())) {
      for (const { playerId, result } of type === 'GamePlayed' ? data.results : []) {
        due[playerId] = { wins: result === 'win' ? (due[playerId]?.wins ?? 0) + 1 : 0, last_played: at };
      }
    }
    const stored = await service.sql(`SELECT player_id, wins, last_played FROM streaks WHERE generation = 2`);
    expect(Object.fromEntries(stored.map(({ player_id, ...row }) => [player_id, row]))).toEqual(due);
    expect(Object.keys(due).length).toBeGreaterThan(3);
    expect((await league().audit()).problems).toEqual([]);
  });

  it('a view that reads its own rows is audited against the log, and not against itself', async () => {
    await service.sql('UPDATE streaks SET wins = 9 WHERE player_id = $1', [early.seats[0].playerId]);
    expect((await league().audit()).problems).toMatchObject([
      { message: expect.stringContaining('streaks') },
    ]);
    await league().rebuild();
  });

  it('a changed view is built alone, and only then', async () => {
    const { playerId } = early.seats[0];
    const [rows, before] = [await viewsOf(service, league()), await generations()];
    await service.sql('UPDATE players SET won = 9 WHERE id = $1', [playerId]);
    await service.restart();
    expect(await league().player(playerId)).toMatchObject({ won: 9 });

    PLAYERS.version++;
    await service.restart();
    await until('the newer view', async () => (await league().player(playerId)).won === 0);
    expect(await generations()).toEqual({ ...before, players: before.players + 1 });
    await service.restart();
    expect(await viewsOf(service, league())).toEqual(rows);

    await service.stop();
    PLAYERS.version--;
    await expect(service.start()).rejects.toThrow('later version');
  });
});
