import { describe, expect, it } from '@jest/globals';
import type { LeagueClient } from '../../../src/client/index.js';
import { Director } from '../../../src/modules/tournaments/director.js';
import { eventually } from '../../support/browser.js';
import { playledger } from '../../support/cli.js';
import { problemsOfAudits } from '../../support/forged.js';
import { RandomHistory } from '../../support/random-history.js';
import { ADMIN_KEY, useService } from '../../support/service.js';

const service = useService();
const refused = (code) => expect.objectContaining({ code });
const CHESS = { outsideGames: [{ kind: 'chess', title: 'Chess' }] };
const headOf = async (league: LeagueClient) => (await league.get()).head.position;
const post = (league, json, more = {}) =>
  service.request('POST', `/v1/leagues/${league.slug}/voids`, { json, ...more });

const chess = (league: LeagueClient, playerIds: string[], tournament?: string) =>
  league.enterResult({
    kind: 'chess',
    tournament,
    sides: playerIds.map((id, side) => ({ playerIds: [id], place: side + 1 })),
  });

/** The live boards, as a reader sees them. */
async function boardsOf(league: LeagueClient) {
  const boards = {};
  for (const board of ['points', 'chess', 'code-break']) {
    const { items } = await (board === 'points' ? league.leaderboard() : league.ratingBoard(board));
    boards[board] = items.map((row) => [row.id, row.rank, row.rating ?? row.points]);
  }
  return boards;
}

/** Has the tournament do now all that earlier voids have made due. A forfeit may make more. */
async function settle(league: LeagueClient, label: string) {
  const stored = { leagueId: await service.leagueId(league), slug: league.slug };
  for (let last = 0, head = await headOf(league); head > last; [last, head] = [head, await headOf(league)])
    await service.service.app.get(Director).direct(stored, label);
}

async function friends() {
  const league = await service.newLeague(CHESS);
  const ids: string[] = [];
  for (const name of ['Ada', 'Bo', 'Cy']) ids.push((await league.addPlayer({ name, externalId: name })).id);
  const lose = async (loser: string, winner: string, bid = 10) => {
    const { id } = await league.placeBid({ kind: 'word-zap', playerId: loser, bid, seats: 2 });
    await league.joinGame(id, { playerId: winner });
    return (await league.resign(id, { playerId: loser })).id;
  };
  const [ada, bo, cy] = ids as [string, string, string];
  return { league, ada, bo, cy, lose };
}

