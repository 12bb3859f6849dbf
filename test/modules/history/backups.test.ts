import { truncateSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Backups } from '../../../src/modules/history/backups/backups.js';
import { Restores } from '../../../src/modules/history/backups/restores.js';
import { verifyArchive } from '../../../src/verifier/verify-archive.js';
import { recordsOf, sha256 } from '../../support/outside-checker.js';
import { RandomHistory } from '../../support/random-history.js';
import { createStore, TestService, useService } from '../../support/service.js';
import { fileWith, ndjson, rehash } from '../../support/forgery.js';
import { classList, tablesHolding, viewsOf } from '../../support/tables.js';

// With DATABASE_URL set, `home` is on that server, and leagues move between the two kinds of store.
const home = useService();
const laptop = new TestService({}, home.clock, home.seedSource);
beforeAll(async () => laptop.start(await createStore('embedded')));
afterAll(() => laptop.remove());

async function backUp(service, league?) {
  let backup = '';
  await service.service.app.get(Backups).backUp({ league, write: async (text) => (backup += text) });
  return backup;
}

const restoreFile = (service, file, options?) => service.service.app.get(Restores).restore(file, options);
const restore = (service, backup, options?) => restoreFile(service, fileWith(backup), options);
/** Less the outages, of which each backup begins one and each restore ends one. */
const lines = (text) =>
  text
    .split('\n')
    .filter((line) => !line.startsWith('{"record":"outage"'))
    .sort();
const sizeOf = async (service) =>
  service.sql(`SELECT (SELECT count(*) FROM events) AS events, (SELECT count(*) FROM heads) AS heads`);

// First, while the stores hold little else.
describe('a backup of all leagues', () => {
  it('takes the place of leagues that never had a player, in a running service', async () => {
    await home.client().league('main').addPlayer('Ada');
    const club = await home.newLeague();
    await club.importPlayers(classList(1_200));
    const empty = await home.newLeague({ startingPoints: 7 });
    const replaced = await laptop.as(laptop.client().league('main'), 'organiser');
    await replaced.configure({ closed: true });
    const listener = await fetch(`${laptop.url}/v1/leagues/main/events/stream`, {
      headers: { authorization: `Bearer ${laptop.service.localKey}` },
    });

    const { items } = await home.client().leagues();
    const moved = await restore(laptop, await backUp(home));
    expect(moved).toEqual(items.map(({ slug, head }) => ({ league: slug, head, keys: [] })));
    expect((await laptop.client().leagues()).items).toEqual(items);
    for (const league of [club, empty])
      expect(await viewsOf(laptop, league)).toEqual(await viewsOf(home, league));
    expect(await laptop.client().league('main').addPlayer('Bob')).toMatchObject({ receipt: { position: 3 } });
    await expect(replaced.addPlayer('Eve')).rejects.toMatchObject({ status: 401 });
    expect(await listener.text()).not.toContain('data:');
  });
});

it('restores rows that change on several pages of a history, and those that a ban reads back', async () => {
  const league = await home.newLeague();
  const [ada, bob] = [await league.addPlayer('Ada'), await league.addPlayer('Bob')];
  await league.scores.createBoard({ board: 'coins', keep: 'sum' });
  for (const page of ['First', 'Second']) {
    for (const { id } of [ada, bob]) {
      await league.correctPoints(id, { delta: 5, note: page });
      await league.scores.send({ playerId: id, scores: [{ board: 'coins', value: 3 }] });
    }
    await league.importPlayers(classList(500, page));
  }
  await league.banPlayer(bob.id, 'A cheat');

  await restore(laptop, await backUp(home, league.slug));
  expect(await viewsOf(laptop, league)).toEqual(await viewsOf(home, league));
});

