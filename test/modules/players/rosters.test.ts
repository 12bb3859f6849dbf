import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { randomHex } from '../../../src/client/index.js';
import { useService } from '../../support/service.js';

const service = useService();
const roster = (name) => readFileSync(`test/fixtures/rosters/${name}`);
const bytes = (text) => new TextEncoder().encode(text);
const names = ({ items }) => items.map(({ name }) => name);
const refused = (code) => expect.objectContaining({ code });

describe('each roster of expected.json', () => {
  it.each(JSON.parse(roster('expected.json').toString()) as Record<string, never>[])(
    '$file, with $query',
    async (wanted) => {
      const { slug } = await service.newLeague();
      const query = new URLSearchParams(wanted.query ?? '');
      const post = (more) =>
        service.request('POST', `/v1/leagues/${slug}/imports?${query}${more}`, { body: roster(wanted.file) });
      const { body } = await post('&dryRun=true');
      expect(body.detail).toBeUndefined();
      const column = (field) => body.preview.map((row) => row[field] ?? null);
      for (const [list, field] of Object.entries({
        names: 'name',
        points: 'points',
        ids: 'externalId',
        groups: 'group',
      }))
        if (wanted[list]) expect(column(field)).toEqual(wanted[list]);
      expect(body.warnings.map(({ line }) => line)).toEqual(
        expect.arrayContaining(wanted.warnsOfLines ?? []),
      );
      expect((await post('')).body.imported).toBe(body.preview.length);
    },
  );
});

describe('an external id', () => {
  it('is text, is unique, is on no route of another player, and goes with erasure', async () => {
    const league = await service.newLeague({ public: true });
    const ada = await league.addPlayer({ name: 'Ada', externalId: '00-secret-7', group: 'Blue' });
    const bo = await league.addPlayer('Bo');
    await expect(league.changePlayer(bo.id, { externalId: '00-secret-7' })).rejects.toEqual(
      refused('external-id-exists'),
    );
    expect(names(await league.players({ externalId: '00-secret-7' }))).toEqual(['Ada']);
    expect(await (await service.as(league, 'player', ada.id)).player(ada.id)).toMatchObject({
      externalId: '00-secret-7',
      group: 'Blue',
    });

    const { key } = await league.issueKey({ role: 'player', playerId: bo.id });
    const paths = [
      'players',
      `players/${ada.id}`,
      `players/${ada.id}/statement`,
      'leaderboard',
      'winner',
      'events',
      'archive',
      'changes',
      'export?format=json',
      'export?format=csv',
    ];
    for (const reader of [key, null]) {
      const get = (path) => service.request('GET', `/v1/leagues/${league.slug}/${path}`, { key: reader });
      for (const path of paths)
        expect(await get(path)).toMatchObject({ status: 200, text: expect.not.stringContaining('secret-7') });
      for (const path of ['export?format=gradebook.csv', 'players?externalId=00-secret-7'])
        expect([401, 403]).toContain((await get(path)).status);
    }

    const backup = async () => (await service.client().backup(league.slug)).text();
    expect(await backup()).toContain('00-secret-7');
    await league.erasePlayer(ada.id);
    expect(await backup()).not.toContain('00-secret-7');
    expect((await league.audit()).problems).toEqual([]);
  });

  it('matches a player who was renamed, with skipExisting', async () => {
    const league = await service.newLeague();
    await league.addPlayer({ name: 'Ada King', externalId: '007' });
    const result = await league.importPlayers(bytes('Name,Id\nAda Lovelace,007\nBo,008\n'), {
      idColumn: 'Id',
      skipExisting: true,
    });
    expect(result).toMatchObject({ imported: 1, skipped: 1 });
  });
});

