import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { renderBoard } from '../../../src/formats/board-export.js';
import { verifyArchive } from '../../../src/verifier/verify-archive.js';
import { EVENT_TYPES } from '../../../src/domain/rulebook.js';
import { checkArchive } from '../../support/outside-checker.js';
import { RandomHistory } from '../../support/random-history.js';
import { useService } from '../../support/service.js';
import { archiveOf, fileWith, historyOf } from '../../support/forgery.js';
import { viewsOf } from '../../support/tables.js';

const service = useService();

const FORMATS = ['players.txt', 'table', 'csv', 'json'] as const;
const DAY_SECONDS = 24 * 60 * 60;

const exported = async (league, format, at?) =>
  Buffer.from(await (await league.exportBoard({ format, at })).arrayBuffer()).toString();
const exports = (league, at?) => Promise.all(FORMATS.map((format) => exported(league, format, at)));

function without(object, ...fields) {
  return Object.fromEntries(Object.entries<string>(object).filter(([field]) => !fields.includes(field)));
}

async function allPages(fetchPage, limit) {
  const pages = [await fetchPage({ limit })];
  while (pages.at(-1).next) pages.push(await fetchPage({ limit, cursor: pages.at(-1).next }));
  return pages.flatMap(({ items }) => items);
}

describe.each([1, 2])('the random history of seed %i', (seed) => {
  const shown = new Map();
  let league, player, history;

  beforeAll(async () => {
    league = await service.newLeague();
    const look = async () => {
      const board = await league.leaderboard({ limit: 1000 });
      shown.set(board.position, board);
    };
    await look();
    player = new RandomHistory(league, seed, service, look);
    await player.play(140);
    history = await historyOf(league);
  });

  /** What the live board showed after the last whole command up to there, erasures aside. */
  function boardAt(position) {
    const last = history.events.findLast(({ commandEnd }) => commandEnd <= position);
    if (!last) return { position: 0, at: null, total: 0, items: [], next: null, previous: null };
    const board = shown.get(last.position);
    const items = board.items.map((live) => {
      const row = without(live, 'available');
      if (!history.events.some(({ type, data }) => type === 'PlayerErased' && data.playerId === row.id))
        return row;
      const name = `Erased player ${row.id.slice(0, 8)}`;
      return { ...row, name, summary: row.summary.replace(row.name, name) };
    });
    return { ...board, items };
  }

  it('has every game, and every type of event that their players can cause', () => {
    const { events } = history;
    const ofOtherFeatures =
      /^(Absence|Ban|Board|Period|Score|Turn(Extended|Given)|MoveMade|ExternalId|Invitation|LeagueTitled|Player(Banned|Grouped|Reset)|Result|Schedule|Season|SeatDeclined|Tournament|Table|Round|Pairing|Webhook)/;
    const ofPlay = EVENT_TYPES.filter((type) => !ofOtherFeatures.test(type));
    expect(new Set(events.map(({ type }) => type))).toEqual(new Set(ofPlay));
    expect(
      new Set(events.filter(({ type }) => type === 'GamePlayed').map(({ data }) => data.kind)).size,
    ).toBe(3);
    expect(new Set(events.map(({ actor }) => actor.slice(0, 3)))).toEqual(new Set(['adm', 'sys', 'key']));
  });

  it('shows at every position what the live board showed then', async () => {
    for (let at = 0; at <= history.events.length; at++)
      expect(await league.leaderboard({ at, limit: 1000 })).toEqual(boardAt(at));
  });

  it('gives the same boards offline', async () => {
    const file = fileWith(archiveOf(history));
    for (let at = 0; at <= history.events.length; at += 29) {
      const { board } = await verifyArchive(file, { wantBoard: true, at: String(at) });
      const { position, items } = boardAt(at);
      expect(board).toMatchObject({ position, rows: items.map((row) => without(row, 'summary', 'winRate')) });
    }
  });

  it('passes the audit, verify and the outside checker, with every receipt', async () => {
    const receipts = history.events.map(({ position, hash }) => ({ position, hash }));
    const report = await league.audit(receipts);
    expect(report).toMatchObject({ ok: true, problems: [], head: history.header.head });
    // The history was made on a skipped clock. By the real one, verify would rightly say that it is ahead.
    const file = fileWith(archiveOf(history));
    const nowMs = service.clock.nowMs();
    const clock = jest.spyOn(Date, 'now').mockReturnValue(nowMs);
    const offline = await verifyArchive(file, { receipts }).finally(() => clock.mockRestore());
    expect(offline.report).toEqual({ ...report, verifierKey: undefined, checkpoint: undefined });
    expect(checkArchive(archiveOf(history)).problems).toEqual([]);
  });

  it('gives everybody a statement that adds up, page by page', async () => {
    const points = new Map(
      [...shown.values()].flatMap(({ items }) => items).map((row) => [row.id, row.points]),
    );
    const stillThere = new Set(boardAt(Infinity).items.map(({ id }) => id));
    for (const id of player.everybody) {
      const lines = await allPages((paging) => league.statement(id, paging), 2);
      const moves = history.events.filter(({ data }) => data.playerId === id && 'points' in data);
      expect(lines).toMatchObject(
        moves.map(({ position, at, data }) => ({ position, at, points: data.points })),
      );
      let sum = 0;
      for (const line of lines) expect((sum += line.delta)).toBe(line.points);
      if (stillThere.has(id)) expect(sum).toBe(points.get(id));
    }
  });

  it("says on a game's line how the game ended, and why this player forfeited", async () => {
    const met = new Set();
    for (const id of player.everybody) {
      const lines = await allPages((paging) => league.statement(id, paging), 100);
      for (const { gameId, endedBy, forfeitedBy } of lines.filter(({ reason }) => reason === 'game')) {
        const forfeit = history.events.find(
          ({ type, data }) => type === 'SeatForfeited' && data.gameId === gameId && data.playerId === id,
        );
        expect([endedBy, forfeitedBy]).toEqual([(await league.game(gameId)).endedBy, forfeit?.data.reason]);
        met.add(endedBy);
      }
    }
    expect(met.size).toBeGreaterThan(2);
  });

  it("lists with a player's events the voiding and cancelling of their games, if asked", async () => {
    const undoings = history.events.filter(({ type }) => ['GameVoided', 'GameCancelled'].includes(type));
    const games = await Promise.all(undoings.map(({ data }) => league.game(data.gameId)));
    const positions = async (filter) =>
      (await allPages((paging) => league.events({ ...paging, ...filter }), 40)).map(
        ({ position }) => position,
      );
    for (const id of player.everybody) {
      const theirs = undoings.filter((_, at) => games[at].seats.some(({ playerId }) => playerId === id));
      const named = await positions({ playerId: id });
      expect(await positions({ involving: id, order: 'newest' })).toEqual(
        [...named, ...theirs.map(({ position }) => position)].sort((a, b) => b - a),
      );
    }
  });

  it('is rebuilt into the same views, twice in a row', async () => {
    const live = await viewsOf(service, league);
    const filled = Object.keys(live).filter((table) => live[table].length > 0);
    expect(filled).toEqual(expect.arrayContaining(['games', 'players', 'rank_counts', 'snapshots']));
    const { position } = history.header.head;
    for (let round = 0; round < 2; round++) {
      expect(await league.rebuild()).toEqual({ events: position, position });
      expect(await viewsOf(service, league)).toEqual(live);
    }
  });
});

