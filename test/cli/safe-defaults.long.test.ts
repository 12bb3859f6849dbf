import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { newFolder, playledger, textOf, through } from '../support/cli.js';
import { createStore, TestService, useService } from '../support/service.js';

const service = useService();
const modeOf = (...path: string[]) => statSync(join(...path)).mode & 0o777;
const leaguesIn = (file: string) => textOf(file).match(/(?<="version":2,"league":")[^"]+/g);

describe('notes', () => {
  it('are private unless --public-note is given, and files that may hold them or ids are the owner’s', async () => {
    const league = await service.newLeague({ outsideGames: [{ kind: 'chess', title: 'Chess' }] });
    for (const name of ['Ada', 'Bo']) await league.addPlayer(name);
    const cwd = newFolder();
    const runAll = async (...lines: string[]) => {
      const runs = lines.map((line) =>
        playledger([...line.split(' '), ...through(service, league)], { cwd }),
      );
      expect((await Promise.all(runs)).filter(({ status }) => status !== 0)).toEqual([]);
    };
    await runAll(
      'award Ada --ref a --points 1 --note Note-shut-award',
      'award Ada --ref b --points 1 --note Note-open-award --public-note',
      'result chess Ada Bo --note Note-shut-result',
      'result chess Ada Bo --note Note-open-result --public-note',
    );
    writeFileSync(join(cwd, 'office'), 'older', { mode: 0o644 });
    await runAll(
      'archive --output public',
      'archive --with-private-notes --no-signed --output office',
      'report --output report',
      'export --format gradebook.csv --output marks.csv',
      'export --format gradebook.xlsx --output marks.xlsx',
    );
    expect((await playledger(['verify', 'office', '--report', 'offline'], { cwd })).stdout).toContain(
      'not signed',
    );

    const notesIn = (file: string) =>
      textOf(cwd, file)
        .match(/Note-[\w-]+/g)!
        .sort();
    expect(notesIn('public')).toEqual(['Note-open-award', 'Note-open-result']);
    expect(notesIn('office')).toHaveLength(4);
    expect(readdirSync(cwd).map((file) => modeOf(cwd, file))).toEqual(Array(6).fill(0o600));
  });
});

describe('backup', () => {
  it('saves every league unless one is named, and never replaces a backup that holds more', async () => {
    const [first, second] = [await service.newLeague(), await service.newLeague()];
    const file = join(newFolder(), 'school.backup');
    const backUp = (league?: { slug: string }) =>
      playledger(['backup', '--output', file, ...through(service, league)], {
        env: { PLAYLEDGER_LEAGUE: 'main' },
      });
    expect((await backUp(first)).status).toBe(0);
    expect(leaguesIn(file)).toEqual([first.slug]);
    expect((await backUp()).status).toBe(0);
    expect(leaguesIn(file)).toEqual(expect.arrayContaining(['main', first.slug, second.slug]));

    const whole = textOf(file);
    expect(await backUp(first)).toMatchObject({ status: 1, stderr: expect.stringContaining(second.slug) });
    expect(textOf(file)).toBe(whole);

    const longer = whole.replace('"head":{"position":1,', '"head":{"position":99,');
    writeFileSync(file, longer);
    expect(await backUp()).toMatchObject({ status: 1, stderr: expect.stringContaining('another --output') });
    expect(textOf(file)).toBe(longer);
  });
});

describe('links', () => {
  it("adds a latecomer's link to the file, and keeps those that are there", async () => {
    const league = await service.newLeague();
    const file = join(newFolder(), 'links.csv');
    const links = () => playledger(['links', '--output', file, ...through(service, league)]);
    await league.addPlayer('Ada');
    await links();
    const earlier = textOf(file);
    // As an editor may save it.
    writeFileSync(file, earlier.trimEnd());
    chmodSync(file, 0o644);

    await league.addPlayer('Bo');
    expect((await links()).status).toBe(0);
    expect((await links()).status).toBe(1);
    expect(textOf(file).slice(0, earlier.length)).toBe(earlier);
    expect(textOf(file).slice(earlier.length)).toMatch(/^"Bo","http:\S+#key=pl_\S+","",""\r\n$/);
    expect(modeOf(file)).toBe(0o600);
  });
});

describe('a data folder', () => {
  const embedded = new TestService();
  beforeAll(async () => void (await embedded.start(await createStore('embedded'))));
  afterAll(() => embedded.remove());

  it('gives links the port of its service, running or stopped, and --data beats DATABASE_URL', async () => {
    const { url, store } = embedded;
    // Nothing serves this socket, so a command that followed the variable would fail.
    const env = { DATABASE_URL: `postgres://nobody@/live?host=${newFolder()}` };
    const run = (...args: string[]) => playledger([...args, '--data', store.dataFolder], { env });
    await embedded.client().league('main').addPlayer('Ada');
    expect((await run('invite')).stderr).toContain(`${url}/#join=`);
    await embedded.stop();
    expect((await run('links')).stdout).toContain(`"Ada","${url}/#key=`);

    const league = await service.newLeague();
    const file = join(newFolder(), 'league.backup');
    writeFileSync(file, await (await service.client().backup(league.slug)).text());
    expect(await run('restore', file)).toMatchObject({ status: 0 });
    await embedded.start();
    expect((await embedded.client().league(league.slug).get()).head).toEqual((await league.get()).head);
  });
});
