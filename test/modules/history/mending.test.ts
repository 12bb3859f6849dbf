import { describe, expect, it } from '@jest/globals';
import { verifyArchive } from '../../../src/verifier/verify-archive.js';
import { useService } from '../../support/service.js';
import { fileWith } from '../../support/forgery.js';
import { tablesHolding } from '../../support/tables.js';

const service = useService();

async function leagueOf(...names) {
  const league = await service.newLeague();
  const ids: string[] = [];
  for (const name of names) ids.push((await league.addPlayer(name)).id);
  return [league, ...ids] as [typeof league, string, string, string];
}

/** The computer has rock. */
async function play(league, playerId, bid, hand) {
  service.seedSource.nextSecrets('rock');
  return league.throwHand((await league.placeBid({ kind: 'rock-paper-scissors', playerId, bid })).id, hand);
}

async function stakedZap(league, opener, ...joiners) {
  const { id } = await league.placeBid({
    kind: 'word-zap',
    playerId: opener,
    bid: 10,
    seats: 1 + joiners.length,
  });
  for (const playerId of joiners) await league.joinGame(id, { playerId });
  return id;
}

async function expectRefused(league, code, command) {
  const { head } = await league.get();
  await expect(command()).rejects.toMatchObject({ code });
  expect((await league.get()).head).toEqual(head);
}

const boardOf = async (league, at?) => (await league.exportBoard({ at })).text();

describe('a rename', () => {
  it('keeps the place and the games, and frees the old name', async () => {
    const [league, ada] = await leagueOf('Ada', 'Bob');
    const game = await play(league, ada, 10, 'rock');
    expect(await league.renamePlayer(ada, '  Ada   King ')).toMatchObject({ id: ada, name: 'Ada King' });
    await league.addPlayer('ada');
    expect(await boardOf(league)).toBe('Ada King\n1 0 0 1 100\nBob\n0 0 0 0 100\nada\n0 0 0 0 100\n');
    expect((await league.game(game.id)).seats).toMatchObject([{ name: 'Ada King' }]);
    expect(await league.renamePlayer(ada, 'ADA KING')).toMatchObject({ name: 'ADA KING' });
    expect((await league.audit()).problems).toEqual([]);
  });

  it('is refused for a taken name, a blank one and a removed player', async () => {
    const [league, ada, , cy] = await leagueOf('Ada', 'Bob', 'Cy');
    await league.removePlayer(cy);
    await expectRefused(league, 'player-exists', () => league.renamePlayer(ada, 'BOB'));
    await expectRefused(league, 'invalid-request', () => league.renamePlayer(ada, ' '));
    await expectRefused(league, 'player-not-found', () => league.renamePlayer(cy, 'Cyril'));
  });

  it('to the name that an erasure would give is a rename like any other', async () => {
    const [league, ada] = await leagueOf('Ada');
    const { name } = await league.renamePlayer(ada, `Erased player ${ada.slice(0, 8)}`);
    await league.removePlayer(ada);
    await league.rebuild();
    await league.addPlayer(name);
    expect((await league.audit()).problems).toEqual([]);
  });
});

describe('a correction', () => {
  it('moves points and no counts, and takes only what is available', async () => {
    const [league, ada, bob] = await leagueOf('Ada', 'Bob');
    await league.placeBid({ kind: 'code-break', playerId: ada, bid: 60 });
    const correct = (playerId, delta, note = 'Recount') => league.correctPoints(playerId, { delta, note });
    await expectRefused(league, 'not-enough-points', () => correct(ada, -41));
    expect(await correct(ada, -40)).toMatchObject({ points: 60, available: 0, played: 0, rank: 2 });
    await expectRefused(league, 'invalid-request', () => correct(bob, 0));
    await expectRefused(league, 'invalid-request', () => correct(bob, 1, ' '));
    await expectRefused(league, 'invalid-request', () => correct(bob, 1, 'x'.repeat(1001)));
    await expectRefused(league, 'limit-exceeded', () => correct(bob, 1e15 - 99));
    expect(await correct(bob, 1e15 - 100, 'Two\nlines')).toMatchObject({ points: 1e15 });
    await league.removePlayer(bob);
    await expectRefused(league, 'player-not-found', () => correct(bob, 1));
    expect((await league.audit()).problems).toEqual([]);
  });
});

