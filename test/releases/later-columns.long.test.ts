import { PGlite } from '@electric-sql/pglite';
import { expect, it } from '@jest/globals';
import { GiveEachFieldAColumn1798934400000 as Migration } from '../../migrations/1798934400000-give-each-field-a-column.js';
import { MIGRATIONS } from '../../migrations/index.js';
import { nameKey } from '../../src/domain/players/names.js';

const KEY_ID = '5e6f54c3-1491-4dc6-8c39-1a529a756a3b';
const season = { label: 'spring', endsAt: '2027-06-01T00:00:00.000Z', then: 'reset' };
const outsideGames = [{ kind: 'chess', title: 'Chess' }];

it('carries the `later` JSON of players and settings over to columns, and keys each name on what tells it apart', async () => {
  const store = new PGlite();
  const query = async (text: string, values?: unknown[]) => (await store.query(text, values)).rows;
  const addPlayer = (name: string, lookup: string | null, later: object | null) =>
    query(
      `INSERT INTO players (league_id, generation, position, since, id, name, lookup, name_digest, status, bids, key_ids,
         played, won, lost, tied, points, reached, later)
       VALUES (1, 1, 1, 1, gen_random_uuid(), $1, $2, '', 'active', '[]', '[]', 0, 0, 0, 0, 0, 1, $3)`,
      [name, lookup, later],
    );
  const addLeague = (id: number, later: object | null) =>
    query(
      `INSERT INTO settings (league_id, generation, position, since, public, closed, starting_points, turn_seconds, erasures, later)
       VALUES ($1, 1, 1, 1, false, false, 100, 60, 0, $2)`,
      [id, later],
    );
  try {
    for (const Earlier of MIGRATIONS.slice(0, MIGRATIONS.indexOf(Migration)))
      await store.transaction((inside) =>
        new Earlier().up({ query: async (text, values) => (await inside.query(text, values)).rows } as never),
      );
    const details = {
      groupDigest: 'ab',
      group: '7B',
      joinKeyId: KEY_ID,
      begunMs: [1, 2],
      toppedUpMs: 3,
      restockedMs: 4,
    };
    await addPlayer('Ada', 'ada', details);
    await addPlayer('Akın', 'akin', null);
    await addPlayer('Akin', 'akin  akin', { apart: true });
    await addPlayer('Aydin', 'aydin', null);
    await addPlayer('Aydın', 'aydin  aydın', { apart: true });
    await addPlayer('Işık', null, null);
    await addLeague(1, null);
    await addLeague(2, {
      ...{
        selfRename: true,
        games: [],
        outsideGames,
        maxBid: 5,
        gamesPerDay: 6,
        topUp: 7,
        timeZone: 'Asia/Tokyo',
      },
      ...{ homeBoard: 'chess', title: 'Club', season, resetAt: 8, running: ['cup'] },
    });

    await query('BEGIN');
    await new Migration().up({ query } as never);
    await query('COMMIT');

    const players = await query('SELECT * FROM players ORDER BY name COLLATE "C"');
    expect(players.map(({ lookup }) => lookup)).toEqual([
      ...['Ada', 'Akin', 'Akın', 'Aydin', 'Aydın'].map(nameKey),
      null,
    ]);
    expect(players[0]).toMatchObject({
      ...{ group_digest: Uint8Array.of(0xab), group_name: '7B', join_key_id: KEY_ID },
      ...{ begun_ms: [1, 2], topped_up_ms: 3, restocked_ms: 4 },
    });
    expect(await query('SELECT * FROM settings ORDER BY league_id')).toMatchObject([
      {
        self_rename: false,
        games: null,
        outside_games: [],
        max_bid: null,
        time_zone: 'UTC',
        home_board: 'points',
      },
      {
        ...{
          self_rename: true,
          games: [],
          outside_games: outsideGames,
          max_bid: 5,
          games_per_day: 6,
          top_up: 7,
        },
        ...{
          time_zone: 'Asia/Tokyo',
          home_board: 'chess',
          title: 'Club',
          season,
          reset_at: 8,
          running: ['cup'],
        },
      },
    ]);
  } finally {
    await store.close();
  }
}, 60_000);