describe("this week's export", () => {
  const FILE = bytes(
    'Name,Student ID,Section,Points\nAda King,01,B,1\nWei Zhang,04,A,1\nWei Zhang,02,,1\nBo Chen,03,A,1\n',
  );
  async function lastWeek() {
    const league = await service.newLeague();
    await league.addPlayer({ name: 'Ace', externalId: '01', group: 'A' });
    await league.addPlayer({ name: 'Wei Zhang', externalId: '02', group: 'A' });
    await league.addPlayer('Bo Chen');
    await league.addPlayer({ name: 'Cy Dee', externalId: '09' });
    return league;
  }
  const rows = async (league) =>
    (await league.players()).items.map(({ name, externalId, group, points }) => [
      name,
      externalId,
      group,
      points,
    ]);

  it('is matched by ids that were only guessed, and changes nobody with skipExisting', async () => {
    const league = await lastWeek();
    const before = await rows(league);
    await expect(league.importPlayers(FILE)).rejects.toEqual(refused('external-id-exists'));
    expect(await league.importPlayers(FILE, { skipExisting: true })).toMatchObject({
      imported: 1,
      skipped: 3,
    });
    expect(await rows(league)).toEqual([...before, ['Wei Zhang (2)', '04', undefined, 1]]);
  });

  it('is previewed, and then gives groups and ids once, with updateExisting', async () => {
    const league = await lastWeek();
    const { preview, changes } = await league.importPlayers(FILE, { updateExisting: true, dryRun: true });
    expect(preview).toMatchObject([{ name: 'Wei Zhang (2)', externalId: '04' }]);
    expect(changes).toMatchObject({
      changed: [
        { name: 'Ace', nameInFile: 'Ada King', group: { from: 'A', to: 'B' } },
        { name: 'Wei Zhang', group: { from: 'A' } },
        { name: 'Bo Chen', externalId: '03', group: { to: 'A' } },
      ],
      absent: ['Cy Dee'],
      absentCount: 1,
    });
    const first = await league.importPlayers(FILE, { updateExisting: true });
    expect(first).toMatchObject({ imported: 1, skipped: 3, updated: 3 });
    expect(await rows(league)).toEqual([
      ['Ace', '01', 'B', 100],
      ['Bo Chen', '03', 'A', 100],
      ['Cy Dee', '09', undefined, 100],
      ['Wei Zhang', '02', undefined, 100],
      ['Wei Zhang (2)', '04', 'A', 1],
    ]);
    for (const again of [FILE, bytes('Name\nAce\nBo Chen\n')])
      expect(await league.importPlayers(again, { updateExisting: true })).toMatchObject({
        imported: 0,
        updated: 0,
        receipt: { position: first.receipt.position },
      });
    expect((await league.audit()).problems).toEqual([]);
  });
});

describe('names', () => {
  it('sort with their accents aside, are found by any word, and keep Akın from Akin', async () => {
    const league = await service.newLeague();
    for (const name of ['Zoe O’Neil', 'Émile Zola', 'Fay', 'Akın', 'Akin', 'Dan'])
      await league.addPlayer(name);
    expect(names(await league.players()).slice(2)).toEqual(['Dan', 'Émile Zola', 'Fay', 'Zoe O’Neil']);
    expect(names(await league.players({ q: 'zo EMI' }))).toEqual(['Émile Zola']);
    expect(names(await league.players({ q: "o'n" }))).toEqual(['Zoe O’Neil']);
    expect(names(await league.players({ search: 'Zola' }))).toEqual([]);
    expect(names(await league.players({ name: 'akın' }))).toEqual(['Akın']);
    await expect(league.addPlayer('AKIN')).rejects.toEqual(refused('player-exists'));
    expect((await league.audit()).problems).toEqual([]);
  });

  it('are changed by their players only with selfRename', async () => {
    const league = await service.newLeague({ title: 'Class 7B' });
    const [ada, bo] = [await league.addPlayer('Ada'), await league.addPlayer('Bo')];
    const asAda = await service.as(league, 'player', ada.id);
    await expect(asAda.renamePlayer(ada.id, 'Ace')).rejects.toEqual(refused('forbidden'));
    expect(await league.configure({ selfRename: true })).toMatchObject({ title: 'Class 7B' });
    expect((await asAda.renamePlayer(ada.id, 'Ace')).name).toBe('Ace');
    await expect(asAda.renamePlayer(bo.id, 'Boo')).rejects.toEqual(refused('forbidden'));
    await expect(asAda.changePlayer(ada.id, { group: 'Top' })).rejects.toEqual(refused('forbidden'));
    expect((await league.audit()).problems).toEqual([]);
  });
});

