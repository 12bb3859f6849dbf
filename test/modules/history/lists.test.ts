import { beforeAll, describe, expect, it } from '@jest/globals';
import { everyItem } from '../../../src/client/index.js';
import { Parameters } from '../../../src/database/sql.js';
import { type GameSearch, gameSearchSql } from '../../../src/modules/games/game-search.js';
import { type EventSearch, eventSearchSql } from '../../../src/event-store/event-search.js';
import { gameIdOf, playerIdsOf } from '../../../src/domain/events.js';
import { GAME_STATUSES } from '../../../src/domain/state.js';
import { rowsReadBy } from '../../support/plans.js';
import { RandomHistory } from '../../support/random-history.js';
import { useService } from '../../support/service.js';

const service = useService();

async function all(list) {
  const items = [];
  for await (const item of everyItem(list)) items.push(item);
  return items;
}

describe('a filtered list', () => {
  let league, players: string[];

  beforeAll(async () => {
    league = await service.newLeague();
    // The play that follows straddles two blocks of the indexes.
    await league.importPlayers(Array.from({ length: 950 }, (_, n) => `Pupil ${n}\n0 0 0 0 100\n`).join(''));
    const history = new RandomHistory(league, 3, { seedSource: service.seedSource });
    await history.play(60);
    const table = [];
    for (const name of ['First', 'Second', 'Third']) table.push((await league.addPlayer(name)).id);
    const game = await league.placeBid({ kind: 'word-zap', playerId: table[0], bid: 1, seats: 3 });
    for (const playerId of table.slice(1)) await league.joinGame(game.id, { playerId });
    for (const playerId of table.slice(1)) await league.resign(game.id, { playerId });
    await league.voidGame(game.id, 'For the test');
    players = [...history.everybody.slice(0, 2), ...table];
  });

  it('of games is the whole list, filtered, whichever seat a player has', async () => {
    const games = await all((paging) => league.games(paging));
    expect(games[0].seats).toHaveLength(3);
    for (const playerId of [undefined, ...players]) {
      for (const status of [undefined, ...GAME_STATUSES]) {
        for (const kind of [undefined, 'word-zap']) {
          const due = games.filter(
            (game) =>
              game.status === (status ?? game.status) &&
              game.kind === (kind ?? game.kind) &&
              (!playerId || game.seats.some((seat) => seat.playerId === playerId)),
          );
          expect(
            await all((paging) => league.games({ ...paging, playerId, status, kind, limit: 2 })),
          ).toEqual(due);
        }
      }
    }
  });

  it('of games takes a period of their openings, and a version of their rules', async () => {
    const games = await all((paging) => league.games(paging));
    const openings = await all((paging) => league.events({ ...paging, type: 'GameOpened' }));
    const [from, to] = [openings[2].commandEnd, openings.at(-2).commandEnd];
    const inPeriod = games.filter(({ id }) => openings.slice(3, -1).some(({ data }) => data.gameId === id));
    const found = (filter) => all((paging) => league.games({ ...paging, ...filter, limit: 3 }));
    expect(inPeriod.length).toBeGreaterThan(3);
    expect(await found({ from, to })).toEqual(inPeriod);
    for (const filter of [
      { kind: 'code-break' },
      { status: 'finished' },
      { status: 'voided' },
      { rules: 1 },
    ]) {
      const passes = (game) => Object.entries(filter).every(([field, value]) => game[field] === value);
      expect(await found({ from, to, ...filter })).toEqual(inPeriod.filter(passes));
    }
    const [playerId] = players;
    expect(await found({ from, to, playerId })).toEqual(
      inPeriod.filter(({ seats }) => seats.some((seat) => seat.playerId === playerId)),
    );
    expect(await found({ rules: 2 })).toEqual([]);
  });

  it('of games can be those between two players', async () => {
    const leagueId = await service.leagueId(league);
    const between = (playerId, opponentId) => {
      const parameters = new Parameters([leagueId]);
      return service.sql(gameSearchSql({ playerId, opponentId }, parameters), parameters.values);
    };
    expect([(await between(players[2], players[4])).length, await between(players[2], players[0])]).toEqual([
      1,
      [],
    ]);
  });

  it('of events is the whole log, filtered, in either order', async () => {
    const events = await all((paging) => league.events({ ...paging, limit: 200 }));
    const games = await all((paging) => league.games(paging));
    expect(events.length).toBeGreaterThan(1_024);
    const undoes = (event, playerId) =>
      ['GameVoided', 'GameCancelled'].includes(event.type) &&
      games.find(({ id }) => id === gameIdOf(event)).seats.some((seat) => seat.playerId === playerId);
    const check = async (filter, passes) => {
      const due = events.filter(passes);
      expect(await all((paging) => league.events({ ...paging, ...filter, limit: 5 }))).toEqual(due);
      const newest = await all((paging) =>
        league.events({ ...paging, ...filter, order: 'newest', limit: 5 }),
      );
      expect(newest).toEqual(due.reverse());
    };
    for (const type of ['BidPlaced', 'GamePlayed']) await check({ type }, (event) => event.type === type);
    for (const playerId of players) {
      const names = (event) => playerIdsOf(event).includes(playerId);
      await check({ playerId }, names);
      await check({ playerId, type: 'GamePlayed' }, (event) => names(event) && event.type === 'GamePlayed');
      await check({ involving: playerId }, (event) => names(event) || undoes(event, playerId));
    }
  });
});