describe.each([
  ['to an embedded store', home, laptop],
  ['from an embedded store', laptop, home],
])('a league that moves %s', (_, from, to) => {
  it('keeps its head, views, open games, keys and answers', async () => {
    const league = await from.newLeague();
    await new RandomHistory(league, 1, from).play(70);
    const ada = await league.addPlayer('Ada', { idempotencyKey: 'add' });
    const { key } = await league.issueKey({ role: 'player', playerId: ada.id });
    const revoked = await league.issueKey({ role: 'organiser' });
    await league.revokeKey(revoked.id);
    from.seedSource.nextSecrets('453');
    const game = await league.placeBid({ kind: 'code-break', playerId: ada.id, bid: 40 });
    const note = `A note of ${league.slug}.`;
    await league.correctPoints(ada.id, { delta: 1, note });
    const { head } = await league.get();

    const backup = await backUp(from, league.slug);
    expect(backup).not.toContain(key);
    expect((await verifyArchive(fileWith(backup))).report).toMatchObject({ ok: true, head });
    expect(await restore(to, backup)).toEqual([{ league: league.slug, head, keys: expect.any(Array) }]);
    expect(await viewsOf(to, league)).toEqual(await viewsOf(from, league));
    expect(lines(await backUp(to, league.slug))).toEqual(lines(backup));

    const moved = to.client().league(league.slug);
    expect(await moved.addPlayer('Ada', { idempotencyKey: 'add' })).toEqual(ada);
    await expect(to.client(revoked.key).me()).rejects.toMatchObject({ status: 401 });
    const won = await to.client(key).league(league.slug).submitGuess(game.id, { guess: '453' });
    expect(won.seats).toMatchObject([{ result: 'win', points: ada.points + 41 }]);
    await new RandomHistory(moved, 2, to).play(10);
    await moved.erasePlayer(ada.id);
    expect(await tablesHolding(to, note)).toEqual([]);
    expect((await moved.audit([head])).problems).toEqual([]);
  });
});

describe.each([
  ['this store', home],
  ['an embedded store', laptop],
])('a backup of %s while it serves', (_, service) => {
  /** A reader that has taken the first line and then stalls. The function that it gives reads the rest. */
  async function stalledBackup(league) {
    const { chunks } = await service.service.app.get(Backups).of(await service.leagueId(league));
    let text = (await chunks.next()).value;
    return async () => {
      for await (const chunk of chunks) text += chunk;
      return text;
    };
  }

  it('lets play go on, and holds the league as it was at its head', async () => {
    const league = await service.newLeague();
    const { id: playerId } = await league.addPlayer('Ada');
    await league.issueKey({ role: 'auditor' });
    const game = await league.placeBid({ kind: 'code-break', playerId, bid: 40 });
    const atRest = await backUp(service, league.slug);
    expect(lines(await (await service.client().backup(league.slug)).text())).toEqual(lines(atRest));

    const readOn = await stalledBackup(league);
    await league.resign(game.id);
    await league.placeBid({ kind: 'code-break', playerId, bid: 1 });
    await league.addPlayer('Bo');
    await league.issueKey({ role: 'organiser' });
    await league.rebuild();
    expect(lines(await readOn())).toEqual(lines(atRest));
  });

  it('is broken off by an erasure', async () => {
    const league = await service.newLeague();
    const ada = await league.addPlayer('Ada');
    const readOn = await stalledBackup(league);
    await league.erasePlayer(ada.id);
    await expect(readOn()).rejects.toThrow('erased');
  });
});