describe('a void', () => {
  it.each(['paper', 'rock', 'scissors'])('undoes the points and counts of %s against rock', async (hand) => {
    const [league, ada] = await leagueOf('Ada');
    const game = await play(league, ada, 30, hand);
    const then = await boardOf(league);
    expect(await league.voidGame(game.id, 'A slip')).toMatchObject({ status: 'voided', seed: game.seed });
    expect(await boardOf(league)).toBe('Ada\n0 0 0 0 100\n');
    expect(await boardOf(league, game.receipt.position)).toBe(then);
    await expectRefused(league, 'game-over', () => league.voidGame(game.id, 'Again'));
    expect((await league.audit()).problems).toEqual([]);
  });

  it('gives every seat of Word Zap its bid back', async () => {
    const [league, ada, bob, cy] = await leagueOf('Ada', 'Bob', 'Cy');
    const game = await stakedZap(league, ada, bob, cy);
    for (const playerId of [ada, bob]) await league.resign(game, { playerId });
    expect(await league.player(cy)).toMatchObject({ points: 120, won: 1 });
    await league.voidGame(game, 'They let her win');
    expect(await boardOf(league)).toBe('Ada\n0 0 0 0 100\nBob\n0 0 0 0 100\nCy\n0 0 0 0 100\n');
  });

  it('is refused for an open or cancelled game, winnings that are held, and a removed player', async () => {
    const [league, ada, bob] = await leagueOf('Ada', 'Bob');
    const refused = (code, gameId) => expectRefused(league, code, () => league.voidGame(gameId, 'No'));
    const [won, lost] = [await play(league, ada, 30, 'paper'), await play(league, bob, 30, 'scissors')];
    const waiting = await league.placeBid({ kind: 'word-zap', playerId: ada, bid: 101, seats: 2 });
    await refused('not-voidable', waiting.id);
    await refused('not-enough-points', won.id);
    await league.resign(waiting.id, { playerId: ada });
    await refused('game-over', waiting.id);
    await league.removePlayer(bob);
    await refused('not-voidable', lost.id);
    await refused('game-not-found', ada);
  });
});