describe('a row that is looked up by its id, with no statistics', () => {
  it.each(['games', 'players', 'names', 'keys'])('is found through the primary key of %s', async (table) => {
    const plan = await service.sql(
      `EXPLAIN SELECT * FROM ${table} WHERE league_id = 1 AND generation = 1 AND id = (SELECT gen_random_uuid()) LIMIT 1`,
    );
    expect(JSON.stringify(plan)).toContain(`${table}_pkey`);
  });
});

describe('a first page, in a long history', () => {
  const ROWS = 20_000;
  const playerId = '00000000-0000-4000-8000-000000000001';
  const PLAYER = `ARRAY[('00000000-0000-4000-8000-00000000000' || n % 4)::uuid]`;
  const EVENTS: Partial<EventSearch>[] = [
    {},
    { type: 'BidPlaced' },
    { type: 'GuessSubmitted' },
    { playerId },
    { playerId, type: 'GuessSubmitted' },
    { actor: 'system' },
    { gameId: playerId },
  ];
  const GAMES: GameSearch[] = [
    {},
    { statuses: ['voided'] },
    { statuses: ['finished'] },
    { kind: 'word-zap' },
    { playerId },
    { playerId, kind: 'word-zap' },
    { debug: true },
    { rules: 2 },
    { rules: 1, kind: 'code-break' },
    { tournament: 'cup' },
    { opened: { after: 100, upTo: 10_000 } },
    { opened: { after: 100, upTo: 10_000 }, kind: 'word-zap' },
    { opened: { after: 100, upTo: 10_000 }, statuses: ['voided'] },
  ];
  let leagueId: number;

  function rowsRead(sqlOf: (parameters: Parameters) => string) {
    const parameters = new Parameters([leagueId]);
    return rowsReadBy(service, sqlOf(parameters), parameters.values);
  }

  async function longLeague(): Promise<number> {
    const leagueId = await service.leagueId(await service.newLeague());
    await service.sql(
      `INSERT INTO events (league_id, position, command_end, at, version, actor, type, data, hash, player_ids)
       SELECT $1, n, n, now(), 1, 'admin', 'BidPlaced', '{}', '', ${PLAYER} FROM generate_series(2, ${ROWS}) n`,
      [leagueId],
    );
    await service.sql(
      `INSERT INTO games (league_id, generation, position, since, id, player_ids, state)
       SELECT $1, 1, n, n, md5(n::text)::uuid, ${PLAYER}, '{"kind":"code-break","rules":1,"status":"finished"}'
       FROM generate_series(2, ${ROWS}) n`,
      [leagueId],
    );
    return leagueId;
  }

  beforeAll(async () => {
    await longLeague();
    await service.sql('ANALYZE events, games');
    leagueId = await longLeague();
  });

  it.each(['from before its league began', 'fresh'])(
    'reads little of it, with statistics %s',
    async (statistics) => {
      if (statistics === 'fresh') await service.sql('ANALYZE events, games');
      for (const filter of EVENTS) {
        for (const newestFirst of [false, true]) {
          const search = { after: 0, upTo: ROWS, limit: 51, newestFirst, ...filter };
          const rows = await rowsRead((parameters) => eventSearchSql(search, parameters));
          expect({ search, rows, isLittle: rows < 1_100 }).toEqual({ search, rows, isLittle: true });
        }
      }
      for (const search of GAMES) {
        const rows = await rowsRead((parameters) => gameSearchSql({ ...search, limit: 51 }, parameters));
        expect({ search, rows, isLittle: rows < 100 }).toEqual({ search, rows, isLittle: true });
      }
    },
  );
});