describe('a restore', () => {
  let sound, league, records;
  beforeAll(async () => {
    const first = await laptop.newLeague();
    await first.importPlayers(classList(600));
    sound = await backUp(laptop, first.slug);
    league = await laptop.newLeague();
    const { id: playerId } = await league.addPlayer('Ada');
    await league.issueKey({ role: 'auditor' });
    await league.placeBid({ kind: 'code-break', playerId, bid: 40 });
    records = recordsOf(await backUp(laptop, league.slug));
  });

  async function expectNothingRestored(restoring, reason) {
    const before = await sizeOf(home);
    await expect(restoring()).rejects.toThrow(new RegExp(`^Nothing was restored.*${reason}`, 's'));
    expect(await sizeOf(home)).toEqual(before);
  }

  const without = (kind) => records.filter(({ record }) => record !== kind);
  const only = (kind) => records.filter(({ record }) => record === kind);
  const edited = (kind, fields) =>
    records.map((each) => (each.record === kind ? { ...each, ...fields } : each));

  it.each([
    [
      'a changed event',
      () => records.with(2, { ...records[2], event: { ...records[2].event, actor: 'system' } }),
      'Position 2',
    ],
    ['a changed name', () => edited('text', { text: 'Eve' }), 'digest'],
    ['no end', () => without('end'), 'cut off'],
    ['no seed for its open game', () => without('seed'), 'seed'],
    ['another seed', () => edited('seed', { seed: sha256('') }), 'seed'],
    ['its names before its events', () => without('text').toSpliced(1, 0, ...only('text')), 'order'],
    ['a key twice', () => records.toSpliced(-1, 0, ...only('key')), 'twice'],
    ['the form of an archive', () => edited('header', { format: 'playledger-archive' }), 'archive'],
    ['a copy of itself after it', () => [...records, ...records], 'twice'],
  ])('stores no league of a file whose second has %s', (_, forge, reason) =>
    expectNothingRestored(() => restore(home, sound + ndjson(forge()), { acceptProblems: true }), reason),
  );

  /** The league of `records`, with more events and a chain that is whole again. */
  function extended(...added) {
    const [header] = structuredClone(records);
    const events = structuredClone(only('event')).map(({ event }) => event);
    const last = events.at(-1);
    events.push(...added.map((fields, index) => ({ ...last, commandEnd: -1 - index, ...fields })));
    rehash({ header, events });
    return [header, ...events.map((event) => ({ record: 'event', event })), ...without('event').slice(1)];
  }

  it('finds damage behind any number of accepted problems', async () => {
    const board = { position: 1, players: 9, openGames: 0, sha256: sha256('') };
    const snapshots = Array.from({ length: 250 }, (_, n) => ({
      type: 'SnapshotTaken',
      data: { ...board, label: `wrong-${n}` },
    }));
    const forged = extended(...snapshots);
    forged.findLast(({ record }) => record === 'event').event.data.players++;
    await expectNothingRestored(
      () => restore(home, ndjson(forged), { acceptProblems: true }),
      'broken-chain',
    );
  });

  it('refuses a whole chain of which no views can be made', async () => {
    const forged = extended({ type: 'PlayerRemoved', data: { playerId: crypto.randomUUID() } });
    await expectNothingRestored(() => restore(home, ndjson(forged), { acceptProblems: true }), 'never added');
  });

  it('takes the chosen leagues, whatever is wrong with the others', async () => {
    const [a, b] = [await laptop.newLeague(), await laptop.newLeague()];
    const file = (await backUp(laptop, a.slug)) + ndjson(without('end')) + (await backUp(laptop, b.slug));
    await expectNothingRestored(() => restore(home, file, { leagues: [a.slug, 'other'] }), 'no league other');
    const moved = await restore(home, file, { leagues: [b.slug, a.slug] });
    expect(moved.map((each) => each.league)).toEqual([a.slug, b.slug]);
    for (const each of [a, b]) expect(await viewsOf(home, each)).toEqual(await viewsOf(laptop, each));
    await expect(home.client().league(league.slug).get()).rejects.toMatchObject({ status: 404 });
  });

  it.each([false, true])(
    'tells the loser of two at once the truth (empty league there: %s)',
    async (isThere) => {
      const wanted = await laptop.newLeague();
      await wanted.importPlayers(classList(300));
      if (isThere) await home.client().createLeague({ slug: wanted.slug });
      const backup = await backUp(laptop, wanted.slug);
      const outcomes = await Promise.allSettled([restore(home, backup), restore(home, backup)]);
      expect(outcomes.filter(({ status }) => status === 'rejected')).toMatchObject([
        { reason: { message: expect.stringContaining('has had players here') } },
      ]);
    },
  );

  it('stores nothing of a file that is cut short after it has verified', async () => {
    const file = fileWith(sound + ndjson(records));
    const cut = ({ done, total }) => done * 2 === total && truncateSync(file, sound.lastIndexOf('{'));
    await expectNothingRestored(() => restoreFile(home, file, { onProgress: cut }), 'changed');
  });

  it('never overwrites a league that has had players, even if all are erased', async () => {
    await home.client().createLeague({ slug: league.slug });
    const taken = home.client().league(league.slug);
    const { receipt } = await taken.erasePlayer((await taken.addPlayer('Bob')).id);
    await expectNothingRestored(() => restore(home, sound + ndjson(records)), 'has had players');
    expect(receipt).toMatchObject((await taken.get()).head);
    expect(await restore(home, sound)).toHaveLength(1);
  });
});
