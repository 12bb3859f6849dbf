import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { ownGames } from '../../../src/domain/games/own-games.js';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { eventually } from '../../support/browser.js';
import { problemsOfAudits } from '../../support/forged.js';
import { boom, nim } from '../../support/own-games.js';
import { createStore, TestService, useService } from '../../support/service.js';
import { restore } from '../../../src/server.js';

const service = useService();
const label = 'cup';
const refused = (code) => expect.objectContaining({ code });
const sidesOf = (playerIds, places = [1, 2]) =>
  playerIds.map((id, side) => ({ playerIds: [id], place: places[side] }));

async function club(size: number, settings = {}, at = service) {
  const league = await at.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  const ids: string[] = [];
  for (let seed = 1; seed <= size + 1; seed++)
    ids.push((await league.addPlayer({ name: `Player ${seed}`, externalId: `u${seed}` })).id);
  const { tournaments } = league;
  await tournaments.create({
    label,
    kind: 'chess',
    format: 'swiss',
    playerIds: ids.slice(0, size),
    ...settings,
  });
  const enter = ({ playerIds }, places?, more = {}, by = league) =>
    by.enterResult({ kind: 'chess', tournament: label, sides: sidesOf(playerIds, places), ...more });
  return { league, tournaments, ids, enter, now: () => tournaments.get(label) };
}

