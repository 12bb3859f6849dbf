import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { newFolder, playledger, through, typed } from '../support/cli.js';
import { outcome } from '../support/outcomes.js';
import { useService } from '../support/service.js';

const service = useService();

describe('league --delete', () => {
  const remove = (league, input: string, ...more: string[]) =>
    playledger(['league', '--delete', ...more, ...through(service, league)], { input });

  it('deletes a closed league only once its slug is typed', async () => {
    const league = await service.newLeague();
    const open = await remove(league, typed(league.slug));
    expect([open.status, open.stderr]).toEqual([1, expect.stringContaining('--set closed=true')]);
    await league.configure({ closed: true });
    for (const input of [typed('yes'), '']) {
      const { status, stderr } = await remove(league, input);
      expect([status, stderr]).toEqual([1, expect.stringContaining('Nothing was deleted')]);
    }
    expect((await remove(league, typed(league.slug), '--title', 'Chess')).status).toBe(2);
    expect((await remove(league, typed(league.slug))).status).toBe(0);
    expect(await outcome(league.get())).toBe('league-not-found');
  });
});

it('league --preset scores turns play off, and starts from 0 points', async () => {
  await playledger(['league', '--preset', 'scores', ...through(service, { slug: 'arcade' })]);
  expect(await service.client().league('arcade').get()).toMatchObject({ games: [], startingPoints: 0 });
});

it('migrate makes the store, and ends', async () => {
  const data = newFolder();
  expect(await playledger(['migrate', '--data', data])).toMatchObject({
    status: 0,
    stdout: 'The store is up to date.\n',
  });
  expect([existsSync(join(data, 'postgres')), existsSync(join(data, 'admin.key'))]).toEqual([true, false]);
  expect((await playledger(['migrate', ...through(service)])).status).toBe(2);
});