describe('an erasure', () => {
  it('leaves no name or note in any table, whatever is retried or rebuilt', async () => {
    const [league, bob, cy] = await leagueOf('Bob', 'Cy');
    const { id } = await league.addPlayer('Xanthe Oldname', { idempotencyKey: 'add' });
    const rename = () => league.renamePlayer(id, 'Xanthe Newname', { idempotencyKey: 'rename' });
    await league.takeSnapshot({ label: 'before' });
    await rename();
    await league.correctPoints(id, { delta: 5, note: 'Xanthe was ill' });
    await league.correctPoints(bob, { delta: 1, note: 'Bob tidied up' });
    const voided = await stakedZap(league, bob, id);
    const bobResigns = () => league.resign(voided, { playerId: bob }, { idempotencyKey: 'resign' });
    await bobResigns();
    await league.voidGame(voided, 'Xanthe peeked');
    const waiting = await league.placeBid({ kind: 'word-zap', playerId: id, bid: 0, seats: 3 });
    await league.joinGame(waiting.id, { playerId: cy });
    const asXanthe = await service.as(league, 'player', id);
    await asXanthe.placeBid({ kind: 'code-break', bid: 20 });
    const before = (await league.get()).head;
    expect(await boardOf(league, 'snapshot:before')).toContain('Xanthe Oldname');
    expect(await tablesHolding(service, 'Xanthe')).toEqual(['names', 'players', 'texts']);

    const { receipt } = await league.erasePlayer(id);
    expect(await tablesHolding(service, 'Xanthe')).toEqual([]);

    const name = `Erased player ${id.slice(0, 8)}`;
    expect(await league.addPlayer('Xanthe Oldname', { idempotencyKey: 'add' })).toMatchObject({ id, name });
    expect(await rename()).toMatchObject({ name, summary: expect.stringContaining(name) });
    expect((await bobResigns()).seats).toMatchObject([{ name: 'Bob' }, { name }]);
    expect(await league.erasePlayer(id)).toEqual({ receipt });
    await expect(asXanthe.leaderboard()).rejects.toMatchObject({ status: 401 });

    for (const step of [() => undefined, () => league.rebuild()]) {
      await step();
      expect(await tablesHolding(service, 'Xanthe')).toEqual([]);
      expect(await boardOf(league)).toBe('Bob\n0 0 0 0 101\nCy\n0 0 0 0 100\n');
      for (const at of ['snapshot:before', before.position])
        expect(await boardOf(league, at)).toContain(`${name}\n`);
      expect((await league.game(waiting.id)).seats).toMatchObject([{ name }, { name: 'Cy' }]);
      const notes = async (playerId) =>
        (await league.statement(playerId)).items.flatMap(({ note }) => note ?? []);
      expect([await notes(id), await notes(bob)]).toEqual([[], ['Bob tidied up']]);
      expect((await league.audit([before])).problems).toEqual([]);
    }
    const archive = await (await league.archive()).text();
    expect(archive + JSON.stringify(await league.events())).not.toContain('Xanthe');
    expect((await verifyArchive(fileWith(archive), { receipts: [before] })).report.problems).toEqual([]);
  });

  it('reaches an imported player who was removed long ago, and not a namesake', async () => {
    const league = await service.newLeague();
    const importing = () =>
      league.importPlayers(Buffer.from('Yevgenia\n9 1 1 1 50\n'), {}, { idempotencyKey: 'file' });
    const imported = await importing();
    expect(imported.warnings).toHaveLength(1);
    const { id } = (await league.playerNamed('Yevgenia'))!;
    await league.removePlayer(id);
    const namesake = await league.addPlayer('Yevgenia');

    await league.erasePlayer(id);
    expect(await boardOf(league)).toBe('Yevgenia\n0 0 0 0 100\n');
    await expectRefused(league, 'player-exists', () => league.addPlayer('yevgenia'));
    await league.erasePlayer(namesake.id);
    const warnings = [{ line: 2, message: expect.stringContaining('erased since') }];
    expect(await importing()).toEqual({ ...imported, warnings });
    expect(await tablesHolding(service, 'Yevgenia')).toEqual([]);
    expect((await league.audit()).problems).toEqual([]);
  });

  it('is not undone by a game that outlives the player, on any instance', async () => {
    const [league, wilhelmina, bob, cy] = await leagueOf('Wilhelmina', 'Bob', 'Cy');
    const far = (await service.anotherInstance()).client().league(league.slug);
    const game = await stakedZap(far, wilhelmina, bob, cy);
    const { position } = await far.leaderboard();
    expect(await boardOf(far, position)).toContain('Wilhelmina');
    await league.erasePlayer(wilhelmina);
    expect(await far.resign(game, { playerId: bob })).toMatchObject({ status: 'finished' });
    expect(await boardOf(far)).toBe('Cy\n1 1 0 0 120\nBob\n1 0 1 0 90\n');
    expect(await boardOf(far, position)).not.toContain('Wilhelmina');
    expect(await tablesHolding(service, 'Wilhelmina')).toEqual([]);
    expect((await league.audit()).problems).toEqual([]);
  });

  it('still refuses a reused idempotency key whose request held no name', async () => {
    const [league, playerId] = await leagueOf('Ada');
    await league.issueKey({ role: 'player', playerId }, { idempotencyKey: 'key' });
    await league.erasePlayer(playerId);
    await expectRefused(league, 'idempotency-key-reused', () =>
      league.addPlayer('Bob', { idempotencyKey: 'key' }),
    );
  });

  it('is refused for somebody who never was a player', async () => {
    const [[league], [, stranger]] = [await leagueOf(), await leagueOf('Ada')];
    await expectRefused(league, 'player-not-found', () => league.erasePlayer(stranger));
  });
});
