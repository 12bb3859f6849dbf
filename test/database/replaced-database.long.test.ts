import { randomBytes } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { ON_SERVER, TestService } from '../support/service.js';
import { onServer } from '../support/store.js';

(ON_SERVER ? it : it.skip)(
  'an instance forgets the ratings of a history that its database lost',
  async () => {
    const name = `test_${randomBytes(6).toString('hex')}`;
    const url = new URL(process.env.DATABASE_URL!);
    url.pathname = name;
    await onServer(`CREATE DATABASE ${name}`);
    const service = await new TestService({ DATABASE_URL: url.href }).start();
    try {
      const before = await service.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
      const [ada, bo] = [await before.addPlayer('Ada'), await before.addPlayer('Bo')];
      await service.stop();
      await onServer(`CREATE DATABASE ${name}_replica TEMPLATE ${name}`);
      await service.start();

      const league = service.client().league(before.slug);
      const topAfter = async (...players: { id: string }[]) => {
        const sides = players.map(({ id }, index) => ({ playerIds: [id], place: index + 1 }));
        await league.enterResult({ kind: 'chess', sides });
        return (await league.ratingBoard('chess')).items[0];
      };
      expect(await topAfter(ada, bo)).toMatchObject({ name: 'Ada', rating: 1190 });
      await onServer(`DROP DATABASE ${name} WITH (FORCE)`);
      await onServer(`ALTER DATABASE ${name}_replica RENAME TO ${name}`);
      expect(await topAfter(bo, ada)).toMatchObject({ name: 'Bo', rating: 1190 });
    } finally {
      await service.remove();
      for (const database of [name, `${name}_replica`])
        await onServer(`DROP DATABASE IF EXISTS ${database} WITH (FORCE)`);
    }
  },
);