describe('an organiser', () => {
  it('runs an evening whose rounds are held', async () => {
    const { league, tournaments, ids, enter, now } = await club(4, { title: 'Club night' });
    const [a, b, c, d, late] = ids;
    expect(await tournaments.update(label, { hold: true, rounds: 2, playerIds: [d, c, b, a] })).toMatchObject(
      {
        title: 'Club night',
        hold: true,
        rules: 2,
        winners: [],
      },
    );
    await tournaments.markAbsent(label, { playerId: a, round: 2 });
    await tournaments.markPresent(label, a, 2);
    await expect(tournaments.markPresent(label, a, 2)).rejects.toEqual(refused('absence-not-found'));
    await tournaments.start(label);
    await tournaments.enter(label, late);
    await tournaments.markAbsent(label, { playerId: c, round: 1, points: 0.5 });
    const absent = [{ playerId: c, points: 0.5 }];
    expect((await tournaments.redraw(label)).rounds).toMatchObject([{ byHand: false, absent }]);
    const [round] = (
      await tournaments.redraw(label, [
        [a, b],
        ['ext:u5', d],
      ])
    ).rounds;
    expect(round).toMatchObject({
      byHand: true,
      absent,
      pairings: [{ board: 1, playerIds: [a, b] }, { board: 2 }],
    });

    const { key } = await league.issueKey({ role: 'player', playerId: b });
    const report = await enter(round.pairings[0], [2, 1], {}, service.client(key).league(league.slug));
    await enter(round.pairings[1], [1, 1], { forfeited: [late, d] });
    expect((await now()).rounds[0].pairings).toMatchObject([
      { decided: false, forfeited: [], reported: { gameId: report.id, reporterId: b, points: [0, 1] } },
      { decided: true, forfeited: [late, d], points: [0, 0] },
    ]);
    await expect(tournaments.start(label)).rejects.toEqual(refused('round-not-complete'));
    await league.confirmResult(report.id);
    expect((await tournaments.update(label, { title: null })).rounds).toHaveLength(1);
    for (const pairing of (await tournaments.start(label)).rounds[1].pairings)
      if (!pairing.decided) await enter(pairing, pairing.playerIds[0] === b ? [1, 2] : [2, 1]);
    await eventually(async () => expect(await now()).toMatchObject({ status: 'finished', winners: [b] }));

    await league.voidGame(report.id, { note: 'The wrong way round' });
    expect(await now()).toMatchObject({ status: 'running', winners: [] });
    await enter(round.pairings[0]);
    await eventually(async () => expect((await now()).status).toBe('finished'));
    expect((await tournaments.cancel(label)).status).toBe('cancelled');
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('mends a result while another instance opens the next round, and ends in one of two states', async () => {
    const another = (await service.anotherInstance()).client();
    for (let attempt = 0; attempt < 4; attempt++) {
      const { league, tournaments, enter, now } = await club(4, { hold: attempt % 2 === 0 });
      const other = another.league(league.slug);
      const [first, second] = (await tournaments.start(label)).rounds[0].pairings;
      await enter(first);
      const { id } = await enter(second);
      const [voided] = await Promise.all([
        league.voidGame(id, { note: 'The wrong way round' }),
        other.tournaments
          .start(label)
          .catch(({ code }) => expect(code).toMatch(/^(round-not-complete|tournament-closed)$/)),
      ]);
      const raced = await now();
      expect(raced.rounds[0].pairings[1]).toMatchObject({ decided: false, gameIds: [] });
      const opened = (await league.events({ type: 'RoundOpened' })).items;
      expect(opened.filter(({ position }) => position < voided.receipt.position)).toHaveLength(
        raced.rounds.length,
      );

      await enter(second, [2, 1], {}, other);
      const { rounds } = await tournaments.update(label, { hold: false });
      const leaders = [first.playerIds[0], second.playerIds[raced.rounds.length === 2 ? 0 : 1]];
      expect(rounds[1].pairings[0].playerIds.toSorted()).toEqual(leaders.sort());
      expect((await league.audit()).problems).toEqual([]);
    }
  });

  it("has a knockout's open final called off by a void, and played again after it", async () => {
    const { league, tournaments, now } = await club(3, { kind: DUEL, format: 'knockout' });
    const [, { gameIds, playerIds }] = (await tournaments.start(label)).rounds[0].pairings;
    await league.resign(gameIds[0], { playerId: playerIds[0] });
    const gameOf = (round, board) =>
      eventually(async () => {
        const [id] = (await now()).rounds[round - 1].pairings[board - 1].gameIds;
        expect(id).toBeDefined();
        return id;
      });
    const final = await gameOf(2, 1);
    await league.voidGame(gameIds[0], { note: 'A slip' });
    expect((await league.game(final)).status).toBe('cancelled');
    await league.resign(await gameOf(1, 2), { playerId: playerIds[1] });
    expect((await league.game(await gameOf(2, 1))).seats.map(({ playerId }) => playerId)).toContain(
      playerIds[0],
    );
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it('has a large round opened and paired anew', async () => {
    const { league, tournaments, ids, enter } = await club(50, { hold: true });
    await Promise.all((await tournaments.start(label)).rounds[0].pairings.map((pairing) => enter(pairing)));
    await tournaments.start(label);
    await tournaments.enter(label, ids[50]);
    expect((await tournaments.redraw(label)).rounds[1].pairings).toHaveLength(26);
    expect((await league.audit()).problems).toEqual([]);
  });
});

describe('a running tournament', () => {
  it("plays on through a season's reset, and its earlier games can be voided", async () => {
    const { league, tournaments, ids, now } = await club(4, { kind: DUEL, turnSeconds: 3600 });
    const [first, second] = (await tournaments.start(label)).rounds[0].pairings;
    await league.resign(first.gameIds[0], { playerId: first.playerIds[0] });
    const other = await league.placeBid({ kind: 'code-break', playerId: ids[0], bid: 1 });
    const endsAt = new Date(service.clock.nowMs() + 30_000).toISOString();
    await league.scheduleSeason({ label: 'autumn', endsAt, then: 'reset' });
    expect((await league.game(second.gameIds[0])).deadline > endsAt).toBe(true);
    service.clock.skip(31);
    await league.voidGame(first.gameIds[0], { note: 'A slip' });
    expect((await league.game(other.id)).status).toBe('finished');
    expect([(await now()).status, (await league.game(second.gameIds[0])).status]).toEqual([
      'running',
      'playing',
    ]);
    expect(await problemsOfAudits(league)).toEqual([]);
  });

  it.each([
    ['rules-failed', [{ ...nim, setup: boom }]],
    ['rules-missing', []],
  ])('is cancelled as %s if its games cannot open', async (reason, later) => {
    const own = new TestService();
    try {
      own.games = BUILT_IN_GAMES.with(ownGames(nim, 'module.js'));
      const { league } = await club(4, { kind: 'nim' }, await own.start());
      await own.stop();
      own.games = BUILT_IN_GAMES.with(later.flatMap((each) => ownGames(each, 'module.js')));
      const again = (await own.start()).client().league(league.slug);
      expect(await again.tournaments.start(label)).toMatchObject({ status: 'cancelled', reason });
      expect((await again.audit()).problems).toEqual([]);
    } finally {
      await own.remove();
    }
  });

  it('that the last release started is mended and played to its end, by its own rules', async () => {
    const folder = 'test/fixtures/released/0.1.0-d8ef856';
    const own = new TestService();
    try {
      own.clock.skip(
        (Date.parse(JSON.parse(readFileSync(`${folder}/facts.json`, 'utf8')).at) - Date.now()) / 1000,
      );
      own.store = await createStore();
      await restore(own.settings, `${folder}/backup.ndjson`);
      const league = (await own.start()).client().league('main');
      for (const tournament of ['swiss', 'round-robin', 'knockout']) {
        const { rounds } = await league.tournaments.get(tournament);
        await league.voidGame(rounds[0].pairings.flatMap(({ gameIds }) => gameIds)[0], { note: 'A slip' });
        for (let turn = 0; turn < 8; turn++) {
          const now = await league.tournaments.update(tournament, { hold: false });
          if (now.status === 'finished') break;
          for (const { playerIds, decided } of now.rounds.flatMap(({ pairings }) => pairings))
            if (!decided && playerIds.length === 2)
              await league.enterResult({ kind: 'chess', tournament, sides: sidesOf(playerIds) });
        }
        expect(await league.tournaments.get(tournament)).toMatchObject({ status: 'finished', rules: 1 });
      }
      expect(await problemsOfAudits(league)).toEqual([]);
    } finally {
      await own.remove();
    }
  });
});
