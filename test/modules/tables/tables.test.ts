import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import dilemma from '../../../examples/dilemma.js';
import { everyItem } from '../../../src/client/index.js';
import { ownGames } from '../../../src/domain/games/own-games.js';
import { eventSentence } from '../../../src/domain/sentences.js';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { TABLE_NAMES } from '../../../src/formats/tables/names.js';
import { Shares } from '../../../src/http/shares.js';
import { verifyArchive } from '../../../src/verifier/verify-archive.js';
import { fixture, newFolder, playledger, textOf, through } from '../../support/cli.js';
import { fileWith } from '../../support/forgery.js';
import { RandomHistory } from '../../support/random-history.js';
import { useService } from '../../support/service.js';

const service = useService();
const games = (service.games = BUILT_IN_GAMES.with(ownGames(dilemma, 'dilemma.js')));

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

const rowsIn = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const bytesOf = async (league, name, query?) =>
  Buffer.from(await (await league.tables.download(name, query)).arrayBuffer()).toString();
const rowsOf = async (league, name, query?) =>
  rowsIn(await bytesOf(league, name, { ...query, format: 'ndjson' }));
const everything = async (league) =>
  (await Promise.all(TABLE_NAMES.map((name) => bytesOf(league, name)))).join('');

async function expectSameOffline(league, archive, period = {}) {
  const { tables } = await verifyArchive(fileWith(await archive.text()), { tables: period, games });
  for (const name of TABLE_NAMES)
    expect((await all(tables.file(name, 'csv'))).join('')).toBe(await bytesOf(league, name, period));
}

function expectDeltasAddUp(players, points) {
  expect(players.length).toBeGreaterThan(1);
  for (const player of players) {
    const lines = points.filter(({ player_id }) => player_id === player.player_id);
    expect(lines.reduce((sum, { delta }) => sum + delta, 0)).toBe(player.points);
  }
}

it.each([1, 2])('agrees with the API and with an archive, in random history %i', async (seed) => {
  const league = await service.newLeague();
  const { seedSource, clock } = service;
  const history = new RandomHistory(league, seed, {
    seedSource,
    clock,
    client: (key) => service.client(key),
  });
  await history.play(90);
  const [players, seats, moves, points, , events] = await Promise.all(
    TABLE_NAMES.map((name) => rowsOf(league, name)),
  );

  expect(players.map(({ player_id }) => player_id).sort()).toEqual([...history.everybody].sort());
  expectDeltasAddUp(players, points);
  for (const { player_id } of players) {
    const lines = await all(everyItem((paging) => league.statement(player_id, paging)));
    expect(points.filter((row) => row.player_id === player_id)).toMatchObject(
      lines.map(({ position, at, reason, delta, points, gameId = null, note = null, by }) => ({
        position,
        at,
        reason,
        delta,
        points,
        note,
        game_id: gameId,
        by_role: by.role,
      })),
    );
  }
  const played = await all(everyItem((paging) => league.games(paging)));
  expect(seats).toHaveLength(played.flatMap((game) => game.seats).length);
  for (const { id, status, endedBy = null, endedAt = null, ...game } of played) {
    expect(seats.filter(({ game_id }) => game_id === id)).toMatchObject(
      game.seats.map(({ playerId, name, result = null, place = null, delta = null }) => ({
        player_id: playerId,
        name,
        result,
        place,
        delta,
        status,
        ended_by: endedBy,
        ended_at: endedAt,
      })),
    );
    expect(moves.filter(({ game_id }) => game_id === id)).toHaveLength(game.moves.length);
  }
  const page = await league.events({ limit: 1000 });
  expect(events.map(({ sentence }) => sentence)).toEqual(
    page.items.map((event) => eventSentence(event, page)),
  );

  await expectSameOffline(league, await league.archive({ privateNotes: true }));
  await expectSameOffline(league, await league.archive({ privateNotes: true }), { from: '40', to: '90' });
  expect(
    [...(await rowsOf(league, 'points', { to: 60 })), ...(await rowsOf(league, 'points', { from: 60 }))].map(
      ({ position }) => position,
    ),
  ).toEqual(points.map(({ position }) => position));
});