describe('LibreOffice', () => {
  const folder = mkdtempSync(join(tmpdir(), 'playledger-office-'));
  function converted(name, content, filter) {
    writeFileSync(join(folder, name), content);
    execFileSync(
      'soffice',
      [
        `-env:UserInstallation=file://${folder}/profile`,
        '--headless',
        '--convert-to',
        filter,
        '--outdir',
        join(folder, 'out'),
        join(folder, name),
      ],
      { stdio: 'ignore' },
    );
    return readFileSync(join(folder, 'out', name.replace(/\w+$/, filter.split(':')[0])));
  }

  // Only CI is sure to have it.
  (process.env.CI ? it : it.skip)(
    'saves a workbook that comes in, and opens ours with its zeros and no formula',
    async () => {
      const league = await service.newLeague();
      await league.importPlayers(converted('class.csv', 'Name,Points\nOdile Varnell,18\n', 'xlsx'));
      await league.addPlayer({ name: '=1+1', externalId: '007', group: 'A' });
      const ours = Buffer.from(await (await league.exportBoard({ format: 'gradebook.xlsx' })).arrayBuffer());
      expect(converted('grades.xlsx', ours, 'csv').toString().trim().split(/\r?\n/)).toEqual([
        'External id,Name,Group,Rank,Points,Played,Won,Lost,Tied',
        '007,=1+1,A,1,100,0,0,0,0',
        ',Odile Varnell,,2,18,0,0,0,0',
      ]);
    },
    180_000,
  );
});

describe('joining by a code', () => {
  const anybody = () => service.client(null);

  it('gives a player and a key, in any letter case and without dashes, until it is used up', async () => {
    const league = await service.newLeague();
    const { code = '', id } = await league.invite({ group: 'Blue', maxUses: 1 });
    const joined = await anybody().join({ code: code.toLowerCase().replaceAll('-', ''), name: 'Ada' });
    expect(joined).toMatchObject({
      league: league.slug,
      player: { name: 'Ada', group: 'Blue', points: 100 },
    });
    expect(await service.client(joined.key).me()).toMatchObject({ playerId: joined.player.id });
    await expect(anybody().join({ code, name: 'Bo' })).rejects.toEqual(refused('invitation-not-found'));
    expect((await league.invitations()).items).toEqual([]);
    const archive = await (await league.archive()).text();
    expect(archive).toContain(id);
    expect(archive).not.toContain(code);
    expect((await league.audit()).problems).toEqual([]);
  });

  it('ends with one player and one working key when an answer was lost, unless an organiser revoked it', async () => {
    const league = await service.newLeague();
    const { code = '' } = await league.invite({ maxUses: 1 });
    const idempotencyKey = randomHex();
    const ask = () => anybody().join({ code, name: 'Ada' }, { idempotencyKey });
    const [first, second] = [await ask(), await ask()];
    expect((await league.get()).players).toBe(1);
    await expect(service.client(first.key).me()).rejects.toEqual(refused('unauthenticated'));
    expect((await service.client(second.key).me()).playerId).toBe(first.player.id);
    await league.revokeKey((await league.keys()).items[0]!.id);
    expect((await ask()).key).toBeUndefined();
    await expect(anybody().join({ code, name: 'Bo' }, { idempotencyKey: 'short' })).rejects.toEqual(
      refused('invalid-request'),
    );
    expect((await league.audit()).problems).toEqual([]);
  });
});