describe('at', () => {
  let league, ada, bob, monday, mondayExports, tuesday;

  beforeAll(async () => {
    const untilNoon = DAY_SECONDS * 1.5 - ((service.clock.nowMs() / 1000) % DAY_SECONDS);
    league = await service.newLeague();
    service.clock.skip(Math.round(untilNoon));
    [ada, bob] = [await league.addPlayer('Ada'), await league.addPlayer('Bob')];
    service.clock.skip(1);
    await league.correctPoints(bob.id, { delta: 30, note: 'Prize' });
    [monday, mondayExports] = [await league.leaderboard(), await exports(league)];
    service.clock.skip(1);
    await league.takeSnapshot({ label: 'monday', at: monday.position });
    service.clock.skip(DAY_SECONDS);
    await league.correctPoints(ada.id, { delta: 50, note: 'Prize' });
    await league.renamePlayer(bob.id, 'Robert');
    await league.removePlayer(bob.id);
    tuesday = await league.leaderboard();
  });

  const shifted = (hours, zone) =>
    new Date(Date.parse(monday.at) + hours * 3_600_000).toJSON().replace('Z', zone);

  it.each([
    ['a position', () => monday.position],
    ['an instant', () => monday.at],
    ['an instant east of Greenwich', () => shifted(13.5, '+13:30')],
    ['an instant west of it', () => shifted(-8, '-08:00')],
    ['a label', () => 'snapshot:monday'],
  ])('as %s gives that board, winner and exports, with the names of the time', async (_, moment) => {
    const at = moment();
    const items = monday.items.map((row) => without(row, 'available'));
    expect(await league.leaderboard({ at })).toEqual({ ...monday, items });
    expect(await league.winner({ at })).toEqual({ ...items[0], name: 'Bob', points: 130 });
    expect(await exports(league, at)).toEqual(mondayExports);
    expect((await league.exportBoard({ at })).headers.get('ledger-position')).toBe('4');
  });

  it('as a date gives the end of that day', async () => {
    const at = monday.at.slice(0, 10);
    expect(await league.leaderboard({ at })).toMatchObject({ position: 5, total: 2 });
    expect(await league.winner({ at })).toMatchObject({ name: 'Bob' });
    expect(await exports(league, at)).toEqual(await exports(league, 5));
    expect(await exported(league, 'players.txt', tuesday.at.slice(0, 10))).toBe('Ada\n0 0 0 0 150\n');
  });

  it('is exact to the millisecond, empty before the league and the head after it', async () => {
    const justBefore = new Date(Date.parse(monday.at) - 1).toJSON();
    expect(await league.winner({ at: justBefore })).toMatchObject({ name: 'Ada', points: 100 });
    expect(await league.leaderboard({ at: '2001-01-01' })).toMatchObject({
      position: 0,
      at: null,
      items: [],
    });
    expect(await league.leaderboard({ at: '2999-01-01' })).toMatchObject({ position: tuesday.position });
    await expect(league.winner({ at: 1 })).rejects.toMatchObject({ status: 404, code: 'no-winner' });
  });

  it('takes a + that was not escaped', async () => {
    const { body } = await service.request(
      'GET',
      `/v1/leagues/${league.slug}/winner?at=${shifted(2, '+02:00')}`,
    );
    expect(body).toMatchObject({ name: 'Bob' });
  });

  it('pages a past board, and centres it on a player who has since gone', async () => {
    const rows = await allPages((paging) => league.leaderboard({ ...paging, at: 4 }), 1);
    expect(rows.map(({ name }) => name)).toEqual(['Bob', 'Ada']);
    expect((await league.leaderboard({ at: 4, around: bob.id, limit: 1 })).items).toMatchObject([
      { name: 'Bob' },
    ]);
    expect(await league.winner({ at: 3 })).toMatchObject({ name: 'Ada' });
    expect((await league.leaderboard({ at: 7 })).items[1]).toMatchObject({ name: 'Robert' });
  });

  it('means the same to verify', async () => {
    const file = fileWith(archiveOf(await historyOf(league)));
    for (const at of ['4', monday.at, shifted(-8, '-08:00'), 'snapshot:monday']) {
      const { board } = await verifyArchive(file, { wantBoard: true, at });
      expect(FORMATS.map((format) => [...renderBoard(format, board!)].join(''))).toEqual(mondayExports);
    }
  });

  it.each([
    [999, 400, 'invalid-request'],
    ['yesterday', 400, 'invalid-request'],
    ['2026-02-30', 400, 'invalid-request'],
    ['2026-12-25T10:00:00', 400, 'invalid-request'],
    ['snapshot:friday', 404, 'snapshot-not-found'],
  ])('refuses %s on every route', async (at, status, code) => {
    for (const route of ['leaderboard', 'winner', 'exportBoard', 'takeSnapshot']) {
      const query = route === 'takeSnapshot' ? { at, label: 'never' } : { at };
      await expect(league[route](query)).rejects.toMatchObject({ status, code });
    }
  });
});