it.each(readdirSync(fixture('released')))('adds up in the archive of %s', async (release) => {
  const { tables } = await verifyArchive(fixture(`released/${release}/archive.ndjson`), {
    tables: {},
    games,
  });
  const [players, seats, moves, points, , events] = await Promise.all(
    TABLE_NAMES.map(async (name) => rowsIn((await all(tables.file(name, 'ndjson'))).join(''))),
  );
  expectDeltasAddUp(players, points);
  expect(seats.filter(({ delta }) => delta)).toHaveLength(
    points.filter(({ reason }) => reason === 'game').length,
  );
  expect(moves.length).toBeGreaterThan(0);
  expect(events.at(-1).position).toBe(events.length);
});

it('keeps from a player what they may not read, and from everybody what was erased', async () => {
  const league = await service.newLeague();
  const ada = await league.addPlayer({ name: 'Ada', externalId: 'id-of-ada' });
  const bo = await league.addPlayer({ name: 'Bo', externalId: 'id-of-bo' });
  const gone = await league.addPlayer({ name: 'Gone Before', group: 'Gone group', externalId: 'Gone-id' });
  await league.renamePlayer(gone.id, 'Gone After');
  await league.scores.createBoard('lap');
  await league.scores.send({
    playerId: gone.id,
    scores: [{ board: 'lap', value: 1 }],
    metadata: { car: 'Gone car' },
  });
  await league.correctPoints(gone.id, { delta: 1, note: 'Gone note' });
  await league.correctPoints(bo.id, { delta: 1, note: 'note-on-bo', private: true });
  await league.issueKey({ role: 'player', playerId: bo.id, label: 'label-of-bo' });
  const { id } = await league.placeBid({
    kind: 'dilemma',
    playerId: ada.id,
    bid: 0,
    seats: 2,
    terms: { rounds: 1 },
  });
  await league.joinGame(id, bo.id);
  await league.makeMove(id, { choice: 'defect' }, { playerId: bo.id });
  const [asAda, asScorer] = [await service.as(league, 'player', ada.id), await service.as(league, 'scorer')];
  const { position } = (await league.get()).head;
  expect(await everything(asAda)).toMatch(/Gone group.*Gone car.*Gone Before/s);
  await league.erasePlayer(gone.id);

  const [organisers, adas] = [await everything(league), await everything(asAda)];
  const [{ seed }] = await service.sql("SELECT encode(seed, 'hex') AS seed FROM seeds WHERE game_id = $1", [
    id,
  ]);
  for (const secret of ['id-of-bo', 'note-on-bo', 'label-of-bo']) {
    expect(organisers).toContain(secret);
    expect(adas).not.toContain(secret);
  }
  expect(adas).toContain('id-of-ada');
  for (const secret of ['Gone', 'defect', seed]) expect(organisers + adas).not.toContain(secret);
  expect(await bytesOf(league, 'events', { to: position })).not.toContain('Gone');
  await expectSameOffline(asScorer, await league.archive());

  await league.makeMove(id, { choice: 'cooperate' }, { playerId: ada.id });
  expect(await rowsOf(asAda, 'moves')).toMatchObject([
    { player_id: bo.id, turn: 1, move: '{"choice":"defect"}' },
    { player_id: ada.id, turn: 1, move: '{"choice":"cooperate"}' },
  ]);
  await expectSameOffline(asScorer, await league.archive());
});

it('says which games are rated and which runs are voided, and adds up across awards and a reset', async () => {
  const league = await service.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
  const [ada, bo] = [await league.addPlayer('Ada'), await league.addPlayer('Bo')];
  const result = {
    kind: 'chess',
    sides: [ada, bo].map(({ id }, at) => ({ playerIds: [id], place: at + 1 })),
  };
  await league.enterResult(result);
  await league.voidGame((await league.enterResult(result)).id, 'Twice');
  for (let open = 0; open < 2; open++)
    await league.placeBid({ kind: 'code-break', playerId: ada.id, bid: 1 });
  for (const { id } of (await league.games({ status: 'playing' })).items) await league.resign(id, ada.id);
  await league.scores.createBoard({ board: 'lap', decimals: 2 });
  const run = (value) => league.scores.send({ playerId: ada.id, scores: [{ board: 'lap', value }] });
  await league.scores.void((await run(61.25)).id, 'Cut a corner');
  await run(70);
  for (const best of [150, 120]) await league.award(bo.id, { ref: `quiz-${best}`, best });
  const before = await rowsOf(league, 'games');
  const endsAt = new Date(service.clock.nowMs() + 60_000).toISOString();
  await league.scheduleSeason({ label: 'spring', endsAt, then: 'reset' });
  service.clock.skip(61);
  await league.addPlayer('Cy');

  expect(before.slice(0, 4).map(({ status, rated }) => `${status} ${rated}`)).toEqual([
    'finished true',
    'finished true',
    'voided false',
    'voided false',
  ]);
  expect(
    before
      .slice(4)
      .map(({ rated }) => rated)
      .sort(),
  ).toEqual([false, true]);
  expect(await rowsOf(league, 'scores')).toMatchObject([
    { value: 61.25, voided: true },
    { value: 70, voided: false },
  ]);
  const points = await rowsOf(league, 'points');
  expect(points.filter(({ name }) => name === 'Bo').map(({ reason }) => reason)).toEqual([
    'opening',
    'award',
    'reset',
  ]);
  expectDeltasAddUp(await rowsOf(league, 'players'), points);
});

