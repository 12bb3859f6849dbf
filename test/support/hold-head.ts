import { Database } from '../../src/database/database.js';
import { readHead } from '../../src/event-store/heads.js';
import type { TestService } from './service.js';

/** Locks a league as a long import elsewhere would, until the returned function is called. */
export async function holdHead(service: TestService, league: { slug: string }) {
  const leagueId = await service.leagueId(league);
  return new Promise<() => void>((held, failed) => {
    const hold = async (sql) => {
      await readHead(sql, leagueId, 'write');
      await new Promise<void>((release) => held(release));
    };
    service.service.app.get(Database).transaction(hold, { patient: true }).catch(failed);
  });
}