describe('a dry run', () => {
  it.each([1, 2])('gives the boards that the void then leaves, in random history %i', async (seed) => {
    const league = await service.newLeague(CHESS);
    const history = new RandomHistory(league, seed, service);
    let drawn = seed;
    const below = (count: number) => (drawn = (drawn * 48_271) % 2_147_483_647) % count;
    const somebody = async (count: number) => {
      const ids = (await league.leaderboard()).items.map(({ id }) => id);
      return Array.from({ length: count }, () => ids.splice(below(ids.length), 1)[0]!);
    };
    const play = async () => {
      await history.play(40);
      for (let game = 0; game < 6; game++) await chess(league, await somebody(2));
    };
    await play();
    const endsAt = new Date(service.clock.nowMs() + 60_000).toISOString();
    await league.scheduleSeason({ label: 'first', endsAt, then: seed === 2 ? 'continue' : 'reset' });
    service.clock.skip(61);
    await play();
    for (const name of ['One', 'Two', 'Three']) await league.addPlayer(name);
    const { tournaments } = league;
    await tournaments.create({
      label: 'cup',
      kind: 'chess',
      format: 'knockout',
      playerIds: await somebody(4),
    });
    await tournaments.start('cup');
    for (const round of [0, 1]) {
      await eventually(async () => expect((await tournaments.get('cup')).rounds[round]).toBeDefined());
      for (const { playerIds } of (await tournaments.get('cup')).rounds[round]!.pairings)
        await chess(league, playerIds, 'cup');
    }
    await eventually(async () => expect((await tournaments.get('cup')).status).toBe('finished'));
    const [banned, removed] = await somebody(2);
    await chess(league, [banned!, removed!]);
    await league.banPlayer(banned!, 'A cheat');
    await league.removePlayer(removed!);

    const changed = new Set<string>();
    for (const step of ['some', 'cup', 'all']) {
      await settle(league, 'cup');
      const games = (await league.games({ limit: 1000 })).items;
      const gameIds = games.filter(() => step === 'all' || below(2) === 0).map(({ id }) => id);
      const partial = step === 'all';
      const asked = step === 'cup' ? { where: { tournament: 'cup' } } : { gameIds, partial };
      const [before, head] = [await boardsOf(league), await headOf(league)];
      const dry = await league.voids.preview(asked);
      if (dry.refused.length > 0) {
        const { status, body } = await post(league, { ...asked, note: 'No' });
        expect([status, body.refused]).toEqual([409, dry.refused]);
      }
      expect((await league.events({ after: head })).items).toEqual([]);
      if (dry.gameIds.length === 0) continue;

      const real = await league.voids.apply({ gameIds: dry.gameIds, partial, note: 'Why not' });
      expect([real.gameIds, real.boards]).toEqual([dry.gameIds, dry.boards]);
      const foreseen = { ...before };
      for (const { board, items } of dry.boards) {
        changed.add(board);
        const rows = (when) =>
          items.flatMap((row) => (row[when] ? [[row.id, row[when].rank, row[when].value]] : []));
        expect(rows('before').sort()).toEqual(before[board].toSorted());
        foreseen[board] = rows('after');
      }
      expect(await boardsOf(league)).toEqual(foreseen);
    }
    expect([...changed]).toEqual(expect.arrayContaining(['points', 'chess']));
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('is open to an auditor, and neither takes nor heeds an idempotency key', async () => {
    const { league, ada, bo, cy, lose } = await friends();
    const gameIds = [await lose(ada, bo), await lose(ada, bo)].reverse();
    await lose(ada, cy);
    const where = { between: ['ext:Ada', bo] };
    const auditor = await service.as(league, 'auditor');
    expect((await auditor.voids.preview({ where })).gameIds).toEqual(gameIds);
    await expect(auditor.voids.apply({ where, note: 'No' })).rejects.toEqual(refused('forbidden'));

    const headers = { 'idempotency-key': 'once' };
    const dry = () => post(league, { where, dryRun: true }, { headers });
    const real = () => post(league, { where, note: 'Thrown' }, { headers });
    expect(await dry()).toMatchObject({ status: 200, body: { gameIds } });
    const first = await real();
    expect(first).toMatchObject({ status: 201, body: { gameIds, refused: [] } });
    expect(await dry()).toMatchObject({ status: 200, body: { gameIds: [], boards: [] } });
    await lose(ada, bo);
    expect((await real()).body).toEqual(first.body);
  });
});

describe('a void of many games', () => {
  it('takes back nothing if the last of several writes is refused', async () => {
    const { league, ada, bo, cy, lose } = await friends();
    const spent = await lose(ada, bo, 50);
    await league.correctPoints(bo, { delta: -140, note: 'Spent' });
    await Promise.all(Array.from({ length: 260 }, () => chess(league, [ada, cy])));
    const [before, head] = [await boardsOf(league), await headOf(league)];
    const asked = { where: { playerId: ada }, note: 'All of them' };
    expect((await post(league, asked)).body).toMatchObject({
      code: 'not-enough-points',
      refused: [{ gameId: spent, code: 'not-enough-points' }],
    });
    expect([await boardsOf(league), await headOf(league)]).toEqual([before, head]);
    expect((await league.voids.apply({ ...asked, partial: true })).gameIds).toHaveLength(261);
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('keeps each game’s copy of the note for its own players', async () => {
    const { league, ada, bo, cy, lose } = await friends();
    await lose(ada, bo);
    await lose(ada, cy);
    await league.voids.apply({ where: { kind: 'word-zap' }, note: 'Thrown' });
    const notesFor = async (reader) => Object.values((await reader.events({ type: 'GameVoided' })).texts);
    expect(await notesFor(await service.as(league, 'player', cy))).toEqual(['Thrown']);
    await league.erasePlayer(bo);
    expect(await notesFor(league)).toEqual(['Thrown']);
  });

  it('refuses a choice that is missing, mistyped or too long', async () => {
    const { league, ada } = await friends();
    const ids = (length: number) => Array.from({ length }, () => crypto.randomUUID());
    for (const [json, code] of [
      [{}, 'invalid-request'],
      [{ where: {} }, 'invalid-request'],
      [{ where: { player: ada } }, 'invalid-request'],
      [{ where: { kind: null } }, 'invalid-request'],
      [{ where: { between: [ada, ada] } }, 'invalid-request'],
      [{ where: { kind: 'chess' }, gameIds: ids(1) }, 'invalid-request'],
      [{ where: { kind: 'chess' }, note: undefined }, 'invalid-request'],
      [{ gameIds: ids(10_001) }, 'invalid-request'],
      [{ gameIds: ids(2_000) }, 'game-not-found'],
      [{ where: { playerId: 'ext:nobody' } }, 'player-not-found'],
      [{ where: { tournament: 'cup' } }, 'tournament-not-found'],
    ] as const)
      expect([json.where, (await post(league, { note: 'Why', ...json })).body.code]).toEqual([
        json.where,
        code,
      ]);
  });

  it('is a command, which takes names', async () => {
    const { league, ada, bo, lose } = await friends();
    await lose(ada, bo);
    const env = { PLAYLEDGER_URL: service.url, PLAYLEDGER_KEY: ADMIN_KEY };
    const run = async (...flags: string[]) =>
      (await playledger(['void', '--league', league.slug, '--between', 'Ada', 'Bo', ...flags], { env }))
        .stdout;
    expect(await run('--dry-run')).toMatch(/would void 1 game[^]*\nBo +1 +110 +1 +100\n/);
    expect(await run('--note', 'Thrown')).toMatch(/^Voided 1 game\.[^]*\nAda +3 +90 +1 +100\n/);
  });
});