it('keeps text as text in a spreadsheet, and numbers as numbers', async () => {
  const league = await service.newLeague();
  const { id } = await league.addPlayer({ name: '=1+1', group: '7E1', externalId: '00417' });
  await league.correctPoints(id, { delta: -5, note: 'a, "b";=2+2\nc' });
  await league.scores.createBoard('2048');
  await league.scores.send({ playerId: id, scores: [{ board: '2048', value: -3 }], metadata: { a: ';=3' } });
  const last = async (name) => parse(await bytesOf(league, name), { columns: true, bom: true }).at(-1);

  expect(await last('players')).toMatchObject({ name: "'=1+1", group: "'7E1", external_id: "'00417" });
  expect(await last('points')).toMatchObject({ delta: '-5', note: 'a, "b";\'=2+2\nc' });
  expect(await last('scores')).toMatchObject({
    board: "'2048",
    value: '-3.0',
    metadata: '{"a":"\\u003b=3"}',
  });
  expect((await last('events')).sentence).toMatch(/^'=1\+1 scored/);
  expect(await rowsOf(league, 'players')).toMatchObject([{ name: '=1+1', external_id: '00417' }]);
});

it('refuses a table, a format or a period that there is not', async () => {
  const league = await service.newLeague();
  await league.addPlayer('Ada');
  for (const [name, query, cause] of [
    ['seeds', {}, 'players, games'],
    ['0', {}, 'players, games'],
    ['games', { format: 'xml' }, 'ndjson'],
    ['games', { from: 2, to: 1 }, 'to'],
  ]) {
    await expect(league.tables.download(name, query)).rejects.toMatchObject({
      code: 'invalid-request',
      message: expect.stringContaining(cause),
    });
  }
});

it("serves another league's table while one league's tables wait for their turn", async () => {
  const [busy, other] = [await service.newLeague(), await service.newLeague()];
  let letGo;
  const held = service.service.app
    .get(Shares)
    .shares.audits.during(
      { league: busy.slug, caller: 'somebody', isStaff: true },
      () => new Promise((done) => (letGo = done)),
    );
  let served = 0;
  const waiting = TABLE_NAMES.map((name) => bytesOf(busy, name).then(() => served++));

  expect(await rowsOf(other, 'events')).toHaveLength(1);
  await busy.addPlayer('Ada');
  expect(served).toBe(0);
  letGo();
  await Promise.all([held, ...waiting]);
});

it('writes the same folder with `tables` and with `verify --tables`, and none of a false archive', async () => {
  const league = await service.newLeague();
  await new RandomHistory(league, 3).play(15);
  const cwd = newFolder();
  const archive = await (await league.archive({ privateNotes: true })).text();
  writeFileSync(join(cwd, 'sound'), archive);
  writeFileSync(join(cwd, 'false'), archive.replace('"points":100', '"points":101'));

  const runs = await Promise.all([
    playledger(['tables', '--output', 'a/live', ...through(service, league)], { cwd }),
    playledger(['verify', 'sound', '--tables', 'offline'], { cwd }),
    playledger(['verify', 'false', '--tables', 'none'], { cwd }),
  ]);

  expect(runs.map(({ status }) => status)).toEqual([0, 0, 1]);
  expect(runs[0].stderr).toContain(`at position ${(await league.get()).head.position} `);
  expect(readdirSync(cwd)).not.toContain('none');
  for (const name of TABLE_NAMES)
    expect(textOf(cwd, `offline/${name}.csv`)).toBe(textOf(cwd, `a/live/${name}.csv`));
  expect(statSync(join(cwd, 'a/live/players.csv')).mode & 0o777).toBe(0o600);
});
