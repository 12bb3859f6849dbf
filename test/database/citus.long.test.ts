import { describe, expect, it } from '@jest/globals';
import { useService } from '../support/service.js';
import { ON_SERVER, onServer } from '../support/store.js';

const ON_CITUS = ON_SERVER && (await onServer(`SELECT FROM pg_extension WHERE extname = 'citus'`)).length > 0;

(ON_CITUS ? describe : describe.skip)('on Citus', () => {
  const service = useService();

  it("shards every league's table by league, all co-located, and starts again on them", async () => {
    await service.restart();
    const groups = await service.sql(
      `SELECT column_to_column_name(logicalrelid, partkey) AS key, array_agg(relname::text ORDER BY relname) AS tables
       FROM pg_class LEFT JOIN pg_dist_partition ON logicalrelid = pg_class.oid
       WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace GROUP BY key, colocationid ORDER BY key`,
    );
    expect(groups).toEqual([
      { key: 'league_id', tables: expect.arrayContaining(['events', 'heads', 'players']) },
      {
        key: null,
        tables: [
          'admin_keys',
          'deletions',
          'invitation_codes',
          'outages',
          'pending_scrubs',
          'playledger_migrations',
          'slugs',
          'uptime',
        ],
      },
    ]);
  });

  it('spreads leagues over the workers', async () => {
    for (let made = 0; made < 16; made++) await service.newLeague();
    const workers = await service.sql(
      `WITH leagues AS MATERIALIZED (SELECT league_id FROM slugs)
       SELECT DISTINCT groupid FROM leagues
       JOIN pg_dist_placement ON shardid = get_shard_id_for_distribution_column('heads', league_id)`,
    );
    expect(workers.length).toBeGreaterThan(1);
  });
});
