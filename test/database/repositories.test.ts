import { expect, it } from '@jest/globals';

import { Database } from '../../src/database/database.js';
import { repositoriesOf } from '../../src/database/repositories.js';
import { SlugRow } from '../../src/event-store/entities.js';
import { createStore } from '../support/store.js';

it('a repository reads, begins no transaction, and fails as any statement does', async () => {
  const { dataFolder, env, remove } = await createStore();
  const database = await Database.open({ dataFolder, databaseUrl: env.DATABASE_URL, poolSize: 2 }, [SlugRow]);
  const slugs = repositoriesOf(database, [SlugRow])[0]!.useFactory();
  try {
    await database.query("INSERT INTO slugs VALUES ('chess', 7)");
    expect(await slugs.findOneBy({ slug: 'chess' })).toEqual({ slug: 'chess', leagueId: 7 });
    await expect(slugs.save({ slug: 'go', leagueId: 8 })).rejects.toThrow('only reads');
    await expect(slugs.findOneBy({ leagueId: 'seven' })).rejects.toMatchObject({ code: '22P02' });
    const cancelled = "DO $$ BEGIN RAISE 'too slow' USING ERRCODE = '57014'; END $$";
    await expect(slugs.query(cancelled)).rejects.toMatchObject({ code: 'unavailable' });
  } finally {
    await database.close();
    await remove();
  }
});
