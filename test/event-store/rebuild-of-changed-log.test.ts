import { expect, it } from '@jest/globals';
import { useService } from '../support/service.js';
import { historyOf, plant } from '../support/forgery.js';

const service = useService();

it('a rebuild refuses a log that was edited, and keeps the views that show what it said', async () => {
  const league = await service.newLeague();
  const ada = await league.addPlayer('Ada');
  await league.addPlayer('Bo');
  const history = await historyOf(league);
  history.events[1].data.points = 900;
  await plant(service, league, history);

  await expect(league.rebuild()).rejects.toMatchObject({
    code: 'history-changed',
    message: expect.stringContaining('position 2'),
  });
  expect((await league.player(ada.id)).points).toBe(100);
});