describe('a snapshot', () => {
  it('exports the same bytes after renames, voids, removals and a rebuild', async () => {
    const league = await service.newLeague();
    const [ada, bob] = [await league.addPlayer('Ada'), await league.addPlayer('Bob')];
    const lost = await league.placeBid({ kind: 'code-break', playerId: ada.id, bid: 10 });
    await league.resign(lost.id);
    const open = await league.placeBid({ kind: 'code-break', playerId: bob.id, bid: 10 });
    const then = await exports(league);
    const snapshot = without(await league.takeSnapshot({ label: 'week-1' }), 'receipt');
    expect(snapshot).toMatchObject({ position: open.receipt.position, players: 2, openGames: 1 });

    await league.voidGame(lost.id, 'A slip');
    await league.renamePlayer(ada.id, 'Ada King');
    await league.removePlayer(bob.id);
    await league.addPlayer('Bob');
    await league.placeBid({ kind: 'code-break', playerId: ada.id, bid: 1 });
    await league.rebuild();
    expect(await exports(league, 'snapshot:week-1')).toEqual(then);

    const again = await league.takeSnapshot({ label: 'again', at: 'snapshot:week-1' });
    expect(again).toMatchObject({ ...snapshot, label: 'again' });
    expect(await league.takeSnapshot({ label: 'start', at: 0 })).toMatchObject({ players: 0, openGames: 0 });
    await expect(league.takeSnapshot({ label: 'week-1' })).rejects.toMatchObject({ code: 'snapshot-exists' });
    const listed = await allPages((paging) => league.snapshots(paging), 2);
    expect(listed).toMatchObject([snapshot, { label: 'again' }, { label: 'start' }]);
    expect((await league.audit()).problems).toEqual([]);
  });
});

describe('a statement', () => {
  it('says why Ada has 130 points', async () => {
    const league = await service.newLeague();
    await league.importPlayers(Buffer.from('Ada\n1 1 0 0 75\n'));
    const { id } = (await league.playerNamed('Ada'))!;
    service.seedSource.nextSecrets('rock', 'rock', 'rock');
    const games: string[] = [];
    for (const hand of ['paper', 'rock', 'scissors'] as const) {
      const game = await league.placeBid({ kind: 'rock-paper-scissors', playerId: id, bid: 30 });
      games.push((await league.throwHand(game.id, hand)).id);
    }
    await league.voidGame(games[2]!, 'The page froze');
    await league.correctPoints(id, { delta: 25, note: 'Prize for week 3' });

    const lines = (await league.statement(id)).items.map((line) =>
      without(line, 'position', 'at', 'by', 'debug'),
    );
    const kind = 'rock-paper-scissors';
    expect(lines).toEqual([
      { reason: 'opening', delta: 75, points: 75 },
      { reason: 'game', delta: 30, points: 105, gameId: games[0], kind, endedBy: 'moves' },
      { reason: 'game', delta: -30, points: 75, gameId: games[2], kind, endedBy: 'moves' },
      { reason: 'void', delta: 30, points: 105, gameId: games[2], kind, note: 'The page froze' },
      { reason: 'correction', delta: 25, points: 130, note: 'Prize for week 3' },
    ]);
    await expect(league.statement(games[0]!)).rejects.toMatchObject({ code: 'player-not-found' });
  });
});
